"""Logistic regression over words."""

from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from segmenter.arrays import WEIGHT_STEP, Floats

_ITERATIONS = 40


def fit_logistic(rows: Any, target: Floats, start: Floats, penalty: float) -> Floats:
    """A weight for each column of a sparse matrix. Their sum is added to the log-odds `start`."""
    # Columns of one scale need far fewer steps.
    scale = 1 / np.sqrt(0.1 * np.asarray(rows.power(2).sum(axis=0), np.float64).ravel() + penalty)

    def loss(scaled: Floats) -> tuple[float, Floats]:
        weights = scaled * scale
        odds = rows @ weights + start
        value = (np.logaddexp(0, odds) - target * odds).sum() + penalty / 2 * (weights * weights).sum()
        return float(value), (rows.T @ (expit(odds) - target) + penalty * weights) * scale

    found = minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS})
    weights: Floats = np.round(found.x * scale / WEIGHT_STEP) * WEIGHT_STEP
    return weights
