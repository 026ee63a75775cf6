"""From out-of-fold scores: the default threshold, and what calibrates `probability` and `confidence`."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit, xlog1py, xlogy

from segmenter.arrays import Floats, Ints, moving_average
from segmenter.decoding.peaks import Peaks
from segmenter.methods.rules.stages import distribute
from segmenter.metrics import Tally, summarise
from segmenter.training.rules.examples import Example
from segmenter.training.rules.inputs import STAGES
from segmenter.transcript.nearby import NEAR_SECONDS

# One example's probability from the first stage, its peaks, and their confidence.
Scored = tuple[Floats, Peaks, Floats]

_THRESHOLDS = np.arange(10, 80, 2) / 100
_SMOOTHING = 5
# Pk rewards finding few boundaries, so a count further than this factor from the labelled one costs extra.
_COUNT_FACTOR = 1.2


def choose_threshold(examples: Sequence[Example], scored: Sequence[Scored], level: int) -> float:
    """The one with the best F1 less half the Pk. Each corpus counts by the square root of its size."""
    corpora: dict[str, list[tuple[Example, Ints, Floats]]] = defaultdict(list)
    for example, (_, found, confidence) in zip(examples, scored, strict=True):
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


def _log_loss(predicted: Floats, target: Floats, weight: Floats) -> float:
    predicted = np.clip(predicted, 1e-7, 1 - 1e-7)
    return -float(np.average(xlogy(target, predicted) + xlog1py(1 - target, -predicted), weights=weight))


def calibrate(
    examples: Sequence[Example], scored: Sequence[Scored], weights: Floats, level: int
) -> tuple[float, tuple[float, float]]:
    """The sharpness that undoes the soft labels, and Platt's scaling for the confidence between peaks."""
    kept = [index for index, example in enumerate(examples) if example.view in ("original", "whole_turns")]
    times = [examples[index].meeting.times for index in kept]
    weight = np.repeat(weights[kept], [*map(len, times)])
    exact = np.concatenate([examples[index].hard_labels(level) for index in kept])
    near = np.concatenate([examples[index].distance(level) <= NEAR_SECONDS for index in kept])

    def probabilities(sharpness: float) -> list[Floats]:
        return [distribute(*scored[index], scored[index][0] ** sharpness) for index in kept]

    sharpness = minimize_scalar(
        lambda value: _log_loss(np.concatenate(probabilities(value)), exact * 1.0, weight),
        bounds=(0.5, 3),
        options={"xatol": 0.01},
    ).x.round(2)
    odds = np.concatenate([*map(STAGES.log_odds_nearby, times, probabilities(sharpness))])
    line = minimize(
        lambda line: _log_loss(expit(line[0] * odds + line[1]), near * 1.0, weight), (1, 0), bounds=((0.3, 2), (-3, 3))
    ).x.round(3)
    return float(sharpness), (float(line[0]), float(line[1]))
