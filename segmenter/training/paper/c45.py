"""C4.5 (Quinlan 1993, release 8) for continuous features and two classes: an unpruned gain-ratio tree."""

from typing import NamedTuple

import numpy as np
from scipy.special import xlogy

from segmenter.arrays import Bools, Floats, Ints, Matrix
from segmenter.methods.rule_set import Condition

_MOST_LEAST_CASES = 25


class Split(NamedTuple):
    """Gains are in bits per case."""

    threshold: float
    gain: float
    gain_ratio: float


class Path(NamedTuple):
    """The tests from the root to one leaf, and whether the leaf says "boundary"."""

    conditions: tuple[Condition, ...]
    label: bool


def information(part: Floats | Ints | int, whole: Floats | Ints | int) -> Floats:
    """The entropy in bits of dividing `whole` cases into `part` and the rest, times the number of cases.

    >>> float(information(2, 4).round(9))
    4.0
    """
    return (xlogy(whole, whole) - xlogy(part, part) - xlogy(whole - part, whole - part)) / np.log(2)


def best_split(values: Floats | Matrix, labels: Bools, least_cases: float = 2) -> Split | None:
    """The threshold of highest gain. As in release 8, the gain is reduced by log2 of the number of thresholds."""
    order = np.argsort(values, kind="stable")
    ordered, positives, cases = values[order], np.cumsum(labels[order], dtype=np.int64), len(values)
    least = max(least_cases, min(0.1 * cases / 2, _MOST_LEAST_CASES))
    below = np.flatnonzero(ordered[1:] > ordered[:-1]) + 1
    below = below[(below >= least) & (cases - below >= least)]
    if not len(below):
        return None
    left = positives[below - 1]
    after = information(left, below) + information(positives[-1] - left, cases - below)
    best = int(after.argmin())
    gain = float(information(positives[-1], cases) - after[best] - np.log2(len(below)))
    if gain <= 1e-9:
        return None
    return Split(float(ordered[below[best] - 1]), gain / cases, gain / float(information(below[best], cases)))


def choose_split(table: Matrix, labels: Bools, least_cases: float = 2) -> tuple[int, Split] | None:
    """The feature of highest gain ratio, among those whose gain is at least the average."""
    splits = [(feature, split) for feature, row in enumerate(table) if (split := best_split(row, labels, least_cases))]
    average = sum(split.gain for _, split in splits) / max(len(splits), 1)
    good = (choice for choice in splits if choice[1].gain >= average - 1e-12)
    return max(good, key=lambda choice: choice[1].gain_ratio, default=None)


def grow_tree(table: Matrix, labels: Bools, least_cases: float = 2) -> list[Path]:
    """The tree, as its paths. No leaf has fewer than `least_cases`."""
    paths: list[Path] = []
    waiting: list[tuple[tuple[Condition, ...], Ints]] = [((), np.arange(len(labels)))]
    while waiting:
        conditions, cases = waiting.pop()
        # Stop if the node is pure, or has too few boundaries to be the majority in any leaf.
        is_settled = labels[cases].all() or 2 * labels[cases].sum() <= least_cases
        choice = None if is_settled else choose_split(table[:, cases], labels[cases], least_cases)
        if choice is None:
            paths.append(Path(conditions, bool(2 * labels[cases].sum() > len(cases))))
            continue
        feature, split = choice
        is_above = table[feature, cases] > split.threshold
        for above in (True, False):
            # A later test of a feature in the same direction is the tighter one.
            earlier = tuple(test for test in conditions if (test.feature, test.above) != (feature, above))
            waiting.append(((*earlier, Condition(feature, above, split.threshold)), cases[is_above == above]))
    return paths
