"""Learning the kinds of chapter."""

from collections.abc import Sequence

import numpy as np

from segmenter.arrays import Ints
from segmenter.chapters.kinds import KIND_SIGNALS, KINDS, WORD_SCORES, KindModel
from segmenter.chapters.titles.phrase_titler import stretches_of
from segmenter.methods.rule_set import RuleSet
from segmenter.training.rules.boosting import Cases, boost
from segmenter.training.titles.examples import Example
from segmenter.training.titles.word_weights import fit_word_weights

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
    parts = [stretches_of(examples[index].talk, examples[index].levels[0].edges) for index in chosen]
    known = np.flatnonzero([label in KINDS for label in labels])
    targets = np.array([[labels[index] == kind for index in known] for kind in KINDS], np.float64)
    fitted = fit_word_weights(parts, fold[chosen], known, targets, words[:_WORDS], _PENALTY)
    signals = np.hstack([KIND_SIGNALS.measure(part, KIND_SIGNALS.signals).values for part in parts])[:, known]
    # The trees must see scores like those of meetings that the weights never met.
    table, rules = np.vstack((signals, fitted.held_out_scores)), {}
    for kind, target, start in zip(KINDS, targets, fitted.bias, strict=True):
        found, bias = boost(Cases(table, target, np.ones(len(known)), np.full(len(known), start)), _TREES, seed)
        rules[str(kind)] = RuleSet.of(found, [*KIND_SIGNALS.signals, *WORD_SCORES], start + bias)
    return KindModel(fitted.whole, rules), {part: KindModel(weights, rules) for part, weights in fitted.without.items()}


def _is_labelled(example: Example) -> bool:
    topics = example.levels[0].topics
    return len(topics) > 1 and any(topic and topic.kind in KINDS for topic in topics)
