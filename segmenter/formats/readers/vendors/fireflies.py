"""Fireflies: its API's answer, and its downloaded array."""

from typing import Annotated

from segmenter.formats.readers.pieces import Many, Piece, When, Who, as_turns, in_stated_unit, named, shape
from segmenter.formats.readers.source import Source
from segmenter.schema import Turn


@shape
class _Sentence(Piece):
    text: Annotated[str, named("text", "sentence", "raw_text")]
    start: Annotated[When, named("start_time", "startTime")] = None
    end: Annotated[When, named("end_time", "endTime")] = None
    speaker: Annotated[Who, named("speaker_name", "speaker_id")] = None


@shape
class _Answer:
    sentences: Annotated[Many[_Sentence] | None, named(("data", "transcript", "sentences"), "sentences")]


def recognises(source: Source) -> bool:
    return (
        source.has("data", "transcript", "sentences")
        or source.has("sentences", 0, "speaker_name")
        or source.has(0, "speaker_name")
    )


def read(source: Source) -> list[Turn]:
    sentences = source.parse(Many[_Sentence]) if source.has(0) else source.parse(_Answer).sentences
    return as_turns(in_stated_unit(sentences or [], source))
