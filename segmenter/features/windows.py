"""The stretch of a meeting that a feature looks at around each break, and what it holds."""

from typing import Any, NamedTuple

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


class Curve(NamedTuple):
    """A running total over time, as of words or silence, which is straight between its knots."""

    knots: Floats
    totals: Floats

    def within(self, meeting: Meeting, side: Side, seconds: int) -> Floats:
        totals = np.interp(np.array(time_window(meeting, side, seconds)), self.knots, self.totals)
        return totals[1] - totals[0]

    def relative(self, meeting: Meeting, side: Side, seconds: int, floor: float) -> Floats:
        """The window's rate over the meeting's, each raised by `floor` so that "none" reads as usual."""
        start, stop = time_window(meeting, side, seconds)
        duration = meeting.transcript.duration
        length = np.maximum(np.minimum(stop, duration) - np.maximum(start, 0), 1.0)
        usual = float(self.totals[-1]) / max(duration, 1.0)
        return (self.within(meeting, side, seconds) / length + floor) / (usual + floor)


def spread(start: Floats, end: Floats, amount: Floats) -> Curve:
    """The running total of amounts, each spread evenly from its start to its end."""
    end = np.maximum(end, start + 0.01)
    rate = amount / np.maximum(end - start, 0.005)
    knots = np.concatenate((start, end))
    order = np.argsort(knots, kind="stable")
    # Rounding keeps what is left of a rate, after its end, from adding up over a long silence.
    slope = np.cumsum(np.concatenate((rate, -rate))[order]).round(6)
    return Curve(knots[order], running_total(slope[:-1] * np.diff(knots[order])))
