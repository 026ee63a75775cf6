"""A peak's rivals on either side, and the whole segments that it would make with them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from segmenter.arrays import Bools, Floats, Ints, Matrix, ratio
from segmenter.features.cohesion import rarity
from segmenter.features.meeting import shared
from segmenter.features.registry import Side
from segmenter.features.speakers import jensen_shannon, words_so_far
from segmenter.methods.rules.contest import Contest, peak_signal

_Span = Callable[[str, Contest, Side, int], Floats]


def _for_each_rival(family: str, wording: str) -> Callable[[_Span], _Span]:
    """Register a signal twice: out to the nearest stronger peaks, and out to the nearest likely ones."""

    def register(measure: _Span) -> _Span:
        for rival in ("stronger", "likely"):
            name = f"{measure.__name__}_{rival}"
            peak_signal(family, wording.replace("{rival}", rival), name=name)(partial(measure, rival))
        return measure

    return register


@shared
def rivals(contest: Contest, rival: str) -> tuple[Ints, Ints]:
    """For each peak, the nearest place on either side that is such a rival, or out of reach."""
    times, strength, rivalry = contest.times, contest.strength, contest.rivalry
    least = contest.peaks.mass if rival == "stronger" else np.minimum(contest.peaks.mass, rivalry.likely)
    here, steps = np.arange(1, len(times) - 1), np.arange(1, rivalry.neighbours + 1)

    def nearest(places: Ints) -> Ints:
        ends: Bools = (strength[places] > least[:, None]) | (np.abs(times[places] - times[here, None]) > rivalry.reach)
        ends[:, -1] = True
        result: Ints = places[here - 1, ends.argmax(axis=1)]
        return result

    return nearest(np.maximum(here[:, None] - steps, 0)), nearest(np.minimum(here[:, None] + steps, len(times) - 1))


def _segments(contest: Contest, rival: str, so_far: Floats | Ints | Matrix) -> tuple[Floats, Floats]:
    """From a running total at each place, the totals of the segments before and after each peak."""
    left, right = rivals(contest, rival)
    return so_far[1:-1] - so_far[left], so_far[right] - so_far[1:-1]


def _on(side: Side, before: Floats, after: Floats) -> Floats:
    return np.minimum(before, after) if side == "both" else before if side == "left" else after


@_for_each_rival("peaks", "seconds to the nearest {rival} boundary {side}")
def seconds_to(rival: str, contest: Contest, side: Side, size: int) -> Floats:
    return _on(side, *_segments(contest, rival, contest.times))


@_for_each_rival("peaks", "words to the nearest {rival} boundary {side}")
def words_to(rival: str, contest: Contest, side: Side, size: int) -> Floats:
    return _on(side, *_segments(contest, rival, contest.positions)) + 1


@_for_each_rival("peaks", "the lead in probability of the nearest {rival} boundary {side}")
def lead_of(rival: str, contest: Contest, side: Side, size: int) -> Floats:
    return _on(side, *(contest.strength[places] for places in rivals(contest, rival))) - contest.peaks.mass


@shared
def _stems_so_far(contest: Contest) -> Matrix:
    """Row i holds each stem's weighted count before place i."""
    terms, positions = contest.meeting.terms, contest.positions
    width = max(1, min(terms.stem_count, contest.rivalry.most_stems, contest.rivalry.most_cells // len(positions)))
    cell = np.repeat(np.arange(1, len(positions)), np.diff(positions))[terms.position]
    counts = np.bincount(cell * width + terms.stem % width, rarity(contest.meeting), len(positions) * width)
    return np.cumsum(counts.reshape(-1, width), axis=0, dtype=np.float32)


@shared
def _stems(contest: Contest, rival: str) -> tuple[Floats, Floats]:
    return _segments(contest, rival, _stems_so_far(contest))


@shared
def _likeness(contest: Contest, rival: str) -> Floats:
    """The cosine of the square roots of the counts."""
    left, right = _stems(contest, rival)
    return ratio(np.sqrt(left * right).sum(axis=1), np.sqrt(left.sum(axis=1) * right.sum(axis=1)).astype(np.float64))


@_for_each_rival("cohesion", "the likeness of the whole segments, out to {rival} boundaries")
def segment_likeness(rival: str, contest: Contest, side: Side, size: int) -> Floats:
    return _likeness(contest, rival)


@_for_each_rival("cohesion", "the likeness of the whole segments, out to {rival} boundaries (0 is usual)")
def relative_segment_likeness(rival: str, contest: Contest, side: Side, size: int) -> Floats:
    rivalry, (before, after) = contest.rivalry, _segments(contest, rival, contest.positions)
    adjusted = np.log(_likeness(contest, rival) + rivalry.likeness_floor)
    adjusted -= rivalry.length_power * np.log((before + 1) * (after + 1))
    result: Floats = adjusted - adjusted.mean()
    return result


def _local_weight(contest: Contest, counts: Floats, stretch: Floats) -> Floats:
    """The sum of the counts, each weighted by the share of its stem's uses that fall in the stretch."""
    result: Floats = (counts * stretch / (_stems_so_far(contest)[-1] + 1e-6)).sum(axis=1)
    return result


@_for_each_rival("cohesion", "how much the segment {side}, out to a {rival} boundary, has words of its own")
def own_words(rival: str, contest: Contest, side: Side, size: int) -> Floats:
    counts = _stems(contest, rival)[side == "right"]
    result: Floats = _local_weight(contest, counts, counts) / (counts.sum(axis=1) + 1)
    return result


@shared
def _common_words(contest: Contest, rival: str) -> Floats:
    left, right = _stems(contest, rival)
    shorter = np.minimum(left.sum(axis=1), right.sum(axis=1)) + 1
    result: Floats = _local_weight(contest, np.minimum(left, right), left + right) / shorter
    return result


@_for_each_rival("cohesion", "words that the two segments, out to {rival} boundaries, share with no others")
def common_words(rival: str, contest: Contest, side: Side, size: int) -> Floats:
    return _common_words(contest, rival)


@_for_each_rival("cohesion", "words that the two segments, out to {rival} boundaries, share (0 is usual)")
def relative_common_words(rival: str, contest: Contest, side: Side, size: int) -> Floats:
    result: Floats = _common_words(contest, rival) - _common_words(contest, rival).mean()
    return result


@_for_each_rival("speakers", "the change in who speaks between the whole segments, out to {rival} boundaries")
def segment_speakers(rival: str, contest: Contest, side: Side, size: int) -> Floats:
    words = _segments(contest, rival, words_so_far(contest.meeting)[contest.units])
    return jensen_shannon(*(ratio(part, part.sum(axis=1, keepdims=True)) for part in words))
