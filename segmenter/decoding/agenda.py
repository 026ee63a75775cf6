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
    """
    >>> usage_of(np.array([-1, 0, 3, -1, 3, 1]), 4).steps
    {'next': 1.0, 'skip': 1.0, 'skipped_items': 2.0, 'back': 1.0, 'resume': 1.0, 'leave': 1.0}
    """
    changes, is_off = run_starts(np.append(OFF, path))[1:], path == OFF
    runs = np.append(OFF, path[changes])
    states = np.where(runs == OFF, np.append(OFF, runs[:-1]) + 1, runs + 1 + items)
    steps = {name: float(matrix[states[:-1], states[1:]].sum()) for name, matrix in _step_matrices(items).items()}
    stay = 1.0 * (path[:, None] == np.arange(items))
    return Usage(stay, stay * changes[:, None], 1.0 * (changes & is_off), 1.0 * is_off.cumprod(), steps)


def expected_usage(route: Route) -> Usage:
    """The forward-backward algorithm, where a path's chance is in proportion to the exponential of its worth."""
    blocks, items = route.stay.shape
    steps = _step_matrices(items)
    staying, arriving, moving = _by_state(route, steps)
    staying = np.exp(np.maximum(staying - staying.max(axis=1, keepdims=True), -_MOST_WORTH))
    arriving, moving = staying * np.exp(arriving.clip(-_MOST_WORTH, _MOST_WORTH)), np.exp(moving)
    forward, backward = np.zeros((blocks + 1, len(moving))), np.ones((blocks + 1, len(moving)))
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


def best_path(route: Route) -> Ints:
    """The Viterbi algorithm.

    >>> stay, steps = np.array([[1.0, -1, -1], [-1, -1, -1], [-1, -1, 1]]), dict.fromkeys(STEPS, -0.1)
    >>> best_path(Route(stay, np.zeros((3, 3)), np.zeros(3), np.zeros(3), steps))
    array([ 0, -1,  2])
    """
    blocks, items = route.stay.shape
    staying, arriving, moving = _by_state(route, _step_matrices(items))
    best, path = np.full((blocks + 1, len(moving)), -np.inf), np.zeros(blocks, np.int64)
    best[0, 0] = 0
    for block in range(blocks):
        arrived = (best[block, :, None] + moving).max(axis=0) + arriving[block]
        best[block + 1] = np.maximum(best[block], arrived) + staying[block]
    state = best[-1].argmax()
    for block in reversed(range(blocks)):
        path[block] = max(state - 1 - items, OFF)
        if best[block + 1, state] > best[block, state] + staying[block, state]:
            state = (best[block] + moving[:, state]).argmax()
    return path


def _by_state(route: Route, steps: dict[str, Floats]) -> tuple[Floats, Floats, Floats]:
    """The worth of each block in each state, of arriving there, and of moving from a row's state to a column's.

    State 0 is before any item, state 1 + i is off the agenda after item i, and state 1 + items + i is on item i.
    """
    items = route.stay.shape[1]
    staying = np.column_stack((route.wait, np.zeros_like(route.stay), route.stay))
    arriving = np.column_stack((np.repeat(route.leave[:, None], 1 + items, axis=1), route.enter))
    moving = np.where(sum(steps.values()), sum(route.steps[name] * steps[name] for name in STEPS), -np.inf)
    return staying, arriving, moving


def _step_matrices(items: int) -> dict[str, Floats]:
    """For each of STEPS, how often it is taken in moving from the state of a row to that of a column."""
    item = np.concatenate(([-1], np.arange(items), np.arange(items)))
    is_on, ahead = np.arange(len(item)) > items, item - item[:, None]
    counts = (ahead == 1, ahead > 1, np.maximum(ahead - 1, 0), ahead < 0, (ahead == 0) & ~is_on[:, None])
    leave = (ahead == 0) & is_on[:, None] & ~is_on
    return dict(zip(STEPS, [*(1.0 * count * is_on for count in counts), 1.0 * leave], strict=True))
