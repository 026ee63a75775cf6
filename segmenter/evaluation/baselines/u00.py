"""U00 (Utiyama and Isahara 2001): the segmentation under which the words are cheapest to encode."""

import numpy as np

from segmenter.arrays import Floats, Ints, running_total


def segment_costs(stem: Ints, unit: Ints, units: int) -> Floats:
    """Row i, column j: the cost of a segment from unit i up to unit j. Occurrences come ordered by stem, then unit.

    Two words, each said once, cost 2 log((2 + 2) / (1 + 1)) together:

    >>> float(np.exp(segment_costs(np.array([0, 1]), np.array([0, 1]), 2)[0, 2]).round())
    4.0
    """
    vocabulary = len(np.unique(stem))
    costs = np.full((units + 1, units + 1), np.inf)
    for first in range(units):
        stem, unit = stem[unit >= first], unit[unit >= first]
        earlier = np.arange(len(stem)) - np.searchsorted(stem, stem)
        saving = (earlier + 1) * np.log(earlier + 2) - earlier * np.log(earlier + 1)
        words, saved = (running_total(np.bincount(unit, each, units)) for each in (None, saving))
        costs[first, first + 1 :] = (words * np.log(np.maximum(words + vocabulary, 1)) - saved)[first + 1 :]
    return costs


def u00(stem: Ints, unit: Ints, units: int, segments: int | None = None) -> Ints:
    """The units at which new segments begin."""
    costs = segment_costs(stem, unit, units) + np.log(max(len(stem), 2))
    cheapest = np.append(0.0, np.full(units, np.inf))
    edges = [units]
    if segments is None:
        for stop in range(1, units + 1):
            cheapest[stop] = (cheapest + costs[:, stop]).min()
        while edges[-1]:
            edges.append(int((cheapest + costs[:, edges[-1]]).argmin()))
    else:
        choices = []
        for _ in range(min(segments, units)):
            paths = cheapest[:, None] + costs
            choices.append(paths.argmin(axis=0))
            cheapest = paths.min(axis=0)
        for choice in reversed(choices):
            edges.append(int(choice[edges[-1]]))
    return np.array(edges[-2:0:-1], np.int64)
