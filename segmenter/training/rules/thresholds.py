"""Choosing the default threshold, from scores that the scoring model was not trained on."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from segmenter.arrays import Floats, Ints, moving_average
from segmenter.decoding.peaks import Peaks
from segmenter.metrics import Tally, summarise
from segmenter.training.rules.examples import Example
from segmenter.training.rules.inputs import STAGES

_THRESHOLDS = np.arange(10, 80, 2) / 100
_SMOOTHING = 5
# Pk rewards silence, so a count further than this factor from the labelled one costs extra.
_COUNT_FACTOR = 1.2


def choose_threshold(examples: Sequence[Example], peaks: Sequence[tuple[Peaks, Floats]], level: int) -> float:
    """The best F1 less Pk, over the corpora. `peaks` has each example's peaks and their confidence."""
    corpora: dict[str, list[tuple[Example, Ints, Floats]]] = defaultdict(list)
    for example, (found, confidence) in zip(examples, peaks, strict=True):
        if example.is_original:
            survives, share = STAGES.eligible(example.meeting, found, confidence)
            corpora[example.corpus].append((example, found.breaks[survives] + 1, confidence[survives] / share))
    merit = np.zeros(len(_THRESHOLDS))
    for corpus in corpora.values():
        size = sum(example.weight**2 * len(example.labels[level].units) for example, *_ in corpus) ** 0.5
        for place, threshold in enumerate(_THRESHOLDS):
            merit[place] += size * _merit(
                [e.labels[level].tally(units[scores >= threshold]) for e, units, scores in corpus]
            )
    return float(_THRESHOLDS[moving_average(merit, _SMOOTHING).argmax()])


def _merit(tallies: list[Tally]) -> float:
    summary = summarise(tallies)
    miscount = max(abs(np.log(summary.count_ratio + 0.01)) - np.log(_COUNT_FACTOR), 0)
    return float(100 * summary.f1 - summary.pk / 2 - 10 * miscount)
