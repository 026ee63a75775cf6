"""LCseg (Galley et al. 2003): lexical chains, their cohesion, and the boundaries at its minima."""

from dataclasses import dataclass

import numpy as np

from segmenter.arrays import Floats, Ints, moving_average, ratio, run_starts


@dataclass(frozen=True)
class Parameters:
    """Lengths are in units: sentences of a text, or turns of a meeting."""

    hiatus: int
    window: int
    smoothing: int
    least_frequency: int = 1
    p_limit: float = 0.1
    alpha: float = 0.5


TEXT = Parameters(hiatus=11, window=2, smoothing=1, least_frequency=2)
MEETING = Parameters(hiatus=120, window=40, smoothing=11, least_frequency=2)


@dataclass(frozen=True)
class Chains:
    """The first and last unit of each chain, and its score."""

    first: Ints
    last: Ints
    score: Floats


def find_chains(stem: Ints, unit: Ints, units: int, parameters: Parameters) -> Chains:
    """Chains from occurrences ordered by stem and then by unit.

    A chain scores frequency × log(units / length). Here 3 log(8 / 2), and 1 log(8 / 1) after a hiatus:

    >>> find_chains(np.zeros(4, int), np.array([0, 0, 1, 5]), 8, Parameters(3, 2, 1)).score.round(2)
    array([4.16, 2.08])
    """
    opens = run_starts(stem)
    opens[1:] |= unit[1:] - unit[:-1] > parameters.hiatus
    heads = np.flatnonzero(opens)
    frequency = np.diff(heads, append=len(stem))
    kept = frequency >= parameters.least_frequency
    heads, frequency = heads[kept], frequency[kept]
    first, last = unit[heads], unit[heads + frequency - 1]
    return Chains(first, last, frequency * np.log(units / (last - first + 1)))


def cohesion(chains: Chains, units: int, window: int) -> Floats:
    """At each break, the cosine of the chain weights in the windows on either side.

    A chain of score 3 spans the break and one of score 4 lies left of it, so 9 / (5 × 3):

    >>> cohesion(Chains(np.array([0, 0]), np.array([1, 0]), np.array([3.0, 4.0])), 2, 1)
    array([0.6])
    """
    # Whole numbers add up exactly, so an empty window is zero and equal windows tie.
    weight = np.round(chains.score**2 * 1024)

    def total(first_break: Ints, last_break: Ints) -> Floats:
        opened = np.bincount(np.maximum(first_break, 0), weight, units + 1)
        closed = np.bincount(np.minimum(last_break + 1, units), weight, units + 1)
        return np.cumsum(opened - closed, dtype=np.float64)[: units - 1]

    left = total(chains.first, chains.last + window - 1)
    right = total(chains.first - window, chains.last - 1)
    return ratio(total(chains.first, chains.last - 1), np.sqrt(left * right))


def boundary_probability(curve: Floats) -> Floats:
    """Half the climb from each local minimum to the maxima on either side; zero elsewhere.

    A flat valley counts once, at its middle.

    >>> boundary_probability(np.array([0.9, 0.1, 0.1, 0.1, 0.5, 0.7, 0.6]))
    array([0. , 0. , 0.7, 0. , 0. , 0. , 0. ])
    """
    probability = np.zeros(len(curve))
    heads = np.flatnonzero(run_starts(np.round(curve * 1e9).astype(np.int64)))
    levels = curve[heads]
    rises = levels[1:] > levels[:-1]
    minima = np.flatnonzero(~rises[:-1] & rises[1:]) + 1
    if len(minima):
        maxima = np.flatnonzero(np.append(True, rises) & np.append(~rises, True))
        right = np.searchsorted(maxima, minima)
        depth = (levels[maxima[right - 1]] + levels[maxima[right]]) / 2 - levels[minima]
        probability[(heads[minima] + heads[minima + 1] - 1) // 2] = depth
    return probability


def analyse(stem: Ints, unit: Ints, units: int, parameters: Parameters) -> tuple[Floats, Floats]:
    """The raw cohesion and the boundary probability of each break."""
    curve = cohesion(find_chains(stem, unit, units, parameters), units, parameters.window)
    return curve, boundary_probability(moving_average(curve, parameters.smoothing))


def cutoff(probability: Floats, parameters: Parameters) -> float:
    """The least probability for a boundary when the count is unknown.

    >>> round(cutoff(np.array([0.05, 0.2, 0.6]), TEXT), 2)
    0.3
    """
    candidates = probability[probability >= parameters.p_limit]
    if not len(candidates):
        return parameters.p_limit
    # The mean of equal values can round to just above them.
    return max(parameters.p_limit, float(candidates.mean() - parameters.alpha * candidates.std()) - 1e-12)


def select(probability: Floats, parameters: Parameters, segments: int | None = None) -> Ints:
    """The breaks that are boundaries, in order."""
    if segments is None:
        return np.flatnonzero(probability >= cutoff(probability, parameters))
    return np.sort(np.argsort(-probability, kind="stable")[: segments - 1])
