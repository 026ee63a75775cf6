"""Learning scores over the words of chapters."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from segmenter.arrays import Floats, Ints, Matrix, logit
from segmenter.chapters.kinds import Stretches, WordWeights
from segmenter.training.titles.logistic import fit_logistic


class Fitted(NamedTuple):
    whole: WordWeights
    # Weights that were learned without each fold, and each chapter's scores by those of its own.
    without: dict[int, WordWeights]
    held_out_scores: Matrix
    # The log-odds that the scores add to.
    bias: Floats


def fit_word_weights(
    parts: Sequence[Stretches], fold: Ints, known: Ints, targets: Floats, words: Sequence[str], penalty: float
) -> Fitted:
    """`fold` has an entry for each part. Of all their chapters, those at `known` have a column in `targets`."""
    vocabulary = WordWeights(words, np.zeros((0, len(words)), np.float32))

    def bags_of(part: Stretches) -> csr_array:
        chapter, place, strength = vocabulary.bags(part)
        return csr_array((strength, (chapter, place)), (len(part), len(words)))

    bags, held = csr_array(vstack([*map(bags_of, parts)]))[known], np.repeat(fold, [*map(len, parts)])[known]
    bias = logit((targets.sum(axis=1) + 1) / (len(known) + 2)).round(4)

    def fit(rows: Ints) -> WordWeights:
        return WordWeights(words, fit_logistic(bags[rows], targets.T[rows], bias, penalty).T.astype(np.float32))

    without = {part: fit(np.flatnonzero(held != part)) for part in np.unique(held).tolist()}
    scores = np.zeros(targets.shape, np.float32)
    for part, weights in without.items():
        scores[:, held == part] = (bags[np.flatnonzero(held == part)] @ weights.weights.T).T
    return Fitted(fit(np.arange(len(known))), without, scores, bias)
