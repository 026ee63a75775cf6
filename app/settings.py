"""Settings. Each comes from a flag of `segmenter serve` or a `SEGMENTER_*` variable."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PositiveInt, SecretStr, ValidationError
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, SettingsConfigDict

from segmenter import InputError, Limits

MIB = 1024 * 1024
PREFIX = "SEGMENTER_"
# Leaves time to queue and to segment within the 210 s that the gateway waits.
SERVICE_LLM_SECONDS = 180


def _as_prefix(path: str) -> str:
    return f"/{path.strip('/')}".rstrip("/")


def _as_json_object(text: str) -> str:
    with suppress(ValueError):
        if isinstance(json.loads(text), dict):
            return text
    raise PydanticCustomError("json_object", 'Give a JSON object, such as {"reasoning_effort": "none"}')


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, str_strip_whitespace=True)

    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65_535)] = 8000
    workers: PositiveInt = 1
    model: Path | None = None
    root_path: Annotated[str, Field(pattern=r"^[\w./~-]*$"), AfterValidator(_as_prefix)] = ""
    api_key: Annotated[SecretStr, Field(min_length=1)] | None = None

    llm_url: str | None = None
    llm_model: str | None = None
    llm_key: SecretStr | None = None
    # If absent, `SERVICE_LLM_SECONDS` in the service, and the library's default on the command line.
    llm_seconds: Annotated[float, Field(gt=0, le=86_400)] | None = None
    llm_calls: PositiveInt | None = None
    llm_words: PositiveInt | None = None
    # JSON, kept as text so that it can be passed on to workers.
    llm_parameters: Annotated[str, AfterValidator(_as_json_object)] | None = None

    max_body_bytes: PositiveInt = 32 * MIB
    max_turns: PositiveInt = Limits.max_turns
    max_words: PositiveInt = Limits.max_words
    max_speakers: PositiveInt = Limits.max_speakers
    max_answer_bytes: PositiveInt = Limits.max_answer_bytes

    # These are for each worker.
    max_requests_in_flight: PositiveInt = 64
    max_bytes_in_flight: PositiveInt = 64 * MIB
    upload_seconds: Annotated[float, Field(gt=0, le=86_400)] = 30
    download_seconds: Annotated[float, Field(gt=0, le=86_400)] = 30
    shutdown_seconds: PositiveInt = 45

    @property
    def limits(self) -> Limits:
        return Limits(self.max_turns, self.max_words, self.max_speakers, self.max_answer_bytes)

    @property
    def llm_arguments(self) -> dict[str, Any]:
        """Those that are set, as `Segmenter` takes them."""
        plain = self.model_dump(
            include={"llm_url", "llm_model", "llm_seconds", "llm_calls", "llm_words"}, exclude_none=True
        )
        return plain | {
            "llm_key": self.llm_key and self.llm_key.get_secret_value(),
            "llm_parameters": json.loads(self.llm_parameters or "{}"),
        }


def load_settings(**flags: Any) -> Settings:
    """A flag that was given wins over its variable."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        source = f"--{name.replace('_', '-')}" if flags.get(name) is not None else f"{PREFIX}{name.upper()}"
        raise InputError("bad_setting", f"{source}: {fault['msg']}.") from None
