"""How strong a peak is, in itself and in its meeting."""

import numpy as np

from segmenter.arrays import Floats, ratio
from segmenter.features.registry import Side
from segmenter.methods.rules.contest import Contest, peak_signal
from segmenter.transcript.nearby import mass


@peak_signal("peaks", "the first stage's log-odds")
def first_log_odds(contest: Contest, side: Side, size: int) -> Floats:
    return contest.log_odds


@peak_signal("peaks", "the break's share of the probability around it")
def own_share(contest: Contest, side: Side, size: int) -> Floats:
    return ratio(contest.probability[contest.peaks.breaks], contest.peaks.mass)


@peak_signal("peaks", "other probability {window}")
def other_probability(contest: Contest, side: Side, size: int) -> Floats:
    return mass(contest.meeting.times, contest.probability, size)[contest.peaks.breaks] - contest.peaks.mass


@peak_signal("peaks", "the probability relative to this meeting's best")
def relative_mass(contest: Contest, side: Side, size: int) -> Floats:
    """The best are the strongest peaks, one for every `size` seconds."""
    best = np.sort(contest.peaks.mass)[-max(1, int(contest.meeting.transcript.duration / size)) :].mean()
    result: Floats = contest.peaks.mass / max(best, 1e-9)
    return result
