"""Learning the kinds of chapter."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from segmenter.arrays import Ints
from segmenter.chapters.kinds import KIND_SIGNALS, KINDS, WORD_SCORES, KindModel, Stretches
from segmenter.chapters.titles.titler import speech_of
from segmenter.methods.rule_set import RuleSet
from segmenter.training.rules.boosting import Cases, boost
from segmenter.training.titles.examples import Example
from segmenter.training.titles.logistic import fit_logistic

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


def fit_kinds(examples: Sequence[Example], fold: Ints, ordinary: Sequence[str], seed: int) -> KindModel | None:
    """None if too few chapters are labelled as anything but a topic."""
    chosen = [index for index, example in enumerate(examples) if _is_labelled(example)]
    labels = [topic.kind if topic else None for index in chosen for topic in examples[index].levels[0].topics]
    if sum(label in KINDS[1:] for label in labels) < _FEWEST_OTHERS:
        return None
    stretches = [Stretches(speech_of(examples[index].talk), examples[index].levels[0].edges) for index in chosen]
    spread = Counter(form for part in stretches for form in part.speech.tokens.forms)
    words = sorted(sorted(ordinary, key=lambda word: -spread[word])[:_WORDS])
    known = np.flatnonzero([label in KINDS for label in labels])
    bags = csr_array(vstack([_bags(part, words) for part in stretches]))[known]
    signals = np.hstack([KIND_SIGNALS.measure(part, KIND_SIGNALS.signals).values for part in stretches])[:, known]
    held = np.repeat(fold[chosen], [len(part) for part in stretches])[known]
    targets = np.array([[labels[index] == kind for index in known] for kind in KINDS], np.float64)
    starts = np.log((targets.sum(axis=1) + 1) / (len(known) - targets.sum(axis=1) + 1))

    def word_weights(rows: Ints) -> np.typing.NDArray[np.float32]:
        fitted = [fit_logistic(bags[rows], t[rows], start, _PENALTY) for t, start in zip(targets, starts, strict=True)]
        return np.array(fitted, np.float32)

    # The trees must see scores like those of meetings that the weights never met.
    scores = np.zeros((len(KINDS), len(known)), np.float32)
    for part in np.unique(held):
        scores[:, held == part] = (bags[np.flatnonzero(held == part)] @ word_weights(np.flatnonzero(held != part)).T).T
    table, rules = np.vstack((signals, scores)), {}
    for kind, target, start in zip(KINDS, targets, starts, strict=True):
        found, bias = boost(Cases(table, target, np.ones(len(known)), np.full(len(known), start)), _TREES, seed)
        rules[str(kind)] = RuleSet.of(found, [*KIND_SIGNALS.signals, *WORD_SCORES], start + bias)
    return KindModel(words, word_weights(np.arange(len(known))), rules)


def _is_labelled(example: Example) -> bool:
    topics = example.levels[0].topics
    return len(topics) > 1 and any(topic and topic.kind in KINDS for topic in topics)


def _bags(stretches: Stretches, words: Sequence[str]) -> csr_array:
    chapter, form, strength = stretches.bags
    place = stretches.speech.tokens.look_up({word: place for place, word in enumerate(words)}, -1)[form]
    kept = place >= 0
    return csr_array((strength[kept], (chapter[kept], place[kept])), (len(stretches), len(words)))
