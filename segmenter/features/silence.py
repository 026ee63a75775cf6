"""Silence. A pause belongs to someone: it follows a question or lies inside one speaker's speech.

Any other silence is a gap.
"""

import numpy as np

from segmenter.arrays import Bools, Floats, running_total
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side, signal
from segmenter.features.sentences import ends_with
from segmenter.features.windows import Curve
from segmenter.text.tokens import ENDS_QUESTION


@shared
def silences(meeting: Meeting) -> Floats:
    """Seconds in which nobody speaks, just before each break."""
    return np.maximum(meeting.times - np.maximum.accumulate(meeting.ends)[:-1], 0.0)


@shared
def _is_pause(meeting: Meeting) -> Bools:
    transcript, ends = meeting.transcript, meeting.ends
    # With overlaps, the last to stop speaking need not be the last to have started.
    ends_last = ends == np.maximum.accumulate(ends)
    last = np.maximum.accumulate(np.where(ends_last, np.arange(len(ends)), 0))[:-1]
    named = np.array([name is not None for name in transcript.speaker_names])[transcript.speaker[1:]]
    continues = named & (transcript.speaker[last] == transcript.speaker[1:])
    return continues | ends_with(meeting, ENDS_QUESTION)[last]


@shared
def _curve(meeting: Meeting, gaps_only: bool) -> Curve:
    length = silences(meeting) * ~_is_pause(meeting) if gaps_only else silences(meeting)
    knots = np.column_stack((meeting.times - length, meeting.times)).ravel()
    return Curve(np.append(0.0, knots), np.repeat(running_total(length), 2)[:-1])


@signal("silence", "seconds of gaps {window}")
def gaps(meeting: Meeting, side: Side, size: int) -> Floats:
    return _curve(meeting, True).within(meeting, side, size)


@signal("silence", "seconds of silence {window}")
def silence(meeting: Meeting, side: Side, size: int) -> Floats:
    return _curve(meeting, False).within(meeting, side, size)


@signal("silence", "silence {window} (1 is this meeting's usual)")
def relative_silence(meeting: Meeting, side: Side, size: int) -> Floats:
    return _curve(meeting, False).relative(meeting, side, size, floor=0.02)


@signal("silence", "seconds of silence at the break")
def silence_here(meeting: Meeting, side: Side, size: int) -> Floats:
    return silences(meeting)
