"""The stretch of a meeting that a feature looks at around each break."""

from typing import Any

import numpy as np

from segmenter.arrays import Floats, Ints, running_total
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side
from segmenter.transcript.nearby import neighbours


def time_window(meeting: Meeting, side: Side, seconds: int) -> tuple[Floats, Floats]:
    times = meeting.times
    return times if side == "right" else times - seconds, times if side == "left" else times + seconds


@shared
def unit_window(meeting: Meeting, side: Side, seconds: int) -> tuple[Ints, Ints]:
    """The range of units that start in each break's window. The unit after the break is on its right."""
    clock = meeting.transcript.clock
    after = np.arange(1, len(clock))
    return (
        after if side == "right" else np.searchsorted(clock, meeting.times - seconds),
        after if side == "left" else np.searchsorted(clock, meeting.times + seconds, "right"),
    )


@shared
def break_window(meeting: Meeting, seconds: float) -> tuple[Ints, Ints]:
    """The range of breaks within `seconds` of each."""
    return neighbours(meeting.times, seconds)


@shared
def token_window(meeting: Meeting, side: Side, words: int) -> tuple[Ints, Ints]:
    positions = meeting.positions
    return (
        positions if side == "right" else np.maximum(positions - words, 0),
        positions if side == "left" else np.minimum(positions + words, len(meeting.transcript.tokens)),
    )


def window_sum(values: Any, window: tuple[Ints, Ints]) -> Floats:
    total = running_total(values)
    return total[window[1]] - total[window[0]]


def count_in_window(positions: Ints, meeting: Meeting, side: Side, words: int) -> Floats:
    """How many of these ascending token positions lie in each break's window."""
    starts, stops = token_window(meeting, side, words)
    return (positions.searchsorted(stops) - positions.searchsorted(starts)).astype(np.float64)


def words_from(positions: Ints, meeting: Meeting, side: Side, most: int) -> Floats:
    """The tokens from each break to the nearest of these ascending positions, on one side."""
    after = positions.searchsorted(meeting.positions) + (side == "right")
    nearest = np.concatenate(([-np.inf], positions, [np.inf]))[after]
    return np.minimum(np.abs(nearest - meeting.positions), most)
