"""Making `probability` and `confidence` mean what they say."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit, xlog1py, xlogy

from segmenter.arrays import Floats
from segmenter.decoding.peaks import Peaks
from segmenter.methods.rules.stages import distribute
from segmenter.training.rules.examples import Example
from segmenter.training.rules.inputs import STAGES
from segmenter.transcript.nearby import NEAR_SECONDS


def _log_loss(predicted: Floats, target: Floats, weight: Floats) -> float:
    predicted = np.clip(predicted, 1e-7, 1 - 1e-7)
    return -float(np.average(xlogy(target, predicted) + xlog1py(1 - target, -predicted), weights=weight))


def calibrate(
    examples: Sequence[Example], scored: Sequence[tuple[Floats, Peaks, Floats]], weights: Floats, level: int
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
