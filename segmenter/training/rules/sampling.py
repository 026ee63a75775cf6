"""Which breaks are learned from. Nearly all are plainly no boundary, so those are thinned and weighted up."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from segmenter.arrays import Floats, Ints
from segmenter.features.table import Table
from segmenter.methods.rules.candidates import Candidates
from segmenter.training.rules.boosting import Cases
from segmenter.training.rules.examples import Example
from segmenter.transcript.nearby import NEAR_SECONDS

# About one ordinary break is kept in this many words.
_WORDS_APART = 80


class Sample(NamedTuple):
    """The breaks kept from one example. `start` is the log-odds that the learned model adds to."""

    breaks: Ints
    positions: Ints
    target: Floats
    weight: Floats
    start: Floats

    def cases(self, table: Table) -> Cases:
        return Cases(table.values[:, self.breaks], self.target, self.weight, self.start)


def sample_breaks(
    example: Example, level: int, weight: float, start: Floats, random: np.random.Generator, favoured: ArrayLike = 0.0
) -> Sample:
    """`favoured` adds to each break's chance of being kept."""
    target = example.soft_labels(level)
    chance = np.minimum(weight * (example.meeting.sizes.mean() / _WORDS_APART + 0.01 + favoured) + 10 * target, 1)
    kept = np.flatnonzero(random.random(len(target)) < chance)
    return Sample(kept, example.meeting.positions[kept], target[kept], weight / chance[kept], start[kept])


def sample_near_boundaries(example: Example, weight: float, start: Floats) -> Sample:
    """The breaks near a topic or a subtopic, with hard labels, for learning which sentence is its first."""
    kept = np.flatnonzero(example.distance(2) <= NEAR_SECONDS)
    target = example.hard_labels(2)[kept].astype(np.float64)
    return Sample(kept, example.meeting.positions[kept], target, np.full(len(kept), weight), start[kept])


def peak_cases(
    example: Example, level: int, weight: float, candidates: Candidates, table: Table, rows: Sequence[str]
) -> Cases:
    """Every peak, for the second stage."""
    target = example.hit_labels(candidates.peaks.breaks, level)
    return Cases(candidates.table(rows, table).rows(rows), target, np.full(len(target), weight), candidates.log_odds)
