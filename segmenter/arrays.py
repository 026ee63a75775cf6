"""Array types and the few array idioms that the package shares."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
# One row for each feature and one column for each case.
Matrix = NDArray[np.float32]

# Learned weights are multiples of this, so their sum is exact, in any order and on any machine.
WEIGHT_STEP = 1 / 4096

Item = TypeVar("Item", bound=Hashable)
Value = TypeVar("Value")


def number(items: Iterable[Item]) -> tuple[Ints, list[Item]]:
    """Number the items in order of first appearance.

    >>> number("abca")
    (array([0, 1, 2, 0]), ['a', 'b', 'c'])
    """
    numbers: dict[Item, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, items), np.int64), list(numbers)


def grouped(pairs: Iterable[tuple[Item, Value]]) -> dict[Item, list[Value]]:
    """The values of each key, in order of first appearance."""
    groups: dict[Item, list[Value]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def running_total(values: ArrayLike) -> Floats:
    """The sum before each position, and then the whole sum."""
    values = np.asarray(values)
    total = np.zeros(len(values) + 1)
    np.add.accumulate(values, dtype=np.float64, out=total[1:])
    return total


def offsets_of(sizes: ArrayLike) -> Ints:
    """Where each of several consecutive runs starts, and then where the last ends."""
    sizes = np.asarray(sizes, np.int64)
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.add.accumulate(sizes, out=offsets[1:])
    return offsets


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """Several ranges laid end to end.

    >>> ranges(np.array([5, 0]), np.array([2, 3]))
    array([5, 6, 0, 1, 2])
    """
    offsets = offsets_of(sizes)
    return np.repeat(starts - offsets[:-1], sizes) + np.arange(offsets[-1])


def owners(offsets: Ints) -> Ints:
    """For each item, the run that holds it."""
    return np.repeat(np.arange(len(offsets) - 1), offsets[1:] - offsets[:-1])


def run_starts(values: Ints) -> Bools:
    """Whether each value differs from the one before it."""
    starts = np.ones(len(values), bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def ratio(above: ArrayLike, below: NDArray[np.float64 | np.int64]) -> Floats:
    """A quotient that is zero where the divisor is not positive."""
    return np.divide(above, below, out=np.zeros(np.broadcast(above, below).shape), where=below > 0)


# scipy.special has these three, but takes longer to import than a meeting takes to segment.
def expit(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-np.maximum(log_odds, -700)))


def logit(chance: Floats) -> Floats:
    return np.log(chance / (1 - chance))


def entr(shares: Floats) -> Floats:
    """Each share's term of an entropy."""
    return -shares * np.log(np.where(shares > 0, shares, 1))


def reduce_ranges(operation: np.ufunc, values: Floats, starts: Ints, stops: Ints) -> Floats:
    """`np.maximum` or `np.minimum` over each non-empty `values[start:stop]`, however much they overlap."""
    result = values[starts]
    level_needed = np.frexp(stops - starts)[1] - 1
    for level in range(1, level_needed.max(initial=0) + 1):
        half = 1 << (level - 1)
        values = operation(values[:-half], values[half:])
        here = np.flatnonzero(level_needed == level)
        result[here] = operation(values[starts[here]], values[stops[here] - 2 * half])
    return result


def moving_average(values: Floats, width: int) -> Floats:
    """The mean of `width` values centred on each, fewer at the ends.

    >>> moving_average(np.array([0.0, 3.0, 0.0, 6.0]), 3)
    array([1.5, 1. , 3. , 3. ])
    """
    if width <= 1 or not len(values):
        return values
    kernel, middle = np.ones(width), slice(width // 2, width // 2 + len(values))
    return ratio(np.convolve(values, kernel)[middle], np.convolve(np.ones(len(values)), kernel)[middle])


def heaviest_label(labels: Ints, weights: Ints, starts: Ints) -> Ints:
    """For each run of items from one of `starts` to the next, the label of most weight. Labels are -1 or more.

    >>> heaviest_label(np.array([4, -1, -1, 2]), np.array([5, 2, 2, 0]), np.array([0, 3]))
    array([4, 2])
    """
    run, size = owners(np.append(starts, len(labels))), int(labels.max()) + 2
    pairs, pair = np.unique(run * size + labels + 1, return_inverse=True)
    order = np.lexsort((-np.bincount(pair, weights), pairs // size))
    return pairs[order][run_starts(pairs[order] // size)] % size - 1
