"""The JSON transcript of Teams and Stream."""

from typing import Annotated

from segmenter.formats.readers.pieces import Many, Piece, When, Who, as_turns, named, shape
from segmenter.formats.readers.source import Source
from segmenter.schema import Turn


@shape
class _Entry(Piece):
    start: Annotated[When, named("startOffset")] = None
    end: Annotated[When, named("endOffset")] = None
    speaker: Annotated[Who, named("speakerDisplayName", "speakerId")] = None


@shape
class _Transcript:
    entries: Many[_Entry]


def recognises(source: Source) -> bool:
    return source.has("entries", 0, "startOffset")


def read(source: Source) -> list[Turn]:
    return as_turns(source.parse(_Transcript).entries)
