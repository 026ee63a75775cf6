"""From a file's bytes to turns, whatever its format."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from itertools import accumulate
from typing import TYPE_CHECKING, Literal, cast, get_args

from segmenter.errors import InputError, LimitError, Notice
from segmenter.formats.readers import native
from segmenter.formats.readers.checks import run_sanity_checks
from segmenter.formats.readers.notices import drop_adverts
from segmenter.formats.readers.pieces import as_turn, in_order, tidy_name
from segmenter.formats.readers.refusals import refuse_by_content, refuse_by_form
from segmenter.formats.readers.source import Reader, Source
from segmenter.formats.readers.timeline import drop_backward_ends, join_parts
from segmenter.formats.readers.vendors.answers import find_answers
from segmenter.limits import Limits, enforce
from segmenter.schema import TimeUnit, Turn

# These vendors are also looked for inside envelopes and in lists of answers.
_VENDORS = ("deepgram", "aws", "azure", "revai", "elevenlabs", "assemblyai", "recall")
# Each format's module, which is imported when first tried, so that a command starts fast.
# The first to recognise a file reads it, so the most particular come first.
_OF_JSON = {
    **dict.fromkeys((*_VENDORS, "meet", "teams", "fireflies", "whisper"), "vendors.known"),
    "json": "native",
    "timed_json": "vendors.general",
}
_OF_TEXT = {
    "ttml": "subtitles.ttml",
    **dict.fromkeys(("srt", "sbv", "vtt"), "subtitles.formats"),
    **dict.fromkeys(("tsv", "csv"), "tables.rows"),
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
    """The module itself, unless it holds a reader under the format's name."""
    module = import_module(f"segmenter.formats.readers.{READERS[name]}")
    return cast(Reader, getattr(module, name.upper(), module))


def _answers(source: Source, name: str) -> list[Source]:
    """The parts of the file that a vendor's reader is for. Our own JSON may carry anything under other keys."""
    inside = name in _VENDORS and source.is_json and not source.has("turns")
    return find_answers(source, _reader(name).recognises) if inside else []


def recognise(source: Source) -> str | None:
    for name in _OF_JSON if source.is_json else _OF_TEXT:
        if _answers(source, name) if name in _VENDORS else _reader(name).recognises(source):
            return name
    return None


def _read(source: Source, name: str, *, is_named: bool) -> list[Turn]:
    if name == "json":
        return native.read(source)
    answers = [in_order(_reader(name).read(part)) for part in _answers(source, name) or [source]]
    pieces = [piece for answer in answers for piece in answer]
    if len(answers) > 1:
        join_parts(pieces, source, seams=accumulate(map(len, answers)))
    if not is_named:
        refuse_by_content(pieces, source)
    drop_adverts(pieces, source)
    speakers = set(map(tidy_name, {piece.speaker for piece in pieces})) - {None}
    enforce(source.limits, "speakers", len(speakers))
    turns = [turn for turn in map(as_turn, in_order(pieces)) if turn["words"]]
    enforce(source.limits, "turns", len(turns))
    drop_backward_ends(turns, source)
    run_sanity_checks(source, turns)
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
        if format is None:
            refuse_by_form(source)
        name = format or recognise(source)
        if name is None or name not in READERS:
            raise InputError("unknown_format", "This is not a transcript in a format that can be read.")
        if not (turns := _read(source, name, is_named=format is not None)):
            raise InputError("no_turns", "The file holds no speech.")
    except LimitError:
        raise
    except InputError as error:
        if error.problems[0]["type"] == "unknown_encoding":
            raise
        read_as = f" It was read as {name}." if name in READERS else ""
        error.problems[0]["msg"] += f"{read_as} The formats are {', '.join(sorted(READERS))}."
        raise
    return Reading(name, turns, source.warnings)
