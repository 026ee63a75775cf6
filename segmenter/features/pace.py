"""The pace of the talk and the length of turns."""

import numpy as np

from segmenter.arrays import Floats
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side, signal
from segmenter.features.sentences import ends_with
from segmenter.features.windows import Curve, spread
from segmenter.text.tokens import ENDS_SENTENCE


@shared
def _words(meeting: Meeting) -> Curve:
    return spread(meeting.transcript.clock, meeting.ends, meeting.sizes.astype(np.float64))


@signal("pace", "words spoken {window} (1 is this meeting's usual)")
def relative_words(meeting: Meeting, side: Side, size: int) -> Floats:
    return _words(meeting).relative(meeting, side, size, floor=0.1)


@signal("pace", "words in the turn after the break")
def turn_words(meeting: Meeting, side: Side, size: int) -> Floats:
    return meeting.sizes[1:].astype(np.float64)


@signal("pace", "words in the turn before the break")
def previous_turn_words(meeting: Meeting, side: Side, size: int) -> Floats:
    return meeting.sizes[:-1].astype(np.float64)


@signal("pace", "seconds until the next break")
def step_after(meeting: Meeting, side: Side, size: int) -> Floats:
    return np.diff(meeting.times, append=meeting.transcript.duration)


@signal("pace", "seconds since the previous break")
def step_before(meeting: Meeting, side: Side, size: int) -> Floats:
    return np.diff(meeting.transcript.clock)


@signal("pace", "the meeting's words per turn", per_meeting=True)
def usual_turn_words(meeting: Meeting, side: Side, size: int) -> Floats:
    return np.full(len(meeting.times), meeting.sizes.mean())


@signal("pace", "whether the turn before ends a sentence (0 is this meeting's usual)")
def sentence_ended(meeting: Meeting, side: Side, size: int) -> Floats:
    ended = ends_with(meeting, ENDS_SENTENCE)
    return ended[:-1] - ended.mean()
