"""Choosing the best breaks that are far enough apart."""

import numpy as np

from segmenter.arrays import Bools, Floats, Ints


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


def pick_count(times: Floats, rank: Floats, span: tuple[float, float], min_seconds: float, count: int) -> Ints:
    """Exactly `count` breaks, or as many as `min_seconds` has room for."""
    best = pick(times, rank, np.ones(len(times), bool), span, min_seconds, count)
    if len(best) == count:
        return best
    # The best breaks leave no room for the rest. Pack from the end to learn how late each boundary may be,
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


def clear_of(times: Floats, fixed: Ints, min_seconds: float) -> Bools:
    """Whether each break is at least `min_seconds` from all the fixed ones, and none of them.

    >>> clear_of(np.array([10.0, 30.0, 40.0, 50.0]), np.array([1]), 20)
    array([ True, False, False,  True])
    """
    _, starts, stops = _room(times, (0.0, 0.0), min_seconds)
    edges = np.bincount(starts[fixed], minlength=len(times) + 1) - np.bincount(stops[fixed], minlength=len(times) + 1)
    return np.cumsum(edges)[:-1] == 0


def _room(times: Floats, span: tuple[float, float], min_seconds: float) -> tuple[Bools, Ints, Ints]:
    """Which breaks are clear of the span's ends, and the range of breaks that each one rules out."""
    # Whole milliseconds, so that "too close" means the same from either side.
    ticks, gap = np.round(times * 1000), float(np.ceil(min(min_seconds, 1e15) * 1000))
    index = np.arange(len(times))
    inside = (ticks >= round(span[0] * 1000) + gap) & (ticks <= round(span[1] * 1000) - gap)
    starts = np.minimum(np.searchsorted(ticks, ticks - gap, "right"), index)
    return inside, starts, np.maximum(np.searchsorted(ticks, ticks + gap), index + 1)
