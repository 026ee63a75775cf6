"""Several people's marks on one meeting: which are the same boundary, and whether the people agree beyond chance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc

from segmenter.arrays import Bools

SAME_BOUNDARY_SECONDS = 20.0


class Mark(NamedTuple):
    time: float
    labeller: int
    title: str | None = None


class Agreement(NamedTuple):
    statistic: float
    p_value: float


def cluster(marks: Sequence[Mark]) -> list[list[Mark]]:
    """Groups of marks within 20 s, each of different labellers. The largest and tightest are formed first."""
    left, groups = sorted(marks, key=lambda mark: mark[:2]), []
    while left:
        options = []
        for index, first in enumerate(left):
            near = (mark for mark in left[index:] if mark.time - first.time <= SAME_BOUNDARY_SECONDS)
            options.append(sorted({mark.labeller: mark for mark in reversed([*near])}.values(), key=lambda m: m[:2]))
        groups.append(max(options, key=lambda group: (len(group), group[0].time - group[-1].time)))
        left = [mark for mark in left if mark not in groups[-1]]
    return sorted(groups, key=median_time)


def median_time(group: Sequence[Mark]) -> float:
    return float(np.median([mark.time for mark in group]))


def cochrans_q(marked: Bools) -> Agreement:
    """Tests whether labellers mark the same breaks. `marked` has a row per labeller and a column per break.

    >>> cochrans_q(np.array([[1, 0, 0], [1, 0, 0], [1, 1, 0]], bool)).statistic
    4.666666666666667
    """
    breaks, by_break, by_labeller = marked.shape[1], marked.sum(axis=0), marked.sum(axis=1)
    chance = int((by_labeller * (breaks - by_labeller)).sum())
    if not chance:
        return Agreement(0.0, 1.0)
    statistic = (breaks - 1) * (breaks * int((by_break**2).sum()) - int(by_break.sum()) ** 2) / chance
    return Agreement(statistic, float(chdtrc(breaks - 1, statistic)))
