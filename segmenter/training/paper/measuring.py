"""A labelled meeting, measured once in every window that training may choose."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import get_args

import numpy as np

from segmenter.arrays import Bools, Floats
from segmenter.datasets.labelled import Identity, Labelled
from segmenter.features.chains import Parameters
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.features.registry import BREAK_SIGNALS, Feature, Side
from segmenter.features.table import Table
from segmenter.metrics import Reference
from segmenter.transcript.nearby import NEAR_SECONDS, distance_to_nearest

CUE_SIGNALS = ("opening_cues", "continuing_cues")
CONVERSATION_SIGNALS = (*CUE_SIGNALS, "gaps", "overlap", "activity_change")
COHESION_SIGNALS = ("lowest_cohesion", "lcseg_probability")
PAPER_SIGNALS = CONVERSATION_SIGNALS + COHESION_SIGNALS
# Shorter chains than LCseg needs on its own: the other features reject the extra minima.
RECIPE = Recipe(chains=Parameters(hiatus=60, window=30, smoothing=11, least_frequency=2))

_SECONDS = (5, 10, 15, 20, 30, 45, 60)
# Labellers differ by a few seconds, so a break this near to a boundary is a positive case.
_LABEL_SECONDS = 3.0


def in_every_window(signals: Sequence[str]) -> list[str]:
    # A change in activity compares the two sides, so it has no window on one alone.
    sides = ((name, side) for name in signals for side in get_args(Side) if side == "both" or name != "activity_change")
    return [Feature(name, side, size).name for name, side in sides for size in _SECONDS]


@dataclass(frozen=True)
class PaperExample(Identity):
    meeting: Meeting
    # Without the cue signals, whose words each training learns afresh.
    table: Table
    reference: Reference

    def distance(self, times: Floats) -> Floats:
        """Seconds to the nearest boundary, from these times since the first turn."""
        return distance_to_nearest(times, self.reference.times - self.meeting.transcript.start[0])

    @cached_property
    def is_negative(self) -> Bools:
        """Only breaks far from every boundary, since those close to one look like it."""
        return self.distance(self.meeting.times) > NEAR_SECONDS

    @cached_property
    def is_boundary(self) -> Bools:
        """The break nearest to each boundary, unless the boundary is deep inside a long turn."""
        return np.isin(np.arange(len(self.meeting.times)) + 1, self.reference.units) & ~self.is_negative

    @cached_property
    def is_positive(self) -> Bools:
        return self.is_boundary | (self.distance(self.meeting.times) <= _LABEL_SECONDS)

    def candidates(self, recipe: Recipe) -> Table:
        """Every signal in every window, with this recipe's cue words."""
        return BREAK_SIGNALS.measure(self.meeting.afresh(recipe), in_every_window(CUE_SIGNALS)) + self.table


def example_of(labelled: Labelled) -> PaperExample:
    meeting = Meeting(replace(labelled.transcript, words=[]), RECIPE)
    table = BREAK_SIGNALS.measure(meeting.afresh(), in_every_window(PAPER_SIGNALS[len(CUE_SIGNALS) :]))
    reference = replace(labelled.reference(), transcript=meeting.transcript)
    return PaperExample(labelled.id, labelled.corpus, labelled.series, meeting, table, reference)
