"""Overlapping speech. Segments tend to open with little of it."""

import numpy as np

from segmenter.arrays import Floats, running_total
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side, signal
from segmenter.features.windows import Curve


@shared
def _curve(meeting: Meeting) -> Curve:
    knots = np.concatenate((meeting.transcript.clock, meeting.ends))
    order = np.argsort(knots, kind="stable")
    voices = np.cumsum(np.where(order < len(meeting.ends), 1, -1))
    return Curve(knots[order], running_total((voices[:-1] > 1) * np.diff(knots[order])))


@signal("overlap", "seconds of overlapping speech {window}")
def overlap(meeting: Meeting, side: Side, size: int) -> Floats:
    return _curve(meeting).within(meeting, side, size)
