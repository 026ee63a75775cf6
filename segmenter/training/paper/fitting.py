"""Training as in the paper: cue words by χ², the best window for each feature, then C4.5 and C4.5rules."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from segmenter.arrays import Bools, Matrix, grouped, ratio
from segmenter.datasets.labelled import Labelled
from segmenter.decoding.peaks import Spacing
from segmenter.errors import InputError
from segmenter.features.table import Table
from segmenter.methods.paper import PaperMethod, Votes, Voting
from segmenter.methods.rule_set import Condition, Rule, RuleSet
from segmenter.metrics import summarise
from segmenter.training.paper.c45 import grow_tree
from segmenter.training.paper.c45_rules import covered_by, induce_rules, pessimistic_error
from segmenter.training.paper.cue_words import learn_recipe
from segmenter.training.paper.measuring import PAPER_SIGNALS, PaperExample, example_of, in_every_window
from segmenter.training.progress import Progress

# One tree is grown for each of these ratios of negative to positive cases. A higher ratio gives stricter rules,
# so the number of rules that hold is a graded score.
NEGATIVES = (2, 6, 18, 54)

# The smallest leaf, as a share of the positive cases. It keeps the list of rules short.
_LEAST_LEAF = 0.05
_MIN_SECONDS = 20.0
_VOTING = Voting(seconds=30.0, least=0.0, own_weight=0.25, every_rule=True, damping_power=0.5, damping_floor=0.25)
_SPACING = Spacing(apart=60.0, margin=_MIN_SECONDS, least=0.005)
# Only thresholds that find about the labelled number of boundaries are tried. That number carries over to new
# meetings better than accuracy does, and Pk alone would favour finding none.
_COUNT_RATIOS = np.linspace(0.8, 1.2, 9)
_LEAST_THRESHOLD = 1e-3


def prepare_examples(meetings: Sequence[Labelled]) -> list[PaperExample]:
    return [example_of(meeting) for meeting in meetings if len(meeting.transcript) > 1]


def best_window(table: Table, labels: Bools) -> tuple[str, bool]:
    """The row that is most correlated with the labels, and whether it is higher at boundaries.

    Square roots keep one long silence from deciding.

    >>> best_window(Table(("a", "b"), np.array([[1, 4, 0], [0, 9, 9]], np.float32)), np.array([True, False, False]))
    ('b', False)
    """
    roots = np.sqrt(table.values.clip(0), dtype=np.float64)
    # Rounded, so that the order of a sum cannot choose between equal windows.
    lift = ratio(roots[:, labels].mean(axis=1) - roots.mean(axis=1), roots.std(axis=1).round(9)).round(6)
    best = int(np.abs(lift).argmax())
    return table.names[best], bool(lift[best] > 0)


def pooled_rules(table: Matrix, labels: Bools, rising: Bools, negatives: Sequence[int], seed: int) -> list[Rule]:
    """The rules of all the trees, most confident first, and then the default. Confidence is over all the cases."""
    random, positives = np.random.default_rng(seed), int(labels.sum())
    pool: set[tuple[Condition, ...]] = set()
    for count in negatives:
        drawn = labels | (random.random(len(labels)) * (len(labels) - positives) < count * positives)
        paths = grow_tree(table[:, drawn], labels[drawn], max(2, _LEAST_LEAF * positives))
        pool |= {rule.conditions for rule in induce_rules(paths, table[:, drawn], labels[drawn], rising)}
    rules, rest = [], np.ones(len(labels), bool)
    for conditions in sorted(pool):
        covered = covered_by(conditions, table)
        error = float(pessimistic_error((~labels[covered]).sum(), covered.sum()))
        rules.append(Rule(conditions, min(1 - error, 0.999)))
        rest &= ~covered
    return [*sorted(rules, key=lambda rule: -rule.weight), Rule((), (labels[rest].sum() + 1) / (rest.sum() + 2))]


def best_threshold(examples: Sequence[PaperExample], votes: Sequence[Votes]) -> float:
    """Maximises F1 / 2 − Pk, summed over corpora. Each threshold tried is midway between two peaks' supports."""
    supports = np.append(-np.sort(-np.concatenate([each.support[each.peaks] for each in votes])), [0.0, 0.0])
    labelled = sum(len(example.reference.units) for example in examples)
    counts = np.round(_COUNT_RATIOS * labelled).astype(np.int64).clip(1, len(supports) - 1)
    thresholds = np.maximum((supports[counts - 1] + supports[counts]) / 2, _LEAST_THRESHOLD).round(6)

    def objective(threshold: float) -> float:
        corpora = grouped(
            (example.corpus, example.reference.tally(each.peaks[each.support[each.peaks] >= threshold] + 1))
            for example, each in zip(examples, votes, strict=True)
        )
        return sum(50 * summary.f1 - summary.pk for summary in map(summarise, corpora.values()))

    return float(max(thresholds.tolist(), key=objective))


def fit_paper(
    examples: Sequence[PaperExample],
    seed: int,
    progress: Progress,
    signals: Sequence[str] = PAPER_SIGNALS,
    negatives: Sequence[int] = NEGATIVES,
) -> PaperMethod:
    if sum(example.is_boundary.any() for example in examples) < 2:
        raise InputError("bad_corpus", "Training needs at least two meetings that have two or more topics.")
    # Silence and overlap cannot be learned from meetings with no times.
    timed = [example for example in examples if example.meeting.transcript.timed]
    if 2 * len(timed) > len(examples) and any(example.is_boundary.any() for example in timed):
        examples = timed

    progress("Choosing cue words and windows")
    recipe = learn_recipe(examples)
    tables = [example.candidates(recipe) for example in examples]
    is_case = np.concatenate([example.is_positive | example.is_negative for example in examples])
    labels = np.concatenate([example.is_positive for example in examples])[is_case]

    def cases(names: Sequence[str]) -> Table:
        return Table(tuple(names), np.hstack([table.rows(names) for table in tables])[:, is_case])

    rows, rising = zip(*(best_window(cases(in_every_window([signal])), labels) for signal in signals), strict=True)

    progress("Growing trees and pruning their rules")
    rules = RuleSet.of(pooled_rules(cases(rows).values, labels, np.array(rising), negatives, seed), rows)
    odds_factor = _odds(np.concatenate([example.is_boundary for example in examples])) / _odds(labels)
    method = PaperMethod(recipe, rules, _VOTING, _SPACING, odds_factor, 0.0, 0.5, _MIN_SECONDS)

    progress("Choosing the threshold")
    votes = [method.votes(example.meeting, table) for example, table in zip(examples, tables, strict=True)]
    return replace(method, even_support=best_threshold(examples, votes))


def _odds(labels: Bools) -> float:
    return float(labels.sum() / max((~labels).sum(), 1))
