"""From a result to a chapter file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, TypeVar, cast

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from segmenter.errors import InputError, Location, Notice, from_validation
from segmenter.formats.writers import markdown, players
from segmenter.formats.writers.chapter import Chapter, as_chapters
from segmenter.schema import LARGEST_TIME, Edited, QueryOptions, Result

Chosen = TypeVar("Chosen", bound=QueryOptions)

_EDITED: TypeAdapter[Edited] = TypeAdapter(Edited)


class Format(NamedTuple):
    media_type: str
    suffix: str
    # Markdown has none, since it is written from more than the chapters.
    write: Callable[[list[Chapter], list[Notice]], str] | None = None


WRITERS = {
    "vtt": Format("text/vtt", ".chapters.vtt", players.write_vtt),
    "youtube": Format("text/plain", ".youtube.txt", players.write_youtube),
    "podcast": Format("application/json+chapters", ".podcast.json", players.write_podcast),
    "ffmetadata": Format("text/plain", ".ffmetadata", players.write_ffmetadata),
    "markdown": Format("text/markdown", ".chapters.md"),
}
if TYPE_CHECKING:
    ChapterFormat = str
    OutputName = str
else:
    ChapterFormat = Literal[tuple(WRITERS)]
    OutputName = Literal[("json", *WRITERS)]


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


def check_edited(document: Any) -> Edited:
    """Segments from outside. Raises `InputError`."""
    try:
        edited = _EDITED.validate_python(document)
    except ValidationError as error:
        raise from_validation(error) from None
    starts = [segment.get("start") for segment in edited["segments"]]
    for index, (segment, start) in enumerate(zip(edited["segments"], starts, strict=True)):
        place: Location = ["segments", index, "start"]
        end = segment.get("end")
        if (start is None) != (starts[0] is None):
            raise InputError("missing_start", "Give every segment a start, or none.", place)
        if start is not None and index and start < (starts[index - 1] or 0):
            raise InputError("out_of_order", "This starts before the segment above it. Send them in order.", place)
        if start is not None and end is not None and end < start:
            raise InputError("end_before_start", "This ends before it starts.", ["segments", index, "end"])
        if start is not None and end is None and index + 1 == len(starts):
            raise InputError("missing", "The last segment needs an end: add it.", ["segments", index, "end"])
    return edited


def write_chapters(
    result: Result | Edited, output: str, *, origin: float | None = None, duration: float | None = None
) -> ChapterFile:
    """A result as `vtt`, `youtube`, `podcast`, `ffmetadata` or `markdown`. Raises `InputError`."""
    if output not in WRITERS:
        raise InputError("literal_error", f"Choose one of {', '.join(WRITERS)}.", ["output"])
    try:
        recording = Recording(origin=origin, duration=duration)
    except ValidationError as error:
        raise from_validation(error) from None
    if result["segments"][0].get("start") is None and output != "markdown":
        raise InputError("no_times", "Chapters need times, and there are none. Use JSON or Markdown.", ["output"])
    warnings: list[Notice] = [*cast(Mapping[str, Any], result).get("warnings", ())]
    chapters = as_chapters(result["segments"], recording.origin or 0.0, recording.duration, warnings)
    media_type, _, write = WRITERS[output]
    if write:
        return ChapterFile(write(chapters, warnings), media_type, warnings)
    text = markdown.write(chapters, recording.origin or 0.0, result.get("summary"), result.get("language"))
    return ChapterFile(text, media_type, warnings)
