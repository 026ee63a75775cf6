"""Learning cue phrases: a logistic regression over the words in each zone around a break."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from segmenter.arrays import WEIGHT_STEP, Floats, Ints, offsets_of, ranges
from segmenter.features.cue_weights import CueWeights, Vocabulary
from segmenter.features.learned_cues import PLACE, SUBTOPIC, TOPIC
from segmenter.training.rules.cross_fitting import cross_fit
from segmenter.training.rules.sampling import Sample

_ITERATIONS = 25


class Zoning(NamedTuple):
    """Places are counted in tokens from the break."""

    edges: Sequence[int]
    # A stretch's weights are divided by its length to this power.
    damping: float
    penalty: float


ZONINGS = {
    TOPIC: Zoning((-120, -50, -16, -5, 0, 1, 4, 12, 30, 80, 200), damping=0.3, penalty=18),
    SUBTOPIC: Zoning((-50, -16, -5, 0, 1, 4, 12, 40, 100), damping=0.22, penalty=25),
    PLACE: Zoning((-24, -10, -4, -2, -1, 0, 1, 2, 4, 8, 16, 32), damping=0.25, penalty=10),
}


def _count_items(vocabulary: Vocabulary, items: Ints, positions: Ints, zone_edges: Sequence[int]) -> sparse.csr_matrix:
    """A row for each position, with a column for each item in each zone."""
    zones = len(zone_edges) - 1
    edges = np.clip(positions[:, None] + zone_edges, 0, items.shape[1])
    sizes = np.diff(edges).ravel()
    zone = np.repeat(np.tile(np.arange(zones), len(positions)), sizes)
    columns = (items[:, ranges(edges[:, :-1].ravel(), sizes)].T * zones + zone[:, None]).ravel()
    row_starts = offsets_of(edges[:, -1] - edges[:, 0]) * len(items)
    counts = sparse.csr_matrix(
        ((columns >= zones).astype(np.float32), columns, row_starts), (len(positions), len(vocabulary) * zones)
    )
    counts.eliminate_zeros()
    return counts.copy()


def learn_cues(
    vocabulary: Vocabulary, zoning: Zoning, samples: Mapping[int, Sample], items: Mapping[int, Ints], fold: Ints
) -> tuple[CueWeights, list[CueWeights]]:
    """As `cross_fit` gives them. The samples and the cue items are keyed by example."""
    counted = {i: (_count_items(vocabulary, items[i], s.positions, zoning.edges), s) for i, s in samples.items()}
    return cross_fit(partial(_fit, vocabulary, zoning), counted, fold)


def _fit(vocabulary: Vocabulary, zoning: Zoning, counted: Sequence[tuple[sparse.csr_matrix, Sample]]) -> CueWeights:
    matrices, samples = zip(*counted, strict=True)
    counts = sparse.vstack(matrices, "csr")
    _, _, target, weight, start = map(np.concatenate, zip(*samples, strict=True))
    edges, usual = np.array(zoning.edges), weight * np.average(target, weights=weight)
    # Weights are learned for a stretch from the break out to each edge, so that neighbouring zones share evidence.
    stretches = [(min(edge, 0), max(edge, 0)) for edge in zoning.edges if edge]
    basis = np.array([((edges[:-1] >= a) & (edges[1:] <= b)) / (b - a) ** zoning.damping for a, b in stretches])

    def by_stretch(per_case: Floats, mixing: Floats) -> Floats:
        return (counts.T @ per_case.astype(np.float32)).reshape(len(vocabulary), -1) @ mixing.T

    # Scaling by the curvature lets rare and common words converge together.
    scale = 1 / np.sqrt(zoning.penalty + by_stretch(usual, basis**2))
    bias_scale = 1 / np.sqrt(1 + usual.sum())

    def loss(scaled: Floats) -> tuple[float, Floats]:
        values = scaled[1:].reshape(scale.shape) * scale
        odds = counts @ (values @ basis).ravel().astype(np.float32) + scaled[0] * bias_scale + start
        residual = weight * (expit(odds) - target)
        total = (weight * (np.logaddexp(0, odds) - target * odds)).sum() + zoning.penalty / 2 * (values**2).sum()
        slope = (by_stretch(residual, basis) + zoning.penalty * values) * scale
        return total, np.append(residual.sum() * bias_scale, slope)

    options = {"maxiter": _ITERATIONS, "maxcor": 5}
    best = minimize(loss, np.zeros(1 + scale.size), jac=True, method="L-BFGS-B", options=options)
    weights = (best.x[1:].reshape(scale.shape) * scale) @ basis
    return CueWeights(vocabulary, edges, (np.round(weights / WEIGHT_STEP) * WEIGHT_STEP).astype(np.float32))
