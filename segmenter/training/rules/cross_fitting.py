"""Fitting a stage so that the next can learn from its output on meetings that it has not seen."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

import numpy as np
from joblib import Parallel, delayed

from segmenter.arrays import Ints

Fitted = TypeVar("Fitted")

INNER_FOLDS = 3


def cross_fit(fit: Callable[[list[int]], Fitted], usable: Collection[int], fold: Ints) -> tuple[Fitted, list[Fitted]]:
    """A model of all the usable examples, and for each example one that has not seen its fold."""
    folds = [-1, *np.unique(fold).tolist()]
    groups = [[i for i in usable if fold[i] != held] or list(usable) for held in folds]
    models = dict(zip(folds, in_threads(fit, groups), strict=True))
    return models[-1], [models[held] for held in fold.tolist()]


def in_threads(work: Callable[[Any], Fitted], jobs: Iterable[Any]) -> list[Fitted]:
    return Parallel(-1, prefer="threads")(map(delayed(work), jobs))
