"""A vendor's answer inside something else: a webhook's envelope, or a list of answers for one long meeting."""

from collections.abc import Callable, Iterator
from itertools import islice, pairwise

from segmenter.formats.readers.pieces import Piece, as_turns
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.timeline import join_parts
from segmenter.formats.readers.vendors.fields import MOST_KEYS
from segmenter.schema import Turn

_DEEPEST = 3
_MOST_ANSWERS = 1000


def find_answers(source: Source, recognises: Callable[[Source], bool]) -> list[Source]:
    """The parts of the file that have a vendor's marks."""
    for part in islice(_inside(source, _DEEPEST), MOST_KEYS):
        if recognises(part):
            return [part]
        if isinstance(part.document, list) and 0 < len(part.document) <= _MOST_ANSWERS and recognises(part.part(0)):
            return [part.part(index) for index in range(len(part.document))]
    return []


def _inside(source: Source, depth: int) -> Iterator[Source]:
    yield source
    if depth and isinstance(source.document, dict):
        for key, value in islice(source.document.items(), MOST_KEYS):
            if isinstance(value, dict | list):
                yield from _inside(source.part(key), depth - 1)


def join_answers(answers: list[list[Turn]], source: Source) -> list[Turn]:
    if len(answers) == 1:
        return answers[0]
    turns = [(number, turn) for number, answer in enumerate(answers) for turn in answer]
    pieces = [Piece(text=str(t["words"]), start=t["start"], end=t["end"], speaker=t["speaker"]) for _, t in turns]
    seams = [index for index, (a, b) in enumerate(pairwise(turns), 1) if a[0] != b[0]]
    return as_turns(join_parts(pieces, source, seams))
