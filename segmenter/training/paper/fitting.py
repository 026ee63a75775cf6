"""Training as in the paper: cue words by χ², the best window for each feature, then C4.5 and C4.5rules."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import get_args

import numpy as np

from segmenter.datasets.folds import assign_folds
from segmenter.datasets.labelled import Labelled
from segmenter.decoding.peaks import Spacing
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.features.registry import BREAK_SIGNALS, Feature, Side
from segmenter.features.table import Table
from segmenter.methods.paper import PaperMethod, Voting
from segmenter.methods.rule_set import Rule, RuleSet
from segmenter.training.examples import Example, Progress, prepare, require_labels
from segmenter.training.paper.c45 import best_split, grow_tree
from segmenter.training.paper.c45_rules import induce_rules
from segmenter.training.thresholds import choose_threshold
from segmenter.transcript.nearby import NEAR_SECONDS

PAPER_SIGNALS = ("cue_openers", "gaps", "overlap", "activity_change", "lowest_cohesion", "lcseg_probability")
_WINDOWS = [(side, size) for side in get_args(Side) for size in (5, 10, 15, 20, 30, 45, 60)]
CANDIDATES = [Feature(signal, *window).name for signal in PAPER_SIGNALS for window in _WINDOWS]

# χ² with one degree of freedom, at p = 0.01.
_SIGNIFICANT = 6.635
_CUE_SECONDS = 5.0
# The paper keeps only words that the literature on discourse markers knows.
_KNOWN_MARKERS = frozenset(
    """
    actually alright also although and anyway basically because but essentially except finally first further
    generally however incidentally indeed like look moreover next no now oh ok okay or otherwise right say
    second see similarly since so then therefore well yes
    """.split()
)
# Boundaries are one break in a hundred, and a tree grown on all of them learns to say no.
_NEGATIVES_PER_BOUNDARY = 6
_INNER_FOLDS = 5
_MIN_SECONDS = 20.0
_VOTING = Voting(seconds=15.0, least=0.5, own_weight=0.05)
_SPACING = Spacing(apart=60.0, margin=_MIN_SECONDS, least=0.05)


def prepare_examples(meetings: Sequence[Labelled]) -> list[Example]:
    return prepare(meetings, ["original"], Recipe(), CANDIDATES[len(_WINDOWS) :])


def chi_squared(near: int, far: int, all_near: int, all_far: int) -> float:
    """For a word that opens `near` of `all_near` turns near boundaries, and `far` of `all_far` others.

    >>> chi_squared(10, 10, 20, 80)
    14.0625
    """
    total, uses = all_near + all_far, near + far
    spread = all_near * all_far * uses * (total - uses)
    return total * (near * all_far - far * all_near) ** 2 / spread if spread else 0.0


def significant_openers(examples: Sequence[Example]) -> dict[str, float]:
    """The words that open turns significantly more often near boundaries, with their χ², highest first."""
    near: Counter[str] = Counter()
    far: Counter[str] = Counter()
    for example in examples:
        meeting, tokens = example.meeting, example.meeting.transcript.tokens
        spoken, close = meeting.sizes[1:] > 0, example.distance(1) <= _CUE_SECONDS
        for counts, chosen in ((near, close), (far, ~close)):
            counts.update(tokens.forms[form] for form in tokens.form[meeting.positions[spoken & chosen]].tolist())
    all_near, all_far = near.total(), far.total()
    favoured = (word for word in near if near[word] * all_far > far[word] * all_near)
    scores = sorted((-chi_squared(near[word], far[word], all_near, all_far), word) for word in favoured)
    return {word: -score for score, word in scores if -score >= _SIGNIFICANT}


def _candidate_table(example: Example, recipe: Recipe) -> Table:
    cues = BREAK_SIGNALS.measure(Meeting(example.meeting.transcript, recipe), CANDIDATES[: len(_WINDOWS)])
    return cues + example.table


def _induce(examples: Sequence[Example], signals: Collection[str], seed: int) -> PaperMethod:
    recipe = Recipe(cue_words=[word for word in significant_openers(examples) if word in _KNOWN_MARKERS])
    labels = np.concatenate([example.hard_labels(1) for example in examples])
    # A break close to a boundary looks like one, and is no fair counter-example.
    clear = np.concatenate([example.distance(1) > NEAR_SECONDS for example in examples])
    sampling = min(1.0, _NEGATIVES_PER_BOUNDARY * max(labels.sum(), 1) / max(clear.sum(), 1))
    kept = labels | (clear & (np.random.default_rng(seed).random(len(labels)) < sampling))
    table, labels = np.hstack([_candidate_table(e, recipe).values for e in examples])[:, kept], labels[kept]
    gains = np.array([split.gain if (split := best_split(row, labels)) else 0 for row in table])
    best = gains.reshape(len(PAPER_SIGNALS), -1).argmax(axis=1)
    rows = [index * len(_WINDOWS) + int(best[index]) for index, name in enumerate(PAPER_SIGNALS) if name in signals]
    induced = induce_rules(grow_tree(table[rows], labels), table[rows], labels)
    weighted = (
        Rule(r.conditions, np.clip(r.confidence if r.label else 1 - r.confidence, 1e-3, 0.999)) for r in induced
    )
    rules = RuleSet.of(weighted, [CANDIDATES[row] for row in rows])
    return PaperMethod(recipe, rules, _VOTING, _SPACING, float(sampling), 0.5, _MIN_SECONDS)


def fit_paper(
    examples: Sequence[Example], seed: int, progress: Progress, signals: Collection[str] = PAPER_SIGNALS
) -> PaperMethod:
    require_labels(examples)
    # Silence and overlap cannot be learned from meetings with no times.
    timed = [example for example in examples if example.meeting.transcript.timed]
    examples = timed if 2 * len(timed) > len(examples) else examples
    fold = assign_folds(examples, _INNER_FOLDS, seed)
    peaks = {}
    for held in np.unique(fold).tolist():
        progress(f"Choosing the threshold, fold {held + 1}")
        model = _induce([e for e, f in zip(examples, fold, strict=True) if f != held] or examples, signals, seed)
        for index in np.flatnonzero(fold == held).tolist():
            scores = model.score_table(examples[index].meeting, _candidate_table(examples[index], model.recipe))
            peaks[index] = np.flatnonzero(scores.is_peak), scores.confidence[scores.is_peak]
    progress("Growing the tree and pruning its rules")
    threshold = choose_threshold(examples, [peaks[index] for index in range(len(examples))])
    return replace(_induce(examples, signals, seed), threshold=threshold)
