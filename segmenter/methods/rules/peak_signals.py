"""How strong a peak is, in itself and in its meeting."""

import numpy as np

from segmenter.arrays import Floats, ratio, running_total
from segmenter.features.meeting import shared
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


@shared
def _by_strength(contest: Contest) -> tuple[Floats, Floats]:
    """For each peak, how many are stronger, and their total chance."""
    order = np.argsort(-contest.chance, kind="stable")
    place = np.argsort(order, kind="stable")
    return place.astype(np.float64), running_total(contest.chance[order])[place]


@peak_signal("peaks", "stronger peaks, for each {size} of the meeting")
def rank_by_time(contest: Contest, side: Side, size: int) -> Floats:
    result: Floats = (_by_strength(contest)[0] + 0.5) * size / max(contest.meeting.transcript.duration, 1.0)
    return result


@peak_signal("peaks", "stronger peaks, for each boundary that the meeting is expected to have")
def rank_by_count(contest: Contest, side: Side, size: int) -> Floats:
    result: Floats = (_by_strength(contest)[0] + 0.5) / (contest.chance.sum() + 0.5)
    return result


@peak_signal("peaks", "the stronger peaks' share of the meeting's probability")
def share_above(contest: Contest, side: Side, size: int) -> Floats:
    result: Floats = _by_strength(contest)[1] / (contest.chance.sum() + 0.5)
    return result


@peak_signal("peaks", "the probability of the other peaks {window}")
def other_peaks(contest: Contest, side: Side, size: int) -> Floats:
    return mass(contest.times[1:-1], contest.chance, size) - contest.chance


@peak_signal("peaks", "boundaries expected {side} this one")
def expected_beyond(contest: Contest, side: Side, size: int) -> Floats:
    """Counted up to `size`, since it is the first and the last few that differ."""
    total = running_total(contest.chance)
    return np.minimum(total[:-1] if side == "left" else total[-1] - total[1:], size)


@peak_signal("style", "the meeting's expected boundaries in {size}")
def boundary_rate(contest: Contest, side: Side, size: int) -> Floats:
    return np.full(len(contest.chance), contest.chance.sum() * size / max(contest.meeting.transcript.duration, 1.0))


@peak_signal("style", "the meeting's usual probability at a boundary")
def usual_chance(contest: Contest, side: Side, size: int) -> Floats:
    return np.full(len(contest.chance), (contest.chance**2).sum() / (contest.chance.sum() + 1e-9))
