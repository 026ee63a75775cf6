"""How close found boundaries are to labelled ones. A boundary is the index of the unit that it precedes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from segmenter.arrays import Floats, Ints
from segmenter.decoding.selection import NEAR_SECONDS

NEAR_TURNS = 2


def _window_counts(reference: Ints, found: Ints, units: int) -> tuple[Ints, Ints]:
    """The boundaries of each kind between every two units that are half a mean segment apart."""
    reference, found = (np.unique(marks[marks > 0]) for marks in (reference, found))
    width = max(1, round(units / (len(reference) + 1) / 2))
    labelled, guessed = (np.cumsum(np.bincount(marks, minlength=units)) for marks in (reference, found))
    return labelled[width:] - labelled[:-width], guessed[width:] - guessed[:-width]


def pk(reference: Ints, found: Ints, units: int) -> float:
    """The share of windows whose ends are in one segment on one account and not on the other.

    >>> pk(np.array([4]), np.array([5]), 8)  # 2 of 6 windows
    0.3333333333333333
    """
    labelled, guessed = _window_counts(reference, found, units)
    return float(((labelled > 0) != (guessed > 0)).sum() / max(len(labelled), 1))


def window_diff(reference: Ints, found: Ints, units: int) -> float:
    """The share of windows in which the two accounts have different numbers of boundaries.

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


@dataclass(frozen=True)
class Score:
    """One meeting's result."""

    pk: float
    window_diff: float
    hits: int
    found: int
    labelled: int


def score(reference: Ints, reference_times: Floats, found: Ints, starts: Floats, timed: bool) -> Score:
    """`starts` is each unit's start. Without times, a hit is within two turns."""
    matched = hits(reference_times, starts[found], NEAR_SECONDS) if timed else hits(reference, found, NEAR_TURNS)
    units = len(starts)
    return Score(pk(reference, found, units), window_diff(reference, found, units), matched, len(found), len(reference))


@dataclass(frozen=True)
class Summary:
    """Pk and WindowDiff are means in percent; F1 and the count ratio are pooled over meetings."""

    pk: float
    window_diff: float
    f1: float
    count_ratio: float


def summarise(scores: Sequence[Score]) -> Summary:
    found, labelled = sum(s.found for s in scores), sum(s.labelled for s in scores)
    return Summary(
        pk=100 * float(np.mean([s.pk for s in scores])),
        window_diff=100 * float(np.mean([s.window_diff for s in scores])),
        f1=2 * sum(s.hits for s in scores) / max(found + labelled, 1),
        count_ratio=found / max(labelled, 1),
    )
