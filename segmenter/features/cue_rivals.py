"""A break's cue scores beside those of the breaks around it, which decide the sentence that a topic starts on."""

import numpy as np

from segmenter.arrays import Floats, Ints, reduce_ranges
from segmenter.features.learned_cues import PLACE, cue_excess, cue_total
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side, signal
from segmenter.features.windows import break_window, window_sum

# What stands for a side with no break on it: well below the usual.
_NO_RIVAL = -3.0
# No sum of weights comes near this, unless one phrase is repeated without end.
_MOST_LOG_ODDS = 12.0


@shared
def _topic(meeting: Meeting) -> Floats:
    return cue_excess(meeting, "both", 0)


@shared
def _place(meeting: Meeting) -> Floats:
    result: Floats = cue_total(meeting, PLACE) - cue_total(meeting, PLACE).mean()
    return result


def _best(values: Floats, starts: Ints, stops: Ints) -> Floats:
    best = reduce_ranges(np.maximum, np.append(values, _NO_RIVAL), starts, np.maximum(stops, starts + 1))
    return np.where(stops > starts, best, _NO_RIVAL)


def _log_mass(meeting: Meeting, log_odds: Floats, seconds: int) -> Floats:
    # Whole numbers add up exactly, so a window's sum does not depend on what came long before it.
    odds = np.ceil(np.exp(np.minimum(log_odds, _MOST_LOG_ODDS)) * 4096)
    return np.log(np.maximum(window_sum(odds, break_window(meeting, seconds)), 1) / 4096)


@signal("cues", "the cue score's lead over the best {window}")
def cue_edge(meeting: Meeting, side: Side, size: int) -> Floats:
    (starts, stops), here = break_window(meeting, size), np.arange(len(meeting.times))
    both = _topic(meeting) + _place(meeting)
    return both - (_best(both, starts, here) if side == "left" else _best(both, here + 1, stops))


@signal("cues", "the best cue score {window}, but for the nearest quarter")
def cue_rival(meeting: Meeting, side: Side, size: int) -> Floats:
    far, near = break_window(meeting, size), break_window(meeting, size / 4)
    return _best(_topic(meeting), *((far[0], near[0]) if side == "left" else (near[1], far[1])))


@signal("cues", "the cue score for a first sentence at the break {side}")
def place_cue_beside(meeting: Meeting, side: Side, size: int) -> Floats:
    padded = np.pad(_place(meeting), 1)
    return padded[:-2] if side == "left" else padded[2:]


@signal("cues", "the break's part of the cue scores {window}")
def cue_part(meeting: Meeting, side: Side, size: int) -> Floats:
    both = _topic(meeting) + _place(meeting)
    return both - _log_mass(meeting, both, size)


@signal("cues", "all the cue scores {window} together")
def cue_mass(meeting: Meeting, side: Side, size: int) -> Floats:
    result: Floats = _log_mass(meeting, _topic(meeting), size) + np.log(meeting.sizes.mean() + 1)
    return result
