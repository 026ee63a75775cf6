"""Adapting a trained `rules` model to a few meetings. It keeps all that it knew, and gains corrections."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from segmenter.arrays import Floats, number
from segmenter.datasets.labelled import Labelled
from segmenter.features.cue_weights import CueWeights
from segmenter.features.learned_cues import TOPIC, cue_items
from segmenter.features.recipe import Recipe
from segmenter.features.registry import BREAK_SIGNALS
from segmenter.features.table import Table
from segmenter.methods.rule_set import Condition, Rule, RuleSet
from segmenter.methods.rules.method import RulesMethod
from segmenter.training.progress import Progress
from segmenter.training.rules.boosting import Cases, learn_rules
from segmenter.training.rules.cross_fitting import INNER_FOLDS, cross_fit
from segmenter.training.rules.cue_learning import ZONINGS, Zoning, learn_cues
from segmenter.training.rules.examples import Example, prepare_examples, require_labels
from segmenter.training.rules.sampling import peak_cases, sample_breaks

# The penalties are not scaled to the data, so a few meetings move the model little and many move it more.
# Weaker penalties, above all for the cues, gain little and lose accuracy on other kinds of meeting.
_CUE_PENALTY = 25
_TREES = {"extra_trees": True, "feature_fraction": 0.5, "lambda_l2": 20, "min_sum_hessian_in_leaf": 3}
_BREAKS = _TREES | {"num_iterations": 100, "learning_rate": 0.1, "min_data_in_leaf": 10}
_PEAKS = _BREAKS | {"num_iterations": 60, "learning_rate": 0.05}
_VIEWS = 3
# Hard negatives: a break is sampled with this many times the probability that the base model gives it.
_HARD_FACTOR = 9

# The shift towards more chapters or fewer applies in full to meetings that resemble the new ones in these features.
# For any other meeting it is limited to this many log-odds.
_STYLE = ("change_rate", "content_rate", "overlap_rate", "speaker_count:both:8")
_SHIFT_ELSEWHERE = 0.15
_SHIFT_PENALTY = 1.0


class _Adapter:
    """As in training, each stage is corrected from the out-of-fold output of the one before."""

    def __init__(self, base: RulesMethod, examples: Sequence[Example], seed: int) -> None:
        self.base, self.topics, self.examples, self.seed = base, base.levels[0], examples, seed
        self.random = np.random.default_rng(seed)
        # By meeting, since a user's few meetings are often of one series.
        self.fold = number((example.corpus, example.id) for example in examples)[0] % INNER_FOLDS
        self.originals = [i for i, example in enumerate(examples) if example.is_original]

    def _log_odds(self, example: Example, table: Table) -> Floats:
        return self.topics.break_rules.total(table) + self.base.stages.prior(example.meeting)

    def correct_cues(self) -> tuple[Recipe, list[Table]]:
        """The recipe, and each example's features out of fold."""
        recipe, samples, items = self.base.recipe, {}, {}
        cues = recipe.cues[TOPIC]
        vocabulary, zoning = cues.vocabulary, Zoning(cues.edges.tolist(), ZONINGS[TOPIC].damping, _CUE_PENALTY)
        for i in self.originals:
            example = self.examples[i]
            # With so few meetings, every break can be kept.
            start = self._log_odds(example, example.table)
            samples[i] = sample_breaks(example, 1, example.weight, start, self.random, np.inf)
            items[i] = cue_items(example.meeting.afresh(), vocabulary)

        def corrected(by: CueWeights) -> Recipe:
            return replace(recipe, cues={**recipe.cues, TOPIC: replace(cues, weights=cues.weights + by.weights)})

        learned, unseen = learn_cues(vocabulary, zoning, samples, items, self.fold)
        return corrected(learned), [*map(_with_cues, self.examples, map(corrected, unseen))]

    def correct_breaks(self, tables: list[Table]) -> tuple[RuleSet, list[Floats]]:
        """The further rules, and each example's log-odds out of fold."""
        starts = [*map(self._log_odds, self.examples, tables)]
        cases = [
            sample_breaks(e, 1, e.weight, start, self.random, _HARD_FACTOR * expit(start) / e.weight).cases(table)
            for e, start, table in zip(self.examples, starts, tables, strict=True)
        ]
        fit = partial(_corrections, tables[0].names, _BREAKS, self.seed)
        rules, unseen = cross_fit(fit, dict(enumerate(cases)), self.fold)
        return rules, [start + its.total(table) for start, its, table in zip(starts, unseen, tables, strict=True)]

    def correct_peaks(self, tables: list[Table], totals: list[Floats]) -> RuleSet:
        rows, peaks = tuple(self.topics.peak_rules.rows or _STYLE), []
        for example, table, total in zip(self.examples, tables, totals, strict=True):
            candidates = self.base.stages.candidates(example.meeting.afresh(), expit(total))
            cases = peak_cases(example, 1, example.weight, candidates, table, rows)
            peaks.append(cases._replace(start=cases.start + self.topics.peak_rules.total(Table(rows, cases.table))))
        shift = _shift(Cases.join([peaks[i] for i in self.originals]), _SHIFT_PENALTY)
        originals = [self.examples[i] for i in self.originals]
        return _corrections(rows, _PEAKS, self.seed, peaks) + _where_alike(originals, shift)


def adapt_rules(base: RulesMethod, meetings: Sequence[Labelled], seed: int, progress: Progress) -> RulesMethod:
    """Level 1 is corrected. Subtopics change with it, since their rules add to those of level 1.

    Cues and rules learn only where boundaries lie. One shift corrects their number, so that it is not corrected twice.
    """
    progress(f"Measuring {len(meetings)} meetings")
    examples = prepare_examples(meetings, base.recipe, sorted({*base.break_rows, *_STYLE}), _VIEWS)
    require_labels(examples, 1)
    progress("Correcting the cues and the rules")
    adapter, topics = _Adapter(base, examples, seed), base.levels[0]
    recipe, tables = adapter.correct_cues()
    break_rules, totals = adapter.correct_breaks(tables)
    peak_rules = adapter.correct_peaks(tables, totals)
    topics = replace(topics, break_rules=topics.break_rules + break_rules, peak_rules=topics.peak_rules + peak_rules)
    return replace(base, recipe=recipe, levels=[topics, *base.levels[1:]])


def _with_cues(example: Example, recipe: Recipe) -> Table:
    """The example's table under a recipe that differs only in its cues, which no other family reads."""
    names = example.table.names
    cued = [row for row, name in enumerate(names) if BREAK_SIGNALS.family(name) == "cues"]
    values = example.table.values.copy()
    values[cued] = BREAK_SIGNALS.measure(example.meeting.afresh(recipe), [names[row] for row in cued]).values
    return Table(names, values)


def _shift(cases: Cases, penalty: float) -> float:
    """The log-odds that, added to every case, bring the expected count to the labelled one."""

    def slope(shift: float) -> float:
        return float((cases.weight * (expit(cases.start + shift) - cases.target)).sum()) + penalty * shift

    reach = 1 + cases.weight.sum() / penalty
    return float(brentq(slope, -reach, reach))


def _corrections(names: Sequence[str], settings: Mapping[str, Any], seed: int, parts: list[Cases]) -> RuleSet:
    """Rules that say where boundaries lie, and leave their number alone."""
    cases = Cases.join(parts)
    return learn_rules(names, settings, seed, [cases._replace(start=cases.start + _shift(cases, 0.1))])


def _where_alike(examples: Sequence[Example], shift: float) -> RuleSet:
    """One rule, which holds in meetings whose style is in the examples' range, generously widened."""
    styles = np.array([example.table.rows(_STYLE)[:, 0] for example in examples])
    low, high = styles.min(axis=0), styles.max(axis=0)
    slack = (high - low) / 2 + high / 2 / len(examples) + 0.01
    bounds = {True: low - slack, False: high + slack}
    box = [Condition(row, above, float(edge)) for above, edges in bounds.items() for row, edge in enumerate(edges)]
    elsewhere = round(float(np.clip(shift, -_SHIFT_ELSEWHERE, _SHIFT_ELSEWHERE)), 4)
    return RuleSet.of([Rule(tuple(box), shift - elsewhere)], _STYLE, elsewhere)
