"""Learning the kinds of chapter."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from segmenter.arrays import Ints, logit
from segmenter.chapters.kinds import KIND_SIGNALS, KINDS, WORD_SCORES, KindModel, Stretches, WordWeights
from segmenter.training.logistic import fit_logistic
from segmenter.training.rules.boosting import Cases, learn_rules
from segmenter.training.titles.examples import Example

_FEWEST_OTHERS = 100
_WORDS = 1500
_PENALTY = 0.1
_TREES = {
    "num_iterations": 80,
    "learning_rate": 0.07,
    "min_data_in_leaf": 15,
    "lambda_l2": 3.0,
    "feature_fraction": 0.6,
    "max_bin": 63,
}


def fit_kinds(
    examples: Sequence[Example], fold: Ints, words: Sequence[str], seed: int
) -> tuple[KindModel, dict[int, KindModel]] | None:
    """A model, and one whose words were learned without each fold. None if too few chapters are not topics."""
    chosen = [index for index, example in enumerate(examples) if _is_labelled(example)]
    labels = [topic.kind if topic else None for index in chosen for topic in examples[index].levels[0].topics]
    if sum(label in KINDS[1:] for label in labels) < _FEWEST_OTHERS:
        return None
    parts = [examples[index].talk.stretches(examples[index].levels[0].edges) for index in chosen]
    known = np.flatnonzero([label in KINDS for label in labels])
    targets = np.array([[labels[index] == kind for index in known] for kind in KINDS], np.float64)
    words, bias = words[:_WORDS], logit((targets.sum(axis=1) + 1) / (len(known) + 2)).round(4)
    bags = csr_array(vstack([_bags(part, words) for part in parts]))[known]
    held = np.repeat(fold[chosen], [*map(len, parts)])[known]

    def word_weights(rows: Ints) -> WordWeights:
        return WordWeights(words, fit_logistic(bags[rows], targets.T[rows], bias, _PENALTY).T.astype(np.float32))

    # The trees learn from out-of-fold word scores, which are like those of new meetings.
    without = {part: word_weights(np.flatnonzero(held != part)) for part in np.unique(held).tolist()}
    scores = np.zeros(targets.shape, np.float32)
    for part, weights in without.items():
        scores[:, held == part] = (bags[np.flatnonzero(held == part)] @ weights.weights.T).T
    signals = np.hstack([KIND_SIGNALS.measure(part, KIND_SIGNALS.signals).values for part in parts])[:, known]
    table, rules = np.vstack((signals, scores)), {}
    for kind, target, start in zip(KINDS, targets, bias, strict=True):
        cases = Cases(table, target, np.ones(len(known)), np.zeros(len(known)))
        rules[str(kind)] = learn_rules([*KIND_SIGNALS.signals, *WORD_SCORES], _TREES, seed, [cases], start)
    whole = KindModel(word_weights(np.arange(len(known))), rules)
    return whole, {part: KindModel(weights, rules) for part, weights in without.items()}


def _bags(part: Stretches, words: Sequence[str]) -> csr_array:
    """A row for each chapter and a column for each word."""
    chapter, place, strength = WordWeights(words, np.zeros((0, len(words)), np.float32)).bags(part)
    return csr_array((strength, (chapter, place)), (len(part), len(words)))


def _is_labelled(example: Example) -> bool:
    topics = example.levels[0].topics
    return len(topics) > 1 and any(topic and topic.kind in KINDS for topic in topics)
