"""Rev.ai's transcript."""

from typing import Annotated

from segmenter.formats.readers.pieces import Piece, as_turns, group_words
from segmenter.formats.readers.shapes import Kind, Many, When, Who, named, shape
from segmenter.formats.readers.source import Source
from segmenter.schema import Turn


@shape
class _Element(Piece):
    text: Annotated[str, named("value")] = ""
    start: Annotated[When, named("ts")] = None
    end: Annotated[When, named("end_ts")] = None
    type: Kind = "text"


@shape
class _Monologue:
    speaker: Who = None
    name: Annotated[str | None, named(("speaker_info", "display_name"))] = None
    elements: Many[_Element]


@shape
class _Transcript:
    monologues: Many[_Monologue]


def recognises(source: Source) -> bool:
    return source.has("monologues", 0, "elements")


def read(source: Source) -> list[Turn]:
    monologues = source.parse(_Transcript).monologues
    return as_turns(piece for monologue in monologues for piece in group_words(_words(monologue), source.limits))


def _words(monologue: _Monologue) -> list[Piece]:
    words: list[Piece] = []
    for element in monologue.elements:
        if element.type == "punct" and words:
            words[-1].text += element.text
        elif element.type not in ("punct", "unknown"):
            element.speaker = monologue.name or monologue.speaker
            words.append(element)
    return words
