"""From a file's bytes to turns, whatever its format."""

from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Literal, Protocol, get_args

from segmenter.errors import InputError, LimitError, Notice
from segmenter.formats.readers.doubts import warn_of_doubts
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.timeline import drop_backward_ends
from segmenter.formats.readers.vendors.wrappers import find_answers, join_answers
from segmenter.limits import Limits, enforce
from segmenter.schema import TimeUnit, Turn


class Reader(Protocol):
    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> list[Turn]:
        """The file's turns, with times in seconds."""


# Where each reader is. It is imported when first tried, so that a command starts fast.
# These need their own shape, so they are also looked for inside wrappers and in lists of answers.
_VENDORS = {
    "deepgram": "vendors.deepgram",
    "aws": "vendors.aws",
    "azure": "vendors.marks:AZURE",
    "revai": "vendors.revai",
    "elevenlabs": "vendors.elevenlabs",
    "assemblyai": "vendors.assemblyai",
    "recall": "vendors.recall",
}
# The first to recognise a file reads it, so the most particular come first.
_OF_JSON = {
    **_VENDORS,
    "meet": "vendors.marks:MEET",
    "teams": "vendors.marks:TEAMS",
    "fireflies": "vendors.marks:FIREFLIES",
    "whisper": "vendors.marks:WHISPER",
    "json": "native",
    "timed_json": "vendors.general:ANY_LAYOUT",
}
_OF_TEXT = {
    "ttml": "subtitles.ttml",
    "srt": "subtitles.srt",
    "sbv": "subtitles.sbv",
    "vtt": "subtitles.vtt",
    "tsv": "tables.rows:TABS",
    "csv": "tables.rows:OTHER_SEPARATORS",
    "text": "text.plain",
}
READERS = _OF_JSON | _OF_TEXT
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


@cache
def _reader(name: str) -> Reader:
    module, _, attribute = READERS[name].partition(":")
    reader: Reader = resolve_name(f"segmenter.formats.readers.{module}:{attribute}")
    return reader


def _answers(source: Source, name: str) -> list[Source]:
    """The parts of the file that a vendor's reader is for. Our own JSON may carry anything under other keys."""
    inside = name in _VENDORS and source.is_json and not source.has("turns")
    return find_answers(source, _reader(name).recognises) if inside else []


def recognise(source: Source) -> str | None:
    for name in _OF_JSON if source.is_json else _OF_TEXT:
        if _answers(source, name) if name in _VENDORS else _reader(name).recognises(source):
            return name
    return None


def _read(source: Source, name: str) -> list[Turn]:
    if name in _VENDORS and source.is_json and len(source.text) > min(source.limits.max_turns, source.limits.max_words):
        # Finding the lists refuses one that is too long, before a shape is checked against each of its entries.
        _ = source.listings
    turns = join_answers([_reader(name).read(part) for part in _answers(source, name) or [source]], source)
    if not turns:
        raise InputError("no_turns", "The file holds no speech.")
    enforce(source.limits, "turns", len(turns))
    if name != "json":
        drop_backward_ends(turns, source)
        warn_of_doubts(source, turns)
    return turns


def read_transcript(
    data: bytes | str,
    *,
    format: str | None = None,
    encoding: str | None = None,
    time_unit: TimeUnit | None = None,
    limits: Limits | None = None,
) -> Reading:
    """Read a transcript file's content. Raises `InputError`.

    `encoding` overrides the guess for bytes, and `time_unit` is for formats that do not fix one.

    >>> read_transcript(b"Ana: Next up is the budget.").turns
    [{'speaker': 'Ana', 'start': None, 'end': None, 'words': 'Next up is the budget.'}]
    """
    if time_unit not in (None, *get_args(TimeUnit)):
        raise InputError("literal_error", "Use 's' or 'ms'.", ["time_unit"])
    name = format
    try:
        source = Source(data, time_unit, limits or Limits(), encoding)
        name = format or recognise(source)
        if name is None or name not in READERS:
            raise InputError("unknown_format", "This is not a transcript in a format that can be read.")
        turns = _read(source, name)
    except LimitError:
        raise
    except InputError as error:
        if error.problems[0]["type"] == "unknown_encoding":
            raise
        read_as = f" It was read as {name}." if name in READERS else ""
        error.problems[0]["msg"] += f"{read_as} The formats are {', '.join(sorted(READERS))}."
        raise
    return Reading(name, turns, source.warnings)
