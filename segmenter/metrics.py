"""How close found boundaries are to labelled ones. A boundary is the index of the unit that it precedes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Floats, Ints
from segmenter.transcript.nearby import NEAR_SECONDS
from segmenter.transcript.units import Transcript

NEAR_TURNS = 2
# The strict tolerance: a link to this time lands on the right sentence.
CLOSE_SECONDS = 5.0


def _window_counts(reference: Ints, found: Ints, units: int) -> tuple[Ints, Ints]:
    """The labelled and the found boundaries in each window. A window is half the mean labelled segment."""
    reference, found = (np.unique(marks[marks > 0]) for marks in (reference, found))
    width = max(1, round(units / (len(reference) + 1) / 2))
    labelled, guessed = (np.cumsum(np.bincount(marks, minlength=units)) for marks in (reference, found))
    return labelled[width:] - labelled[:-width], guessed[width:] - guessed[:-width]


def pk(reference: Ints, found: Ints, units: int) -> float:
    """The share of windows on which the two segmentations disagree about whether there is any boundary.

    >>> pk(np.array([4]), np.array([5]), 8)  # 2 of 6 windows
    0.3333333333333333
    """
    labelled, guessed = _window_counts(reference, found, units)
    return float(((labelled > 0) != (guessed > 0)).sum() / max(len(labelled), 1))


def window_diff(reference: Ints, found: Ints, units: int) -> float:
    """The share of windows in which the two segmentations have different numbers of boundaries.

    >>> window_diff(np.array([4]), np.array([3, 4]), 8)  # 2 of 6 windows
    0.3333333333333333
    """
    labelled, guessed = _window_counts(reference, found, units)
    return float((labelled != guessed).sum() / max(len(labelled), 1))


def hits(reference: Floats | Ints, found: Floats | Ints, tolerance: float) -> int:
    """The most pairs that can be made, one to one, of boundaries within `tolerance` of each other.

    >>> hits(np.array([100, 140]), np.array([120, 125, 300]), 30)
    2
    """
    waiting = sorted(found.tolist(), reverse=True)
    pairs = 0
    for place in sorted(reference.tolist()):
        while waiting and waiting[-1] < place - tolerance:
            waiting.pop()
        if waiting and waiting[-1] <= place + tolerance:
            waiting.pop()
            pairs += 1
    return pairs


class Tally(NamedTuple):
    """One meeting's result."""

    pk: float
    window_diff: float
    hits: int
    close_hits: int
    found: int
    labelled: int


@dataclass(frozen=True)
class Reference:
    """A meeting's labelled boundaries, as units of its transcript and as times."""

    transcript: Transcript
    units: Ints
    times: Floats

    def tally(self, found: Ints) -> Tally:
        """Pk counts whole turns, even if split. Without times, a hit is within two turns and a close hit is exact."""
        place = self.transcript.turn_place
        labelled, guessed, turns = place[self.units], place[found], int(place.max()) + 1
        if self.transcript.timed:
            near, close = (hits(self.times, self.transcript.start[found], s) for s in (NEAR_SECONDS, CLOSE_SECONDS))
        else:
            near, close = hits(labelled, guessed, NEAR_TURNS), hits(labelled, guessed, 0)
        errors = pk(labelled, guessed, turns), window_diff(labelled, guessed, turns)
        return Tally(*errors, near, close, len(found), len(self.units))


class Summary(NamedTuple):
    """Pk and WindowDiff are means in percent; the rest are pooled over meetings."""

    pk: float
    window_diff: float
    f1: float
    close_f1: float
    count_ratio: float


def _pooled(rows: Floats) -> Floats:
    """The fields of a `Summary`, from an array of (meetings, tally fields) or (samples, meetings, tally fields)."""
    pks, differences, near, close, found, labelled = np.moveaxis(rows.sum(axis=-2), -1, 0)
    both, meetings = np.maximum(found + labelled, 1), rows.shape[-2]
    percent = 100 / meetings
    return np.array(
        [pks * percent, differences * percent, 2 * near / both, 2 * close / both, found / np.maximum(labelled, 1)]
    )


def summarise(tallies: Sequence[Tally]) -> Summary:
    """
    >>> summarise([Tally(0.25, 0.5, hits=2, close_hits=1, found=3, labelled=2), Tally(0.75, 0.5, 0, 0, 1, 2)])
    Summary(pk=50.0, window_diff=50.0, f1=0.5, close_f1=0.25, count_ratio=1.0)
    """
    return Summary(*_pooled(np.array(tallies, np.float64)).tolist())


def resamples(meetings: int) -> Ints:
    """A row for each bootstrap sample of so many meetings."""
    return np.random.default_rng(0).integers(meetings, size=(1000, meetings))


def interval(tallies: Sequence[Tally]) -> tuple[Summary, Summary]:
    """The ends of each figure's 95% bootstrap interval over meetings."""
    samples = np.array(tallies, np.float64)[resamples(len(tallies))]
    low, high = np.quantile(_pooled(samples), (0.025, 0.975), axis=1).tolist()
    return Summary(*low), Summary(*high)
