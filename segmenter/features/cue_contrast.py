"""A break's cue scores compared with those of nearby breaks, to find the sentence that a topic starts on."""

import numpy as np

from segmenter.arrays import Floats, Ints, reduce_ranges
from segmenter.features.learned_cues import PLACE, TOPIC, cue_signal, excess
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side
from segmenter.features.windows import break_window, window_sum

# The best score of an empty window: well below the mean.
_NO_BREAK = -3.0
# A guard against overflow. Only a phrase that is repeated many times can reach it.
_MOST_LOG_ODDS = 12.0


@shared
def _joint(meeting: Meeting) -> Floats:
    return excess(meeting, TOPIC) + excess(meeting, PLACE)


def _best(values: Floats, starts: Ints, stops: Ints) -> Floats:
    best = reduce_ranges(np.maximum, np.append(values, _NO_BREAK), starts, np.maximum(stops, starts + 1))
    return np.where(stops > starts, best, _NO_BREAK)


def _log_mass(meeting: Meeting, log_odds: Floats, seconds: int) -> Floats:
    # Whole numbers add up exactly, so a window's sum does not depend on what came long before it.
    odds = np.ceil(np.exp(np.minimum(log_odds, _MOST_LOG_ODDS)) * 4096)
    return np.log(np.maximum(window_sum(odds, break_window(meeting, seconds)), 1) / 4096)


@cue_signal("the cue score's lead over the best {window}")
def cue_edge(meeting: Meeting, side: Side, size: int) -> Floats:
    (starts, stops), here = break_window(meeting, size), np.arange(len(meeting.times))
    return _joint(meeting) - _best(_joint(meeting), *((starts, here) if side == "left" else (here + 1, stops)))


@cue_signal("the best cue score {window}, but for the nearest quarter")
def cue_rival(meeting: Meeting, side: Side, size: int) -> Floats:
    far, near = break_window(meeting, size), break_window(meeting, size / 4)
    return _best(excess(meeting, TOPIC), *((far[0], near[0]) if side == "left" else (near[1], far[1])))


@cue_signal("the cue score for a first sentence at the break {side}")
def place_cue_beside(meeting: Meeting, side: Side, size: int) -> Floats:
    padded = np.pad(excess(meeting, PLACE), 1)
    return padded[:-2] if side == "left" else padded[2:]


@cue_signal("the break's part of the cue scores {window}")
def cue_part(meeting: Meeting, side: Side, size: int) -> Floats:
    return _joint(meeting) - _log_mass(meeting, _joint(meeting), size)


@cue_signal("all the cue scores {window} together")
def cue_mass(meeting: Meeting, side: Side, size: int) -> Floats:
    return _log_mass(meeting, excess(meeting, TOPIC), size) + np.log(meeting.sizes.mean() + 1)
