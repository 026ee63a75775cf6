"""A candidate's nearest strong neighbours, and the two segments that lie between it and them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from segmenter.arrays import Floats, Ints, Matrix, ratio
from segmenter.features.cohesion import rarity
from segmenter.features.meeting import shared
from segmenter.features.registry import Side
from segmenter.features.speakers import jensen_shannon, words_so_far
from segmenter.methods.rules.candidates import Candidates, peak_signal

_Span = Callable[..., Floats]


def _for_both_kinds(family: str, wording: str) -> Callable[[_Span], _Span]:
    """Register a signal for both kinds of neighbour: peaks that are stronger than this one, and likely ones."""

    def register(measure: _Span) -> _Span:
        for kind in ("stronger", "likely"):
            name = f"{measure.__name__}_{kind}"
            peak_signal(family, wording.replace("{kind}", kind), name=name)(partial(measure, kind=kind))
        return measure

    return register


@shared
def _neighbours(candidates: Candidates, kind: str) -> tuple[Ints, Ints]:
    """For each peak, its nearest neighbour of this kind on either side. The search stops at the limit of reach."""
    times, strength, limits = candidates.times, candidates.strength, candidates.neighbourhood
    least = candidates.peaks.mass if kind == "stronger" else np.minimum(candidates.peaks.mass, limits.likely)
    here, steps = np.arange(1, len(times) - 1), np.arange(1, limits.neighbours + 1)

    def nearest(places: Ints) -> Ints:
        ends = (strength[places] > least[:, None]) | (np.abs(times[places] - times[here, None]) > limits.reach)
        ends[:, -1] = True
        return places[here - 1, ends.argmax(axis=1)]

    return nearest(np.maximum(here[:, None] - steps, 0)), nearest(np.minimum(here[:, None] + steps, len(times) - 1))


def _segments(candidates: Candidates, kind: str, so_far: Floats | Ints | Matrix) -> tuple[Floats, Floats]:
    """From a running total at each place, the totals of the segments before and after each peak."""
    left, right = _neighbours(candidates, kind)
    return so_far[1:-1] - so_far[left], so_far[right] - so_far[1:-1]


def _on(side: Side, before: Floats, after: Floats) -> Floats:
    return np.minimum(before, after) if side == "both" else before if side == "left" else after


@_for_both_kinds("peaks", "seconds to the nearest {kind} boundary {side}")
def seconds_to(candidates: Candidates, side: Side, size: int, kind: str) -> Floats:
    return _on(side, *_segments(candidates, kind, candidates.times))


@_for_both_kinds("peaks", "words to the nearest {kind} boundary {side}")
def words_to(candidates: Candidates, side: Side, size: int, kind: str) -> Floats:
    return _on(side, *_segments(candidates, kind, candidates.positions)) + 1


@_for_both_kinds("peaks", "the lead in probability of the nearest {kind} boundary {side}")
def lead_of(candidates: Candidates, side: Side, size: int, kind: str) -> Floats:
    return _on(side, *(candidates.strength[places] for places in _neighbours(candidates, kind))) - candidates.peaks.mass


@shared
def _stems_so_far(candidates: Candidates) -> Matrix:
    """Row i holds each stem's weighted count before place i."""
    terms, positions, limits = candidates.meeting.terms, candidates.positions, candidates.neighbourhood
    width = max(1, min(terms.stem_count, limits.most_stems, limits.most_cells // len(positions)))
    cell = np.repeat(np.arange(1, len(positions)), np.diff(positions))[terms.position]
    weight = rarity(candidates.meeting)[terms.stem]
    counts = np.bincount(cell * width + terms.stem % width, weight, len(positions) * width)
    return np.cumsum(counts.reshape(-1, width), axis=0, dtype=np.float32)


@shared
def _stems(candidates: Candidates, kind: str) -> tuple[Floats, Floats]:
    return _segments(candidates, kind, _stems_so_far(candidates))


@_for_both_kinds("cohesion", "the likeness of the whole segments, out to {kind} boundaries")
@shared
def segment_likeness(candidates: Candidates, side: Side, size: int, kind: str) -> Floats:
    """The cosine of the square roots of the counts."""
    left, right = _stems(candidates, kind)
    return ratio(np.sqrt(left * right).sum(axis=1), np.sqrt(left.sum(axis=1) * right.sum(axis=1)).astype(np.float64))


@_for_both_kinds("cohesion", "the likeness of the whole segments, out to {kind} boundaries (0 is usual)")
def relative_segment_likeness(candidates: Candidates, side: Side, size: int, kind: str) -> Floats:
    neighbourhood, (before, after) = candidates.neighbourhood, _segments(candidates, kind, candidates.positions)
    adjusted = np.log(segment_likeness(candidates, side, size, kind=kind) + neighbourhood.likeness_floor)
    adjusted -= neighbourhood.length_power * np.log((before + 1) * (after + 1))
    return adjusted - adjusted.mean()


def _local_weight(candidates: Candidates, counts: Floats, stretch: Floats) -> Floats:
    """The sum of the counts, each weighted by the share of its stem's uses that fall in the stretch."""
    return (counts * stretch / (_stems_so_far(candidates)[-1] + 1e-6)).sum(axis=1)


@_for_both_kinds("cohesion", "how much the segment {side}, out to a {kind} boundary, has words of its own")
def own_words(candidates: Candidates, side: Side, size: int, kind: str) -> Floats:
    counts = _stems(candidates, kind)[side == "right"]
    return _local_weight(candidates, counts, counts) / (counts.sum(axis=1) + 1)


@_for_both_kinds("cohesion", "words that the two segments, out to {kind} boundaries, share with no others")
@shared
def common_words(candidates: Candidates, side: Side, size: int, kind: str) -> Floats:
    left, right = _stems(candidates, kind)
    shorter = np.minimum(left.sum(axis=1), right.sum(axis=1)) + 1
    return _local_weight(candidates, np.minimum(left, right), left + right) / shorter


@_for_both_kinds("cohesion", "words that the two segments, out to {kind} boundaries, share (0 is usual)")
def relative_common_words(candidates: Candidates, side: Side, size: int, kind: str) -> Floats:
    return common_words(candidates, side, size, kind=kind) - common_words(candidates, side, size, kind=kind).mean()


@_for_both_kinds("speakers", "the change in who speaks between the whole segments, out to {kind} boundaries")
def segment_speakers(candidates: Candidates, side: Side, size: int, kind: str) -> Floats:
    words = _segments(candidates, kind, words_so_far(candidates.meeting)[candidates.units])
    return jensen_shannon(*(ratio(part, part.sum(axis=1, keepdims=True)) for part in words))
