"""How strong a peak is, in itself and in its meeting."""

import numpy as np

from segmenter.arrays import Floats, ratio, running_total
from segmenter.features.meeting import shared
from segmenter.features.registry import Side
from segmenter.methods.rules.candidates import Candidates, peak_signal
from segmenter.transcript.nearby import mass


@peak_signal("peaks", "the first stage's log-odds")
def first_log_odds(candidates: Candidates, side: Side, size: int) -> Floats:
    return candidates.log_odds


@peak_signal("peaks", "the break's share of the probability around it")
def own_share(candidates: Candidates, side: Side, size: int) -> Floats:
    return ratio(candidates.probability[candidates.peaks.breaks], candidates.peaks.mass)


@peak_signal("peaks", "other probability {window}")
def other_probability(candidates: Candidates, side: Side, size: int) -> Floats:
    return mass(candidates.meeting.times, candidates.probability, size)[candidates.peaks.breaks] - candidates.peaks.mass


@peak_signal("peaks", "the probability relative to this meeting's best")
def relative_mass(candidates: Candidates, side: Side, size: int) -> Floats:
    """The best are the strongest peaks, one for every `size` seconds."""
    best = np.sort(candidates.peaks.mass)[-max(1, int(candidates.meeting.transcript.duration / size)) :].mean()
    return candidates.peaks.mass / max(best, 1e-9)


@shared
def _by_strength(candidates: Candidates) -> tuple[Floats, Floats]:
    """For each peak, how many are stronger, and their total chance."""
    order = np.argsort(-candidates.chance, kind="stable")
    place = np.argsort(order, kind="stable")
    return place.astype(np.float64), running_total(candidates.chance[order])[place]


@peak_signal("peaks", "stronger peaks, for each {size} of the meeting")
def rank_by_time(candidates: Candidates, side: Side, size: int) -> Floats:
    return (_by_strength(candidates)[0] + 0.5) * size / max(candidates.meeting.transcript.duration, 1.0)


@peak_signal("peaks", "stronger peaks, for each boundary that the meeting is expected to have")
def rank_by_count(candidates: Candidates, side: Side, size: int) -> Floats:
    return (_by_strength(candidates)[0] + 0.5) / (candidates.chance.sum() + 0.5)


@peak_signal("peaks", "the stronger peaks' share of the meeting's probability")
def share_above(candidates: Candidates, side: Side, size: int) -> Floats:
    return _by_strength(candidates)[1] / (candidates.chance.sum() + 0.5)


@peak_signal("peaks", "the probability of the other peaks {window}")
def other_peaks(candidates: Candidates, side: Side, size: int) -> Floats:
    return mass(candidates.times[1:-1], candidates.chance, size) - candidates.chance


@peak_signal("peaks", "boundaries expected {side} this one")
def expected_beyond(candidates: Candidates, side: Side, size: int) -> Floats:
    """Counted up to `size`, since it is the first and the last few that differ."""
    total = running_total(candidates.chance)
    return np.minimum(total[:-1] if side == "left" else total[-1] - total[1:], size)


@peak_signal("style", "the meeting's expected boundaries in {size}", per_meeting=True)
def boundary_rate(candidates: Candidates, side: Side, size: int) -> Floats:
    rate = candidates.chance.sum() * size / max(candidates.meeting.transcript.duration, 1.0)
    return np.full(len(candidates.chance), rate)


@peak_signal("style", "the meeting's usual probability at a boundary", per_meeting=True)
def usual_chance(candidates: Candidates, side: Side, size: int) -> Floats:
    return np.full(len(candidates.chance), (candidates.chance**2).sum() / (candidates.chance.sum() + 1e-9))
