"""Settings. Each comes from a flag of `segmenter serve` or a `SEGMENTER_*` variable."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from segmenter import InputError, Limits

MIB = 1024 * 1024
PREFIX = "SEGMENTER_"


def _as_prefix(path: str) -> str:
    return f"/{path.strip('/')}".rstrip("/")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, str_strip_whitespace=True)

    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65_535)] = 8000
    workers: PositiveInt = 1
    model: Path | None = None
    root_path: Annotated[str, Field(pattern=r"^[\w./~-]*$"), AfterValidator(_as_prefix)] = ""
    api_key: Annotated[SecretStr, Field(min_length=1)] | None = None

    max_body_bytes: PositiveInt = 32 * MIB
    max_turns: PositiveInt = Limits.max_turns
    max_words: PositiveInt = Limits.max_words
    max_speakers: PositiveInt = Limits.max_speakers

    # These are for each worker.
    max_requests_in_flight: PositiveInt = 64
    max_bytes_in_flight: PositiveInt = 64 * MIB
    upload_seconds: Annotated[float, Field(gt=0, le=86_400)] = 30
    shutdown_seconds: PositiveInt = 45

    @property
    def limits(self) -> Limits:
        return Limits(self.max_turns, self.max_words, self.max_speakers)


def load_settings(**flags: Any) -> Settings:
    """A flag that was given wins over its variable."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        source = f"--{name.replace('_', '-')}" if flags.get(name) is not None else f"{PREFIX}{name.upper()}"
        raise InputError("bad_setting", f"{source}: {fault['msg']}.") from None
