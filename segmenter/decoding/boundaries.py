"""Scores and constraints, to the boundaries of each level."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace

import numpy as np

from segmenter.arrays import Bools, Floats, Ints
from segmenter.decoding.dividing import divide_long
from segmenter.decoding.scores import Scores
from segmenter.decoding.selection import clear_of, pick, pick_count
from segmenter.transcript.nearby import NEAR_SECONDS, distance_to_nearest

_LEAST_CHANCE = 1e-6


@dataclass(frozen=True)
class Constraints:
    """What the boundaries must satisfy, whatever the scores."""

    min_seconds: float
    # `min_seconds` and `segments` win if they conflict with this.
    max_seconds: float | None = None
    threshold: float | None = None
    segments: int | None = None
    # Breaks that are boundaries in any case, ascending. They count towards `segments`.
    fixed: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    # Whether any other boundary may be at each break. None means everywhere.
    allowed: Bools | None = None


def choose_topics(times: Floats, duration: float, scores: Scores, constraints: Constraints) -> Ints:
    """The breaks that are level-1 boundaries."""
    if constraints.max_seconds is None:
        return _best(times, duration, scores, constraints)
    lengths, count = (constraints.min_seconds, constraints.max_seconds), constraints.segments
    # Every boundary costs something, and the less likely it is, the more.
    cost = 1 - np.log(np.where(scores.is_peak, scores.confidence.clip(0, 1), scores.probability) + _LEAST_CHANCE)
    allowed = np.ones(len(times), bool) if constraints.allowed is None else constraints.allowed

    def divided(segments: int | None) -> Ints:
        best = _best(times, duration, scores, replace(constraints, segments=segments))
        return divide_long(times, duration, best, cost, allowed, lengths)

    if count is None:
        return divided(None)
    # Keep as many of the best breaks as leave enough over to divide the long segments, then make up the count.
    kept = bisect_right(range(1, min(count, len(times) + 1) + 1), count, key=lambda n: len(divided(n)) + 1)
    return _best(times, duration, scores, replace(constraints, fixed=divided(kept)) if kept else constraints)


def _best(times: Floats, duration: float, scores: Scores, constraints: Constraints) -> Ints:
    free = clear_of(times, constraints.fixed, constraints.min_seconds)
    if constraints.allowed is not None:
        free &= constraints.allowed
    places, span = np.flatnonzero(free), (0.0, duration)
    if constraints.segments is None:
        passing = scores.passing(constraints.threshold)[places]
        chosen = pick(times[places], scores.confidence[places], passing, span, constraints.min_seconds)
    else:
        rank = np.where(scores.is_peak, 1 + scores.confidence, scores.probability)[places]
        wanted = max(0, min(constraints.segments - 1 - len(constraints.fixed), len(places)))
        chosen = pick_count(times[places], rank, span, constraints.min_seconds, wanted)
    return np.union1d(constraints.fixed, places[chosen])


def choose_subtopics(times: Floats, scores: Scores, topics: Ints, threshold: float | None) -> Ints:
    """The breaks that are level-2 boundaries. A peak near a topic's boundary is that boundary, so it is left out."""
    return np.flatnonzero(scores.passing(threshold) & (distance_to_nearest(times, times[topics]) > NEAR_SECONDS))
