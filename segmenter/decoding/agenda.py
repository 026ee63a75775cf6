"""The best path through an agenda: for each block of talk, the item that it is on, or none."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Floats, Ints, run_starts

OFF = -1
# What a step may be. Talk that is on no item remembers the item before it, so that the order still counts.
STEPS = ("next", "skip", "skipped_items", "back", "resume", "leave")


class Route(NamedTuple):
    """What each choice is worth. Matrices have a row for each block and a column for each item."""

    # For spending the block on the item, over spending it on none.
    stay: Floats
    # For starting the item with the block, and for leaving the agenda there.
    enter: Floats
    leave: Floats
    # For each block of talk before the first item.
    wait: Floats
    # For each of STEPS.
    steps: Mapping[str, float]


def best_path(route: Route) -> Ints:
    """Viterbi, in time linear in the blocks and the items. Each block depends on the last, so they are a loop.

    >>> stay, steps = np.array([[1.0, -1, -1], [-1, -1, -1], [-1, -1, 1]]), dict.fromkeys(STEPS, -0.1)
    >>> best_path(Route(stay, np.zeros((3, 3)), np.zeros(3), np.zeros(3), steps))
    array([ 0, -1,  2])
    """
    blocks, items = route.stay.shape
    # Column i + 1 is on item i, or off the agenda after it. Column 0 is before any item.
    on, off = np.full((2, blocks + 1, items + 1), -np.inf)
    off[0, 0] = 0
    steps = route.steps
    slope = steps["skipped_items"] * np.arange(items + 1)
    for block in range(blocks):
        best = np.maximum(on[block], off[block])
        arrive = np.maximum(best[:-1] + steps["next"], off[block, 1:] + steps["resume"])
        skips = np.maximum.accumulate(best - slope)[:-2] + slope[1:-1] + steps["skip"]
        arrive[1:] = np.maximum(arrive[1:], skips)
        arrive[:-1] = np.maximum(arrive[:-1], np.maximum.accumulate(best[:1:-1])[::-1] + steps["back"])
        on[block + 1, 1:] = np.maximum(on[block, 1:], arrive + route.enter[block]) + route.stay[block]
        off[block + 1] = np.maximum(off[block], on[block] + (route.leave[block] + steps["leave"]))
        off[block + 1, 0] += route.wait[block]
    return _trace(route, on, off)


def _trace(route: Route, on: Floats, off: Floats) -> Ints:
    path, steps, columns = np.zeros(len(route.stay), np.int64), route.steps, np.arange(on.shape[1])
    is_on, column = on[-1].max() > off[-1].max(), int(np.maximum(on[-1], off[-1]).argmax())
    for block in reversed(range(len(path))):
        path[block] = column - 1 if is_on else OFF
        if not is_on:
            is_on = on[block, column] + (route.leave[block] + steps["leave"]) > off[block, column]
        elif on[block + 1, column] > on[block, column] + route.stay[block, column - 1]:
            ahead = column - columns
            step = np.where(ahead > 1, steps["skip"] + steps["skipped_items"] * (ahead - 1), steps["back"])
            step[column - 1], step[column] = steps["next"], steps["resume"]
            sources = np.array([off[block], np.where(ahead == 0, -np.inf, on[block])]) + step
            is_on, column = divmod(int(sources.argmax()), len(columns))
    return path


def count_steps(path: Ints) -> dict[str, float]:
    """
    >>> {step: count for step, count in count_steps(np.array([-1, 0, 3, -1, 3, 1])).items() if count}
    {'next': 1, 'skip': 1, 'skipped_items': 2, 'back': 1, 'resume': 1, 'leave': 1}
    """
    runs = np.append(OFF, path)[run_starts(np.append(OFF, path))][1:]
    ahead = np.diff(runs[runs != OFF], prepend=-1)
    counts = (ahead == 1, ahead > 1, np.maximum(ahead - 1, 0), ahead < 0, ahead == 0, runs == OFF)
    return {step: count.sum().item() for step, count in zip(STEPS, counts, strict=True)}
