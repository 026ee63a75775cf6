"""Learning which subjects a title holds, and which phrase makes the best title."""

from collections.abc import Iterator, Sequence

import numpy as np

from segmenter.arrays import Bools, Floats
from segmenter.chapters.titles.phrase_signals import PHRASE_SIGNALS
from segmenter.chapters.titles.phrases import Phrases
from segmenter.chapters.titles.subjects import SUBJECT_SIGNALS, Subjects
from segmenter.chapters.titles.titler import find_phrases, is_promising
from segmenter.features.table import Table
from segmenter.methods.rule_set import RuleSet
from segmenter.training.rules.boosting import Cases, learn_rules
from segmenter.training.titles.examples import Example, Level, Target
from segmenter.training.titles.glossary_learning import in_title

# The other signals cost time and add nothing. Only older titlers read them.
_SUBJECT_ROWS = """
    promise_share promise_rank announced_rank promise order first announced reach spread best_neighbour best_lift
    first_neighbours early salience in_meeting title_lift best_cue vague alone pair_uses share first_share neighbours
    letters surplus by_opener late first_cue rate modifier chapter_size count noun
""".split()
_TREES = {"learning_rate": 0.1, "max_depth": 5, "num_leaves": 16, "lambda_l2": 20.0, "feature_fraction": 0.3}
_SUBJECT_TREES = _TREES | {"num_iterations": 90, "max_bin": 63}
_PHRASE_TREES = _TREES | {"num_iterations": 55}
# Most cases have a target of zero. This share of those is kept, and weighted up.
_SAMPLED = 0.5
# A phrase that the labeller did not write as a whole keeps this share of its overlap, and less with stray words.
_BROKEN = 0.4


def fit_rankers(examples: Sequence[Example], traits: Sequence[Table], seed: int) -> tuple[RuleSet, RuleSet]:
    """Each example's `traits` come from a glossary that was made without it."""
    chance = np.random.default_rng(seed)

    def chapters() -> Iterator[tuple[Subjects, Level, float]]:
        for example, of_forms in zip(examples, traits, strict=True):
            for level in example.levels:
                if level.targets:
                    yield Subjects(example.talk, of_forms, level.edges), level, example.weight

    def sample(table: Table, taught: Bools, target: Floats, weight: float) -> Cases:
        kept = np.flatnonzero(taught & ((target > 0) | (chance.random(len(target)) < _SAMPLED)))
        weights = np.where(target[kept], weight, weight / _SAMPLED)
        return Cases(table.values[:, kept], target[kept], weights, np.zeros(len(kept)))

    parts = []
    for subjects, level, weight in chapters():
        taught, wanted = in_title(subjects, level)
        table = SUBJECT_SIGNALS.measure(subjects, _SUBJECT_ROWS)
        parts.append(sample(table, taught & is_promising(subjects), wanted.astype(np.float64), weight))
    subject_rules = _fit(parts, _SUBJECT_ROWS, _SUBJECT_TREES, seed)
    parts = []
    for subjects, level, weight in chapters():
        phrases = find_phrases(subjects, subject_rules)
        table = PHRASE_SIGNALS.measure(phrases, PHRASE_SIGNALS.signals)
        parts.append(sample(table, np.isin(phrases.chapter, list(level.targets)), _worth(phrases, level), weight))
    return subject_rules, _fit(parts, list(PHRASE_SIGNALS.signals), _PHRASE_TREES, seed)


def _fit(parts: list[Cases], names: Sequence[str], settings: dict[str, float], seed: int) -> RuleSet:
    cases = Cases.join(parts)
    mean = ((cases.target * cases.weight).sum() + 1) / (cases.weight.sum() + 2)
    return learn_rules(names, settings, seed, [cases], float(np.log(mean / (1 - mean))))


def _worth(phrases: Phrases, level: Level) -> Floats:
    worth, stems = np.zeros(len(phrases)), phrases.talk.stem
    for chapter, target in level.targets.items():
        wanted = list({*target.stems} - {-1})
        here = np.flatnonzero(phrases.chapter == chapter)
        shared = (np.isin(stems[phrases.tokens[:, here]], wanted) & phrases.counted[:, here]).sum(axis=0)
        worth[here] = _BROKEN * np.minimum(2 * shared / (phrases.size[here] + len(wanted)), 1)
        worth[here] *= np.sqrt(shared / phrases.size[here])
        for phrase in here[shared == phrases.size[here]].tolist():
            if _is_whole(stems[phrases.start[phrase] : phrases.head[phrase] + 1].tolist(), target):
                worth[phrase] /= _BROKEN
    return worth


def _is_whole(stems: list[int], target: Target) -> bool:
    """Whether the title has these stems in a row. One word is no phrase."""
    return len(stems) > 1 and any(
        target.stems[first : first + len(stems)] == stems for first in range(len(target.stems))
    )
