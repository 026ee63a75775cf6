"""Logistic regression with an L2 penalty."""

from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from segmenter.arrays import WEIGHT_STEP, Floats


def fit_logistic(
    rows: Any, target: Floats, start: Floats, penalty: float, steps: int = 40, counts: Floats | float = 1.0
) -> Floats:
    """Weights with a row for each column of a sparse matrix, and a column for each of `target`'s.

    The weighted sums are added to the log-odds `start`. `counts` is a column that says how much each case counts.
    """
    # Columns of one scale need far fewer steps.
    scale = 1 / np.sqrt(0.1 * np.asarray(rows.power(2).sum(axis=0), np.float64).reshape(-1, 1) + penalty)
    shape = (rows.shape[1], target.shape[1])

    def loss(scaled: Floats) -> tuple[float, Floats]:
        weights = scaled.reshape(shape) * scale
        odds = rows @ weights + start
        value = (counts * (np.logaddexp(0, odds) - target * odds)).sum() + penalty / 2 * (weights * weights).sum()
        return float(value), ((rows.T @ (counts * (expit(odds) - target)) + penalty * weights) * scale).ravel()

    found = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options={"maxiter": steps})
    return np.round(found.x.reshape(shape) * scale / WEIGHT_STEP) * WEIGHT_STEP
