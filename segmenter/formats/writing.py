"""From a result to a chapter file."""

from dataclasses import dataclass
from typing import Annotated, Literal, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from segmenter.errors import InputError, Notice, from_validation
from segmenter.formats.writers import ffmetadata, podcast, vtt, youtube
from segmenter.formats.writers.chapter import Chapter, as_chapters
from segmenter.schema import LARGEST_TIME, Options, Result

Chosen = TypeVar("Chosen", bound=Options)


class Writer(Protocol):
    MEDIA_TYPE: str
    SUFFIX: str

    def write(self, chapters: list[Chapter], warnings: list[Notice]) -> str: ...


WRITERS: dict[str, Writer] = {"vtt": vtt, "youtube": youtube, "podcast": podcast, "ffmetadata": ffmetadata}
OutputName = Literal[("json", *WRITERS)]  # type: ignore[valid-type]


class Recording(BaseModel):
    """Where the recording lies on the transcript's clock."""

    model_config = ConfigDict(allow_inf_nan=False)

    origin: Annotated[float | None, Field(ge=-LARGEST_TIME, le=LARGEST_TIME)] = Field(
        default=None, description="Chapter outputs subtract this many seconds. The default is 0."
    )
    duration: Annotated[float | None, Field(gt=0, le=LARGEST_TIME)] = Field(
        default=None, description="Where the last chapter ends, in seconds. The default is the latest end."
    )


@dataclass(frozen=True)
class ChapterFile:
    """`warnings` holds the result's and the writer's own."""

    text: str
    media_type: str
    warnings: list[Notice]


def options_for(output: str, options: Chosen) -> Chosen:
    """Only JSON numbers its turns, so every other output may as well begin a chapter inside one."""
    if options.split_turns is None:
        return options.model_copy(update={"split_turns": output != "json"})
    return options


def write_chapters(
    result: Result, output: str, *, origin: float | None = None, duration: float | None = None
) -> ChapterFile:
    """A result's top-level segments as `vtt`, `youtube`, `podcast` or `ffmetadata`. Raises `InputError`."""
    if output not in WRITERS:
        raise InputError("literal_error", f"Choose one of {', '.join(WRITERS)}.", ["output"])
    try:
        recording = Recording(origin=origin, duration=duration)
    except ValidationError as error:
        raise from_validation(error) from None
    warnings = list(result["warnings"])
    chapters = as_chapters(result["segments"], recording.origin or 0.0, recording.duration, warnings)
    return ChapterFile(WRITERS[output].write(chapters, warnings), WRITERS[output].MEDIA_TYPE, warnings)
