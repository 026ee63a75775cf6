"""Mends to a file's times. Each is told in a warning."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from segmenter.formats.readers.pieces import Piece, count_words, retime
from segmenter.formats.readers.source import Source
from segmenter.schema import Turn
from segmenter.transcript.restarts import find_restarts
from segmenter.transcript.timing import END_SLACK, WORDS_PER_SECOND

# Where more pieces than this end before they start, the ends are something else, such as lengths.
_MOST_BACKWARD = 0.5
# People who share a meeting take turns, and start fewer of them than this while another speaks.
_MOST_CLASHES = 0.4


def join_parts(pieces: Sequence[Piece], source: Source, seams: Iterable[int] = ()) -> Sequence[Piece]:
    """Shift each part that is timed from zero to the end of the one before. `seams` are known starts of parts."""
    start = np.array([piece.start for piece in pieces], np.float64)
    # Parts that are timed from the start of the whole may overlap a little.
    known = (i for i in seams if 0 < i < len(start) and start[i] <= max(start[i - 1] / 2, start[0]))
    cuts = sorted({*find_restarts(start).tolist(), *known})
    parts = [pieces[first:stop] for first, stop in pairwise([0, *cuts, len(pieces)])]
    if not cuts or _are_tracks(parts):
        return pieces
    for before, part in pairwise(parts):
        retime(part, origin=-max(map(_end_of, before)))
    message = f"The clock starts again {len(cuts):,} time(s), so each later part was moved to follow the one before."
    source.warn("clock_restarts", message)
    return pieces


def _are_tracks(parts: list[Sequence[Piece]]) -> bool:
    """Whether the file only lists one speaker after another, each from the start of the meeting."""
    speakers = [speaker for part in parts for speaker in {piece.speaker for piece in part}]
    if None in speakers or not len(set(speakers)) == len(speakers) == len(parts):
        return False
    merged = sorted((piece for part in parts for piece in part), key=lambda piece: piece.start or 0.0)
    clashes = sum(a.speaker != b.speaker and ends_before_start(a.end, b.start) for a, b in pairwise(merged))
    return clashes < _MOST_CLASHES * len(merged)


def _end_of(piece: Piece) -> float:
    start = piece.start or 0.0
    return start + count_words(piece.text) / WORDS_PER_SECOND if piece.end is None else max(start, piece.end)


def ends_before_start(start: float | None, end: float | None) -> bool:
    return start is not None and end is not None and end < start - END_SLACK


def mostly_backward(backward: int, total: int) -> bool:
    return backward > _MOST_BACKWARD * total


def drop_backward_ends(turns: list[Turn], source: Source) -> None:
    """A few ends that come before their starts are slips, and are left to be estimated."""
    backward = [turn for turn in turns if ends_before_start(turn.get("start"), turn.get("end"))]
    if backward and not mostly_backward(len(backward), len(turns)):
        for turn in backward:
            turn["end"] = None
        source.warn("backward_times", f"{len(backward):,} turn(s) end before they start, so those ends were not used.")
