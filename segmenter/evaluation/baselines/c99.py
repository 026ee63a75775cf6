"""C99 (Choi 2000): divide a matrix of ranked similarities into dense blocks. Time and memory are quadratic."""

import numpy as np
from scipy import sparse

from segmenter.arrays import Floats, Ints, ratio

_RADIUS = 5
_SMOOTHING = np.array([1, 2, 4, 8, 4, 2, 1])
_DEVIATIONS = 1.2


def rank_matrix(similarity: Floats, radius: int = _RADIUS) -> Floats:
    """Each cell's share of lower cells in its neighbourhood.

    >>> rank_matrix(np.array([[3.0, 1.0], [1.0, 2.0]]), 1) * 3
    array([[3., 0.],
           [0., 2.]])
    """
    size, padded = len(similarity), np.pad(similarity, radius, constant_values=np.inf)
    lower = np.zeros(similarity.shape, np.uint8)
    for row, column in np.ndindex(2 * radius + 1, 2 * radius + 1):
        lower += padded[row : row + size, column : column + size] < similarity
    reach = np.minimum(np.arange(size), radius) + np.minimum(np.arange(size)[::-1], radius) + 1
    return ratio(lower, np.outer(reach, reach) - 1)


def c99(stem: Ints, unit: Ints, units: int, segments: int | None = None) -> Ints:
    """The units at which new segments begin."""
    counts = sparse.csr_matrix((np.ones(len(stem)), (unit, stem)), (units, stem.max(initial=0) + 1))
    dot = (counts @ counts.T).toarray()
    ranks = rank_matrix(ratio(dot, np.sqrt(np.outer(dot.diagonal(), dot.diagonal()))).round(9))
    total = np.pad(ranks.cumsum(axis=0).cumsum(axis=1), (1, 0))

    def block(first: Ints, stop: Ints) -> Floats:
        return total[stop, stop] - 2 * total[first, stop] + total[first, first]

    edges, cuts = np.array([0, units]), np.arange(1, units)
    order, densities = [], [total[-1, -1] / units**2]
    for _ in range(min(segments or units, units) - 1):
        place = np.searchsorted(edges, cuts)
        low, high = edges[place - 1], edges[place]
        inside = block(edges[:-1], edges[1:]).sum() - block(low, high) + block(low, cuts) + block(cuts, high)
        density = inside / ((np.diff(edges) ** 2).sum() - 2 * (cuts - low) * (high - cuts))
        best = int(density.argmax())
        order.append(cuts[best])
        densities.append(density[best])
        edges, cuts = np.insert(edges, place[best], cuts[best]), np.delete(cuts, best)
    if segments is None and order:
        order = order[: _splits_worth_making(np.diff(densities))]
    return np.sort(np.array(order, np.int64))


def _splits_worth_making(gains: Floats) -> int:
    """Choi's stopping rule: up to the last split whose smoothed gain in density is unusually high."""
    middle = slice(len(_SMOOTHING) // 2, len(_SMOOTHING) // 2 + len(gains))
    smooth = np.convolve(gains, _SMOOTHING)[middle] / np.convolve(np.ones(len(gains)), _SMOOTHING)[middle]
    return int(np.flatnonzero(smooth > smooth.mean() + _DEVIATIONS * smooth.std()).max(initial=-1)) + 1
