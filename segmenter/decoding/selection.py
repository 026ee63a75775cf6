"""From a score at each break to boundaries. It knows nothing of how the scores were made."""

from typing import NamedTuple

import numpy as np

from segmenter.arrays import Bools, Floats, Ints, reduce_ranges, running_total

# `confidence` is about a boundary within this many seconds.
NEAR_SECONDS = 30.0
# Two peaks of probability closer than this are one boundary, uncertainly placed.
PEAK_SPACING = 40.0
_LEAST_PEAK = 0.02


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
    result: Floats = np.minimum(edges[after] - times, times - edges[after - 1])
    return result


def pick(
    times: Floats,
    rank: Floats,
    eligible: Bools,
    span: tuple[float, float],
    min_seconds: float,
    most: int | None = None,
) -> Ints:
    """The eligible breaks, best first, that leave every segment of `span` at least `min_seconds` long."""
    inside, starts, stops = _room(times, span, min_seconds)
    candidates = np.flatnonzero(eligible & inside)
    candidates = candidates[np.argsort(-rank[candidates], kind="stable")]
    taken = np.zeros(len(times), bool)
    chosen: list[int] = []
    for index in candidates.tolist():
        if len(chosen) == most:
            break
        if not taken[index]:
            chosen.append(index)
            taken[starts[index] : stops[index]] = True
    return np.sort(np.array(chosen, np.int64))


class Peaks(NamedTuple):
    """The breaks at which probability gathers."""

    breaks: Ints
    # The probability that each has gathered.
    mass: Floats
    # For each break, the strongest peak within NEAR_SECONDS, or len(breaks) if there is none.
    owner: Ints


def find_peaks(times: Floats, probability: Floats, duration: float, margin: float) -> Peaks:
    """Probability spreads over neighbouring breaks, so a peak is judged by its surroundings too.

    >>> find_peaks(np.array([90.0, 100.0, 300.0]), np.array([0.25, 0.5, 0.125]), 400, 20)
    Peaks(breaks=array([1, 2]), mass=array([0.75 , 0.125]), owner=array([0, 0, 1]))
    """
    around = (mass(times, probability, NEAR_SECONDS / 2) + mass(times, probability, NEAR_SECONDS)) / 2
    rank = around * probability**0.25
    eligible = (around > _LEAST_PEAK) & (times >= margin) & (times <= duration - margin)
    index = pick(times, rank, eligible, (-PEAK_SPACING, duration + PEAK_SPACING), PEAK_SPACING)
    after = np.searchsorted(times[index], times)
    sides = np.stack(((after - 1) % (len(index) + 1), after))
    in_reach = np.abs(np.append(times[index], np.inf)[sides] - times) <= NEAR_SECONDS
    claims = np.where(in_reach, np.append(rank[index], 0.0)[sides], -1.0)
    owner = np.where(in_reach.any(axis=0), np.where(claims[0] > claims[1], *sides), len(index))
    return Peaks(index, np.bincount(owner, probability, len(index) + 1)[:-1].astype(np.float64), owner)


def pick_count(times: Floats, rank: Floats, span: tuple[float, float], min_seconds: float, count: int) -> Ints:
    """Exactly `count` breaks, or as many as `min_seconds` has room for."""
    best = pick(times, rank, np.ones(len(times), bool), span, min_seconds, count)
    if len(best) == count:
        return best
    # The best breaks were awkwardly spaced. Pack from the end to learn how late each boundary may be,
    # then go forward, letting each spend no more than twice its share of the slack.
    inside, starts, stops = _room(times, span, min_seconds)
    allowed = np.flatnonzero(inside)
    latest: list[int] = []
    earliest, index = (int(allowed[0]), int(allowed[-1])) if len(allowed) else (0, -1)
    while index >= earliest and len(latest) < count:
        latest.append(index)
        index = int(starts[index]) - 1
    if len(latest) <= len(best):
        return best
    chosen: list[int] = []
    while latest:
        share = min(1.0, 2 / len(latest))
        last = earliest + int((latest.pop() - earliest) * share)
        chosen.append(earliest + int(rank[earliest : last + 1].argmax()))
        earliest = int(stops[chosen[-1]])
    return np.array(chosen, np.int64)


def _room(times: Floats, span: tuple[float, float], min_seconds: float) -> tuple[Bools, Ints, Ints]:
    """Which breaks are clear of the span's ends, and the range of breaks that each one rules out."""
    # Whole milliseconds, so that "too close" means the same from either side.
    ticks, gap = np.round(times * 1000), float(np.ceil(min(min_seconds, 1e15) * 1000))
    index = np.arange(len(times))
    inside = (ticks >= round(span[0] * 1000) + gap) & (ticks <= round(span[1] * 1000) - gap)
    starts = np.minimum(np.searchsorted(ticks, ticks - gap, "right"), index)
    return inside, starts, np.maximum(np.searchsorted(ticks, ticks + gap), index + 1)
