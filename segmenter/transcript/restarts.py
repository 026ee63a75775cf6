"""Where a transcript's clock starts again, as when parts of a recording were transcribed one by one."""

import numpy as np

from segmenter.arrays import Floats, Ints

# Overlapping talk is listed a few seconds out of order.
_LEAST_FALL = 10.0
# With more of its turns out of place than this, a transcript is shuffled and not in parts.
_MOST_STRAYS = 0.05


def find_restarts(start: Floats) -> Ints:
    """The first turn of each later part: there the times fall back towards zero, and rise from there.

    >>> find_restarts(np.array([3.0, 60, 120, 0, 40, 150])).tolist(), find_restarts(np.array([120.0, 60, 3])).tolist()
    ([3], [])
    """
    falls = np.flatnonzero(np.diff(start) < -_LEAST_FALL) + 1
    inner = falls[(falls > 1) & (falls < len(start) - 1)]
    earlier, before, here, after = (start[inner + step] for step in (-2, -1, 0, 1))
    # Two turns on each side tell a restart from one mistyped time.
    near_zero = (here < before / 2) & (here <= np.maximum(earlier / 2, start[:1] + _LEAST_FALL / 2))
    steady = (earlier <= before + _LEAST_FALL) & (here <= after + _LEAST_FALL)
    # After one stray turn the clock is back where it was, at once.
    stray = (after > before) & (after - before < (after - here) / 2)
    restarts: Ints = inner[near_zero & steady & ~stray]
    return restarts if len(falls) - len(restarts) <= _MOST_STRAYS * len(start) else restarts[:0]
