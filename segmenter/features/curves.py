"""Amounts that are spread over time, such as words or silence, summed over any window."""

from typing import NamedTuple

import numpy as np

from segmenter.arrays import Floats, running_total
from segmenter.features.meeting import Meeting
from segmenter.features.registry import Side
from segmenter.features.windows import time_window


class Curve(NamedTuple):
    """A running total over time, straight between its knots."""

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
