"""Guesses at a file's times, and corrections to them. Each gives a warning."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from segmenter.formats.readers.pieces import Piece, count_words, retime, word_seconds
from segmenter.formats.readers.source import Source, at_line
from segmenter.schema import Turn
from segmenter.transcript.restarts import find_restarts
from segmenter.transcript.timing import END_SLACK, WORDS_PER_SECOND

Times = list[float | None]

# A word takes about 0.4 in seconds and 400 in milliseconds.
SLOW_FOR_SECONDS = 20.0
# For each unit, by how many make a second: its name, and the most seconds that a word may take in it.
_UNITS = {
    1.0: ("seconds", SLOW_FOR_SECONDS),
    1e3: ("milliseconds", SLOW_FOR_SECONDS),
    1e6: ("microseconds", 1.3),
    1e7: ("100 ns ticks", 4.0),
    1e9: ("nanoseconds", float("inf")),
}
# As epoch seconds this is the year 5138; as milliseconds, 1973.
_LATEST_EPOCH_SECOND = 1e11
# Where more pieces than this end before they start, the ends are something else, such as lengths.
_MOST_BACKWARD = 0.5
# Within one meeting, under this share of turns start while someone else is speaking.
_MOST_CLASHES = 0.4


def set_times(
    pieces: Sequence[Piece], columns: Sequence[Times], units: Sequence[float | None], source: Source
) -> float:
    """Takes columns of starts, ends and lengths, and each one's units a second, if known. Returns the starts' unit."""
    # A start in seconds may come with `duration_ms`.
    end_scale, length_scale = ((units[0] or 1.0) / own if own else 1.0 for own in units[1:])
    for piece, start, end, length in zip(pieces, *columns, strict=True):
        piece.start = start
        if end is not None:
            piece.end = end * end_scale
        elif start is not None and length is not None:
            piece.end = start + length * length_scale
    unit = units[0] or _guess_unit(pieces, source)
    retime(pieces, per_second=unit)
    return unit


def _guess_unit(pieces: Sequence[Piece], source: Source) -> float:
    """How many of the file's units make a second, by the speaking rate."""
    spoken = [piece for piece in pieces if piece.start is not None and piece.text.strip()]
    starts = [piece.start or 0.0 for piece in spoken] or [0.0]
    # With too few turns for a typical pace, allow for four fifths of their span being silence.
    pace = word_seconds(spoken) or (max(starts) - min(starts)) / 5 / max(sum(len(p.text.split()) for p in spoken), 1)
    unit = next(unit for unit, (_, slowest) in _UNITS.items() if pace <= unit * slowest)
    if unit == 1 and abs(starts[0]) > _LATEST_EPOCH_SECOND:
        unit = 1e3
    if unit != 1:
        message = f"The speaking rate shows these times to be {_UNITS[unit][0]}. If not, set time_unit."
        source.warn("time_unit_guessed", message)
    return unit


def join_parts(pieces: Sequence[Piece], source: Source, seams: Iterable[int] = ()) -> None:
    """Shift each part that is timed from zero to the end of the one before. `seams` are known starts of parts."""
    start = np.array([piece.start for piece in pieces], np.float64)
    # Parts that are timed from the start of the whole may overlap a little.
    known = (i for i in seams if 0 < i < len(start) and start[i] <= max(start[i - 1] / 2, start[0]))
    cuts = sorted({*find_restarts(start).tolist(), *known})
    parts = [pieces[first:stop] for first, stop in pairwise([0, *cuts, len(pieces)])]
    if not cuts or _are_tracks(parts):
        return
    for before, part in pairwise(parts):
        retime(part, origin=-max(map(_end_of, before)))
    message = f"The file has {len(parts):,} parts whose clocks start again, so each was moved to follow the one before."
    source.warn("clock_restarts", message)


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


def refuse_backward(
    spans: Sequence[tuple[int, float | None, float | None]], advice: str, most: float = _MOST_BACKWARD
) -> None:
    """A span is the number of a line, and the start and end that it gives."""
    backward = [line for line, start, end in spans if ends_before_start(start, end)]
    if len(backward) > most * len(spans):
        raise at_line(backward[0], advice)


def drop_backward_ends(turns: list[Turn], source: Source) -> None:
    """A few ends that come before their starts are slips, and are left to be estimated."""
    backward = [turn for turn in turns if ends_before_start(turn.get("start"), turn.get("end"))]
    if 0 < len(backward) <= _MOST_BACKWARD * len(turns):
        for turn in backward:
            turn["end"] = None
        source.warn("backward_times", f"Ends that come before their starts were not used: {len(backward):,} in all.")
