"""From a file's bytes to turns, whatever its format."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol, get_args

from segmenter.errors import InputError, LimitError, Notice
from segmenter.formats.readers import native
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.subtitles import srt, vtt
from segmenter.formats.readers.tables import rows
from segmenter.formats.readers.text import plain
from segmenter.formats.readers.vendors import (
    assemblyai,
    aws,
    azure,
    deepgram,
    elevenlabs,
    fireflies,
    meet,
    recall,
    revai,
    teams,
    whisper,
)
from segmenter.limits import Limits, enforce
from segmenter.schema import TimeUnit, Turn


class Reader(Protocol):
    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> list[Turn]:
        """The file's turns, with times in seconds."""


# The first to recognise a file reads it, so the most particular come first.
READERS: dict[str, Reader] = {
    "deepgram": deepgram,
    "aws": aws,
    "azure": azure,
    "revai": revai,
    "elevenlabs": elevenlabs,
    "assemblyai": assemblyai,
    "recall": recall,
    "meet": meet,
    "teams": teams,
    "fireflies": fireflies,
    "whisper": whisper,
    "json": native,
    "srt": srt,
    "vtt": vtt,
    "tsv": rows.TABS,
    "csv": rows.OTHER_SEPARATORS,
    "text": plain,
}
if TYPE_CHECKING:
    FormatName = str
else:
    FormatName = Literal[tuple(READERS)]


@dataclass(frozen=True)
class Reading:
    """What a file held. Times are in seconds."""

    format: str
    turns: list[Turn]
    warnings: list[Notice]


def recognise(source: Source) -> str | None:
    return next((name for name, reader in READERS.items() if reader.recognises(source)), None)


def read_transcript(
    data: bytes | str,
    *,
    format: str | None = None,
    time_unit: TimeUnit | None = None,
    limits: Limits | None = None,
) -> Reading:
    """Read a transcript file's content. `time_unit` is for formats that do not fix one. Raises `InputError`.

    >>> read_transcript(b"Ana: Next up is the budget.").turns
    [{'speaker': 'Ana', 'start': None, 'end': None, 'words': 'Next up is the budget.'}]
    """
    if time_unit not in (None, *get_args(TimeUnit)):
        raise InputError("literal_error", "Use 's' or 'ms'.", ["time_unit"])
    name = format
    try:
        source = Source(data, time_unit, limits or Limits())
        name = format or recognise(source)
        if name is None or name not in READERS:
            raise InputError("unknown_format", "This is not a transcript in a format that can be read.")
        turns = READERS[name].read(source)
        if not turns:
            raise InputError("no_turns", "The file holds no speech.")
    except LimitError:
        raise
    except InputError as error:
        read_as = f" It was read as {name}." if name in READERS else ""
        error.problems[0]["msg"] += f"{read_as} The formats are {', '.join(sorted(READERS))}."
        raise
    enforce(source.limits, "turns", len(turns))
    return Reading(name, turns, source.warnings)
