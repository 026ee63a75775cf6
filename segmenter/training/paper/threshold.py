"""Choosing the support that a peak needs to be a boundary."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from segmenter.methods.paper import Votes
from segmenter.metrics import Tally, summarise
from segmenter.training.paper.measuring import PaperExample

# Only thresholds that find about the labelled number of boundaries are tried. That number carries over to new
# meetings better than accuracy does, and Pk alone would favour finding none.
_COUNT_RATIOS = np.linspace(0.8, 1.2, 9)
_LEAST_THRESHOLD = 1e-3


def best_threshold(examples: Sequence[PaperExample], votes: Sequence[Votes]) -> float:
    """Maximises F1 / 2 − Pk, summed over corpora. Each threshold tried is midway between two peaks' supports."""
    supports = np.append(-np.sort(-np.concatenate([each.support[each.peaks] for each in votes])), [0.0, 0.0])
    labelled = sum(len(example.reference.units) for example in examples)
    counts = np.round(_COUNT_RATIOS * labelled).astype(np.int64).clip(1, len(supports) - 1)
    thresholds = np.maximum((supports[counts - 1] + supports[counts]) / 2, _LEAST_THRESHOLD).round(6)

    def objective(threshold: float) -> float:
        corpora: dict[str, list[Tally]] = defaultdict(list)
        for example, each in zip(examples, votes, strict=True):
            found = each.peaks[each.support[each.peaks] >= threshold]
            corpora[example.corpus].append(example.reference.tally(found + 1))
        return sum(50 * summary.f1 - summary.pk for summary in map(summarise, corpora.values()))

    return float(max(thresholds.tolist(), key=objective))
