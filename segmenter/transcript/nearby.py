"""What lies within so many seconds of each break."""

import numpy as np

from segmenter.arrays import Floats, Ints, reduce_ranges, running_total

# A boundary this near to a labelled one is a hit, and `confidence` is about one this near.
NEAR_SECONDS = 30.0


def neighbours(times: Floats, seconds: float) -> tuple[Ints, Ints]:
    """For each break, the range of the breaks within `seconds` of it."""
    return np.searchsorted(times, times - seconds), np.searchsorted(times, times + seconds, "right")


def mass(times: Floats, values: Floats, seconds: float) -> Floats:
    """The sum of the values within `seconds` of each break.

    >>> mass(np.array([0.0, 10.0, 50.0]), np.array([0.25, 0.5, 0.125]), 15)
    array([0.75 , 0.75 , 0.125])
    """
    starts, stops = neighbours(times, seconds)
    total = running_total(values)
    return total[stops] - total[starts]


def highest(times: Floats, values: Floats, seconds: float) -> Floats:
    """The highest value within `seconds` of each break."""
    return reduce_ranges(np.maximum, values, *neighbours(times, seconds))


def distance_to_nearest(times: Floats, marks: Floats) -> Floats:
    """Each break's seconds from the nearest of the marks.

    >>> distance_to_nearest(np.array([0.0, 45.0, 90.0]), np.array([50.0, 10.0]))
    array([10.,  5., 40.])
    """
    edges = np.concatenate(([-np.inf], np.sort(marks), [np.inf]))
    after = np.searchsorted(edges, times)
    return np.minimum(edges[after] - times, times - edges[after - 1])
