"""Candidate boundaries: the peaks of the first stage's probability, which the second stage rescores."""

from collections import ChainMap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from segmenter.arrays import Floats, Ints, logit
from segmenter.decoding.peaks import Peaks
from segmenter.features.meeting import Meeting
from segmenter.features.registry import BREAK_SIGNALS, Catalogue, Registry
from segmenter.features.table import Table


@dataclass(frozen=True)
class Neighbourhood:
    """How a peak is compared with the others. A model file records its own."""

    # A neighbour is sought no further than this many seconds, and this many peaks.
    reach: float
    neighbours: int
    # A peak that has gathered more probability than this is a likely boundary.
    likely: float
    # A peak's probability is clipped to this range before it becomes log-odds.
    least_mass: float
    most_mass: float
    # Past these sizes stems share columns, which keeps memory linear in the meeting.
    most_stems: int
    most_cells: int
    # Longer segments share more words by chance, so likeness is raised by the floor and divided by length to the power.
    likeness_floor: float
    length_power: float


class Candidates:
    """A meeting's peaks. `probability` is the first stage's, for each break."""

    def __init__(self, meeting: Meeting, probability: Floats, peaks: Peaks, neighbourhood: Neighbourhood) -> None:
        self.meeting, self.probability, self.peaks, self.neighbourhood = meeting, probability, peaks, neighbourhood
        self.memo: dict[tuple[Any, ...], Any] = {}
        # For the meeting's start, each peak, and the meeting's end.
        self.times: Floats = np.concatenate(([0], meeting.times[peaks.breaks], [meeting.transcript.horizon]))
        self.units: Ints = np.concatenate(([0], peaks.breaks + 1, [len(meeting.sizes)]))
        self.positions: Ints = meeting.transcript.token_offsets[self.units]
        self.strength: Floats = np.concatenate(([1], peaks.mass, [1]))
        # For each peak: its mass as a probability, and as the log-odds that the second stage's rules add to.
        self.chance: Floats = np.minimum(peaks.mass, 1)
        self.log_odds = logit(np.clip(peaks.mass, neighbourhood.least_mass, neighbourhood.most_mass))

    def table(self, names: Iterable[str], of_breaks: Table) -> Table:
        """The second stage's table, in training and serving alike: the peak signals named, and each peak's break."""
        own = PEAK_SIGNALS.measure(self, (name for name in names if name in PEAK_SIGNALS))
        return own + of_breaks.at(self.peaks.breaks)


PEAK_SIGNALS: Registry[Candidates] = Registry(lambda candidates: len(candidates.peaks.breaks))
peak_signal = PEAK_SIGNALS.register
ALL_SIGNALS: Catalogue[Any] = Catalogue(ChainMap[str, Any](PEAK_SIGNALS.signals, BREAK_SIGNALS.signals))
