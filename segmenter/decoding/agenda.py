"""Paths through an agenda. A path gives each block of talk the item that it is on, or none."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Floats, Ints, run_starts

OFF = -1
# What a step may be. Talk that is on no item remembers the item before it, so that the order still counts.
STEPS = ("next", "skip", "skipped_items", "back", "resume", "leave")
# These keep the products of chances within the range of a float.
_MOST_WORTH = 50.0
_LEAST_CHANCE = 1e-100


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


# The same fields say how often each choice is made: by one path, or on average over all of them.
Usage = Route


def usage_of(path: Ints, items: int) -> Usage:
    changes, is_off = run_starts(np.append(OFF, path))[1:], path == OFF
    stay = 1.0 * (path[:, None] == np.arange(items))
    return Usage(stay, stay * changes[:, None], 1.0 * (changes & is_off), 1.0 * is_off.cumprod(), count_steps(path))


def expected_usage(route: Route) -> Usage:
    """The forward-backward algorithm, where a path's chance is in proportion to the exponential of its worth."""
    blocks, items = route.stay.shape
    # State 0 is before any item, state 1 + i is off the agenda after item i, and state 1 + items + i is on item i.
    steps, states = _step_matrices(items), 1 + 2 * items
    is_step = sum(steps[name] for name in STEPS if name != "skipped_items")
    moving = is_step * np.exp(sum(route.steps[name] * steps[name] for name in STEPS))
    staying = np.column_stack((route.wait, np.zeros((blocks, items)), route.stay))
    staying = np.exp(np.maximum(staying - staying.max(axis=1, keepdims=True), -_MOST_WORTH))
    arriving = np.column_stack((np.repeat(route.leave[:, None], 1 + items, axis=1), route.enter))
    arriving = staying * np.exp(arriving.clip(-_MOST_WORTH, _MOST_WORTH))
    forward, backward = np.zeros((blocks + 1, states)), np.ones((blocks + 1, states))
    forward[0, 0] = 1
    for block, back in zip(range(blocks), reversed(range(blocks)), strict=True):
        after = forward[block] * staying[block] + forward[block] @ moving * arriving[block]
        before = backward[back + 1] * staying[back] + moving @ (backward[back + 1] * arriving[back])
        forward[block + 1], backward[back] = after / after.sum() + _LEAST_CHANCE, before / before.sum() + _LEAST_CHANCE
    stayed, onward = forward[:-1] * staying * backward[1:], arriving * backward[1:]
    arrived = forward[:-1] @ moving * onward
    total = (stayed + arrived).sum(axis=1, keepdims=True)
    held, arrived, moves = (stayed + arrived) / total, arrived / total, moving * (forward[:-1].T @ (onward / total))
    counts = {name: float((moves * matrix).sum()) for name, matrix in steps.items()}
    return Usage(held[:, -items:], arrived[:, -items:], arrived[:, :-items].sum(axis=1), held[:, 0], counts)


def _step_matrices(items: int) -> dict[str, Floats]:
    """For each of STEPS, how often it is taken in moving from the state of a row to that of a column."""
    item = np.concatenate(([-1], np.arange(items), np.arange(items)))
    is_on, ahead = np.arange(len(item)) > items, item - item[:, None]
    counts = (ahead == 1, ahead > 1, np.maximum(ahead - 1, 0), ahead < 0, (ahead == 0) & ~is_on[:, None])
    leave = (ahead == 0) & is_on[:, None] & ~is_on
    return dict(zip(STEPS, [*(1.0 * count * is_on for count in counts), 1.0 * leave], strict=True))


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
