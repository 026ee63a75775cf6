"""Dividing segments that are too long, at the least cost."""

from collections import deque
from itertools import pairwise

import numpy as np

from segmenter.arrays import Bools, Floats, Ints

# What a millisecond over the limit costs, which is more than any break does.
_EXCESS_COST = 1000.0


def divide_long(
    times: Floats, duration: float, chosen: Ints, cost: Floats, allowed: Bools, lengths: tuple[float, float]
) -> Ints:
    """The chosen breaks, and the cheapest others that bring every segment within `lengths`, as nearly as can be.

    The cheapest break, at 40, would leave 60, so it takes the one at 50:

    >>> times, cost = np.array([20.0, 40.0, 50.0, 70.0]), np.array([3.0, 1.0, 2.0, 3.0])
    >>> divide_long(times, 100, np.zeros(0, int), cost, np.ones(4, bool), (10, 55))
    array([2])
    """
    edges, places = np.concatenate(([0], times[chosen], [duration])), [-1, *chosen.tolist(), len(times)]
    parts = [chosen]
    for (begin, end), (before, after) in zip(pairwise(edges.tolist()), pairwise(places), strict=True):
        if end - begin > lengths[1]:
            inside = before + 1 + np.flatnonzero(allowed[before + 1 : after])
            # Whole milliseconds, as in `selection`.
            ticks = np.round(np.concatenate(([begin], times[inside], [end])) * 1000)
            shortest, longest = (min(length, 1e15) * 1000 for length in lengths)
            path = _cheapest_path(
                (ticks - ticks[0]).tolist(), [0, *cost[inside].tolist(), 0], np.ceil(shortest), longest
            )
            parts.append(inside[np.array(path, np.int64) - 1])
    return np.sort(np.concatenate(parts))


def _cheapest_path(ticks: list[float], cost: list[float], shortest: float, longest: float) -> list[int]:
    """The places between the first and the last. Each depends on those before it, so this one is a loop."""
    total, previous = [0.0] + [np.inf] * (len(ticks) - 1), [0] * len(ticks)
    # The places in range, cheapest first; and the best of those that are too far back.
    window: deque[int] = deque()
    entered = passed = overlong = 0

    def via(earlier: int, here: int) -> float:
        return total[earlier] + _EXCESS_COST * max(ticks[here] - ticks[earlier] - longest, 0)

    for here in range(1, len(ticks)):
        while entered < here and ticks[here] - ticks[entered] >= shortest:
            while window and total[window[-1]] > total[entered]:
                window.pop()
            window.append(entered)
            entered += 1
        while passed < entered and ticks[here] - ticks[passed] > longest:
            overlong = passed if via(passed, here) < via(overlong, here) else overlong
            passed += 1
        while window and window[0] < passed:
            window.popleft()
        if entered:
            previous[here] = window[0] if window and via(window[0], here) <= via(overlong, here) else overlong
            total[here] = via(previous[here], here) + cost[here]
    path = [previous[-1]]
    while path[-1]:
        path.append(previous[path[-1]])
    return path[-2::-1]
