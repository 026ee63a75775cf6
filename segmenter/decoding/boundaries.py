"""Scores and constraints, to the boundaries of each level."""

from dataclasses import dataclass, field

import numpy as np

from segmenter.arrays import Bools, Floats, Ints
from segmenter.decoding.scores import Scores
from segmenter.decoding.selection import clear_of, pick, pick_count
from segmenter.transcript.nearby import NEAR_SECONDS, distance_to_nearest


@dataclass(frozen=True)
class Constraints:
    """What the boundaries must satisfy, whatever the scores."""

    min_seconds: float
    threshold: float | None = None
    segments: int | None = None
    # Breaks that are boundaries in any case, ascending. They count towards `segments`.
    fixed: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    # Whether any other boundary may be at each break. None means everywhere.
    allowed: Bools | None = None


def choose_topics(times: Floats, duration: float, scores: Scores, constraints: Constraints) -> Ints:
    """The breaks that are level-1 boundaries."""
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
    """The breaks that are level-2 boundaries. One as near to a topic as a hit would be is that topic."""
    return np.flatnonzero(scores.passing(threshold) & (distance_to_nearest(times, times[topics]) > NEAR_SECONDS))
