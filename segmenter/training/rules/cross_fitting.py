"""Cross-fitting: each stage gives out-of-fold output for the next to learn from."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
from joblib import Parallel, delayed

from segmenter.arrays import Ints

Part = TypeVar("Part")
Fitted = TypeVar("Fitted")

INNER_FOLDS = 3


def cross_fit(
    fit: Callable[[list[Part]], Fitted], parts: Mapping[int, Part], fold: Ints
) -> tuple[Fitted, list[Fitted]]:
    """A model of all the parts, which are keyed by example, and for each example one that has not seen its fold."""
    folds = [-1, *np.unique(fold).tolist()]
    groups = [[parts[i] for i in parts if fold[i] != held] or [*parts.values()] for held in folds]
    models = dict(zip(folds, in_threads(fit, groups), strict=True))
    return models[-1], [models[held] for held in fold.tolist()]


def in_threads(work: Callable[[Any], Fitted], jobs: Iterable[Any]) -> list[Fitted]:
    return Parallel(-1, prefer="threads")(map(delayed(work), jobs))
