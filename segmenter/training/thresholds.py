"""Choosing the default threshold, from scores that the scoring model was not trained on."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from segmenter.arrays import Floats, Ints, moving_average
from segmenter.metrics import Tally, summarise
from segmenter.training.examples import Example

_THRESHOLDS = np.arange(2, 98) / 100
_SMOOTHING = 7
# Pk rewards silence, so a count further than this factor from the labelled one costs extra.
_COUNT_FACTOR = 1.2


def choose_threshold(examples: Sequence[Example], peaks: Sequence[tuple[Ints, Floats]], level: int = 1) -> float:
    """The best F1 less Pk, over the corpora. `peaks` has each example's candidate breaks and their confidence."""
    merit = []
    for threshold in _THRESHOLDS:
        scores: dict[str, list[Tally]] = defaultdict(list)
        for example, (breaks, confidence) in zip(examples, peaks, strict=True):
            if example.view == "original":
                scores[example.corpus].append(example.labels[level].tally(breaks[confidence >= threshold] + 1))
        merit.append(sum(_merit(group) * sum(s.labelled for s in group) ** 0.5 for group in scores.values()))
    return float(_THRESHOLDS[moving_average(np.array(merit), _SMOOTHING).argmax()])


def _merit(scores: list[Tally]) -> float:
    summary = summarise(scores)
    miscount = max(abs(np.log(summary.count_ratio + 0.01)) - np.log(_COUNT_FACTOR), 0)
    return float(100 * summary.f1 - summary.pk - 10 * miscount)
