"""Training the `rules` model. Each stage learns from the out-of-fold output of the stage before it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.special import expit

from segmenter.arrays import Floats
from segmenter.datasets.folds import assign_folds
from segmenter.decoding.peaks import Peaks
from segmenter.features.learned_cues import PLACE, SUBTOPIC, TOPIC, cue_items
from segmenter.features.recipe import Recipe
from segmenter.features.registry import BREAK_SIGNALS
from segmenter.features.table import Table
from segmenter.methods.rules.candidates import ALL_SIGNALS
from segmenter.methods.rules.method import Level, RulesMethod
from segmenter.training.progress import Progress
from segmenter.training.rules.boosting import Cases, learn_rules
from segmenter.training.rules.calibration import calibrate, choose_threshold
from segmenter.training.rules.cross_fitting import INNER_FOLDS, cross_fit, in_threads
from segmenter.training.rules.cue_learning import ZONINGS, learn_cues
from segmenter.training.rules.examples import Example, balanced_weights, prepare_examples, require_labels
from segmenter.training.rules.inputs import BREAK_ROWS, CUE_FEATURES, MIN_SECONDS, PEAK_ROWS, RECIPE, STAGES
from segmenter.training.rules.sampling import Sample, peak_cases, sample_breaks, sample_near_boundaries
from segmenter.training.rules.vocabulary import choose_vocabulary

__all__ = ["fit_rules", "prepare_examples"]

# The penalties suit about this many boundaries, so a smaller corpus is weighted up to it.
_USUAL_BOUNDARIES = 2000
# Hard negatives: a break whose cue score is this far above the mean has this much more chance of being sampled.
_HARD_SCORE, _HARD_CHANCE = 1.5, 0.15
_TREES = {"max_depth": 4, "num_leaves": 12, "extra_trees": True}
_BREAKS = _TREES | {"lambda_l2": 100, "min_sum_hessian_in_leaf": 20, "feature_fraction": 0.3}
_PEAKS = _TREES | {"lambda_l2": 30, "min_sum_hessian_in_leaf": 8, "feature_fraction": 0.4}
# LightGBM's settings for each level: those for breaks, and those for peaks.
_SETTINGS = {
    1: (_BREAKS | {"num_trees": 460, "learning_rate": 0.13}, _PEAKS | {"num_trees": 440, "learning_rate": 0.045}),
    2: (_BREAKS | {"num_trees": 50, "learning_rate": 0.13}, _PEAKS | {"num_trees": 100, "learning_rate": 0.08}),
}


class _Trainer:
    def __init__(self, examples: Sequence[Example], seed: int, progress: Progress) -> None:
        self.examples, self.seed, self.progress = examples, seed, progress
        self.random = np.random.default_rng(seed)
        self.fold = assign_folds(examples, INNER_FOLDS, seed)
        weight = balanced_weights(examples)
        self.weight = weight * max(1, _USUAL_BOUNDARIES / float(weight @ [len(e.labels[1].units) for e in examples]))
        self.priors = [np.full(len(e.meeting.times), STAGES.prior(e.meeting)) for e in examples]

    def learn_cues(self) -> tuple[Recipe, list[Table]]:
        """The recipe, and each example's cue features out of fold. Other views only repeat the same words."""
        self.progress("Learning cue phrases")
        vocabulary = choose_vocabulary(self.examples)
        originals = {i: example for i, example in enumerate(self.examples) if example.is_original}
        items = {i: cue_items(example.meeting.afresh(), vocabulary) for i, example in originals.items()}

        def everywhere(level: int) -> dict[int, Sample]:
            return {
                i: sample_breaks(e, level, self.weight[i], self.priors[i], self.random) for i, e in originals.items()
            }

        near = {i: sample_near_boundaries(e, self.weight[i], self.priors[i]) for i, e in originals.items()}
        sampled = {TOPIC: everywhere(1), SUBTOPIC: everywhere(2), PLACE: near}
        learned = {name: learn_cues(vocabulary, ZONINGS[name], sampled[name], items, self.fold) for name in sampled}

        def unseen_table(i: int) -> Table:
            recipe = replace(RECIPE, cues={question: unseen[i] for question, (_, unseen) in learned.items()})
            return BREAK_SIGNALS.measure(self.examples[i].meeting.afresh(recipe), CUE_FEATURES)

        recipe = replace(RECIPE, cues={question: cues for question, (cues, _) in learned.items()})
        return recipe, in_threads(unseen_table, range(len(self.examples)))

    def learn_level(
        self, level: int, tables: list[Table], starts: list[Floats], peak_rows: tuple[str, ...]
    ) -> tuple[Level, list[Floats]]:
        """The level, and each example's out-of-fold log-odds."""
        self.progress(f"Learning the rules for level {level}")
        examples, (for_breaks, for_peaks) = self.examples, _SETTINGS[level]
        labelled = {e.corpus for e in examples if len(e.labels[level].units) > len(e.labels[1].units)}
        usable = [i for i, example in enumerate(examples) if example.corpus in labelled or not labelled]

        def break_cases(i: int) -> Cases:
            is_hard = "cue_excess" in tables[i].names and tables[i]["cue_excess"] > _HARD_SCORE
            sample = sample_breaks(examples[i], level, self.weight[i], starts[i], self.random, _HARD_CHANCE * is_hard)
            return sample.cases(tables[i])

        fit = partial(learn_rules, tables[0].names, for_breaks, self.seed)
        break_rules, unseen = cross_fit(fit, {i: break_cases(i) for i in usable}, self.fold)
        self.progress(f"Rescoring the peaks of level {level}")

        def first_stage(i: int) -> tuple[Floats, Peaks, Cases]:
            total = starts[i] + unseen[i].total(tables[i])
            candidates = STAGES.candidates(examples[i].meeting.afresh(), expit(total))
            cases = peak_cases(examples[i], level, self.weight[i], candidates, tables[i], peak_rows)
            return total, candidates.peaks, cases

        found = dict(zip(usable, in_threads(first_stage, usable), strict=True))
        fit = partial(learn_rules, peak_rows, for_peaks, self.seed)
        peak_rules, unseen_peak_rules = cross_fit(fit, {i: cases for i, (*_, cases) in found.items()}, self.fold)
        scored = [
            (expit(total), peaks, expit(cases.start + unseen_peak_rules[i].total(Table(peak_rows, cases.table))))
            for i, (total, peaks, cases) in found.items()
        ]
        used = [examples[i] for i in usable]
        threshold = choose_threshold(used, scored, level)
        if level > 1 and not labelled:
            # With no subtopics to learn from, they are the topics that fell short.
            threshold /= 2
        fitted = Level(break_rules, peak_rules, threshold, *calibrate(used, scored, self.weight[usable], level))
        return fitted, [total for total, *_ in found.values()]


def fit_rules(
    examples: Sequence[Example], seed: int, progress: Progress, *, without: str | None = None, levels: int = 2
) -> RulesMethod:
    """`without` leaves out one family of features, to measure its worth."""
    require_labels(examples, 2)
    trainer = _Trainer(examples, seed, progress)
    recipe, tables = trainer.learn_cues()
    rows = tuple(name for name in BREAK_ROWS if ALL_SIGNALS.family(name) != without)
    peak_rows = tuple(name for name in PEAK_ROWS if ALL_SIGNALS.family(name) != without)
    for i, example in enumerate(examples):
        tables[i] = Table(rows, (example.table + tables[i]).rows(rows))
    topics, totals = trainer.learn_level(1, tables, trainer.priors, peak_rows)
    subtopics = [trainer.learn_level(2, tables, totals, peak_rows)[0]] if levels > 1 else []
    return RulesMethod(recipe, STAGES, [topics, *subtopics], MIN_SECONDS)
