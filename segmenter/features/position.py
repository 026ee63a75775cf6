"""The place in the meeting."""

import numpy as np

from segmenter.arrays import Floats
from segmenter.features.meeting import Meeting
from segmenter.features.registry import Side, signal


@signal("position", "seconds since the meeting began")
def elapsed(meeting: Meeting, side: Side, size: int) -> Floats:
    return np.minimum(meeting.times, size)


@signal("position", "seconds until the meeting ends")
def remaining(meeting: Meeting, side: Side, size: int) -> Floats:
    return np.minimum(meeting.transcript.horizon - meeting.times, size)


@signal("position", "the meeting's length in seconds", per_meeting=True)
def duration(meeting: Meeting, side: Side, size: int) -> Floats:
    return np.full(len(meeting.times), meeting.transcript.horizon)


@signal("position", "seconds to the nearer end of the meeting")
def from_edge(meeting: Meeting, side: Side, size: int) -> Floats:
    return np.minimum(elapsed(meeting, side, size), remaining(meeting, side, size))
