"""Training the `rules` model. Each stage learns from the out-of-fold output of the stage before it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from joblib import Parallel, delayed
from scipy import sparse
from scipy.special import expit

from segmenter.arrays import Floats, Ints
from segmenter.datasets.folds import assign_folds
from segmenter.datasets.labelled import Labelled
from segmenter.decoding.peaks import Peaks
from segmenter.features.cue_weights import CueWeights
from segmenter.features.learned_cues import TOPIC, cue_items
from segmenter.features.meeting import Meeting
from segmenter.features.registry import BREAK_SIGNALS
from segmenter.features.table import Table
from segmenter.methods.rule_set import Condition, Rule, RuleSet
from segmenter.methods.rules.method import Level, RulesMethod
from segmenter.training.examples import Example, Progress, corpus_weights, prepare, require_labels
from segmenter.training.rules.boosting import Cases, boost
from segmenter.training.rules.calibration import calibrate
from segmenter.training.rules.cue_learning import choose_vocabulary, count_items, fit_cues
from segmenter.training.rules.inputs import (
    CUE_FEATURES,
    CUE_VIEWS,
    FEATURES,
    MIN_SECONDS,
    PEAK_FEATURES,
    RECIPE,
    STAGES,
    VIEW_WEIGHTS,
)
from segmenter.training.thresholds import choose_threshold
from segmenter.transcript.nearby import NEAR_SECONDS

Model = TypeVar("Model")

_INNER_FOLDS = 3
# The share of ordinary breaks that is kept, and weighted up to make up for the rest.
_SAMPLED = 0.25
# The penalties suit about this many boundaries, so a smaller corpus is weighted up to it.
_USUAL_BOUNDARIES = 2000
_BREAKS = {"learning_rate": 0.2, "lambda_l2": 350, "min_sum_hessian_in_leaf": 15, "feature_fraction": 0.15}
_BREAK_TREES = {1: 450, 2: 50}
_PEAKS = {
    "num_iterations": 200,
    "learning_rate": 0.04,
    "lambda_l2": 100,
    "min_sum_hessian_in_leaf": 20,
    "feature_fraction": 0.4,
    "extra_trees": True,
    "num_leaves": 6,
}
# Set by hand, as the public corpora hold no meeting this short: seconds, and the log-odds to add.
_SHORT_MEETING_RULES = ((240.0, -7.0), (360.0, -1.0))


def prepare_examples(meetings: Sequence[Labelled]) -> list[Example]:
    return prepare(meetings, VIEW_WEIGHTS, RECIPE, FEATURES)


@dataclass(frozen=True)
class _Sample:
    """The breaks of one example that are learned from."""

    breaks: Ints
    target: Floats
    weight: Floats


class _Trainer:
    def __init__(self, examples: Sequence[Example], seed: int, progress: Progress) -> None:
        self.examples, self.seed, self.progress = examples, seed, progress
        self.fold = assign_folds(examples, _INNER_FOLDS, seed)
        by_corpus = corpus_weights(examples)
        weight = np.array([VIEW_WEIGHTS[e.view] * by_corpus[e.corpus] for e in examples])
        self.sampling = _SAMPLED * weight
        boundaries = float(weight @ [len(example.labels[1].units) for example in examples])
        self.weight = weight * max(1, _USUAL_BOUNDARIES / boundaries)
        self.sampling *= self.weight / weight

    def cross_fit(self, fit: Callable[[list[int]], Model], usable: Collection[int]) -> tuple[Model, list[Model]]:
        """A model of all the usable examples, and for each example one that has not seen its series."""
        folds = [-1, *np.unique(self.fold).tolist()]
        groups = ([i for i in usable if self.fold[i] != fold] or list(usable) for fold in folds)
        models = dict(zip(folds, Parallel(-1, prefer="threads")(delayed(fit)(g) for g in groups), strict=True))
        return models[-1], [models[fold] for fold in self.fold.tolist()]

    def samples(self, level: int) -> list[_Sample]:
        random, samples = np.random.default_rng(self.seed), []
        for example, weight, rate in zip(self.examples, self.weight, self.sampling, strict=True):
            target = example.soft_labels(level)
            chance = np.minimum(rate + 10 * target, 1)
            kept = np.flatnonzero(random.random(len(target)) < chance)
            samples.append(_Sample(kept, target[kept], weight / chance[kept]))
        return samples

    def learn_cues(self) -> tuple[CueWeights, list[Table]]:
        self.progress("Learning cue phrases")
        vocabulary, samples = choose_vocabulary(self.examples), self.samples(1)
        meetings = [example.meeting for example in self.examples]
        items = [cue_items(meeting, vocabulary) for meeting in meetings]
        counts = {
            i: count_items(vocabulary, items[i], meetings[i].positions[samples[i].breaks])
            for i, example in enumerate(self.examples)
            if example.view in CUE_VIEWS
        }

        def fit(group: list[int]) -> CueWeights:
            return fit_cues(
                vocabulary,
                sparse.vstack([counts[i] for i in group], "csr"),
                np.concatenate([samples[i].target for i in group]),
                np.concatenate([samples[i].weight for i in group]),
                np.concatenate([np.full(len(samples[i].breaks), STAGES.prior(meetings[i])) for i in group]),
            )

        cues, unseen = self.cross_fit(fit, counts)
        return cues, [
            BREAK_SIGNALS.measure(Meeting(meeting.transcript, replace(RECIPE, cues={TOPIC: model})), CUE_FEATURES)
            for model, meeting in zip(unseen, meetings, strict=True)
        ]

    def learn_level(self, level: int, tables: list[Table], starts: list[Floats]) -> tuple[Level, list[Floats]]:
        """The level, and each example's out-of-fold log-odds."""
        self.progress(f"Learning the rules for level {level}")
        examples, samples = self.examples, self.samples(level)
        labelled = {e.corpus for e in examples if len(e.labels[level].units) > len(e.labels[1].units)}
        usable = [i for i, example in enumerate(examples) if example.corpus in labelled or not labelled]

        def fit_breaks(group: list[int]) -> RuleSet:
            parts = [(i, samples[i]) for i in group]
            cases = [Cases(tables[i].values[:, s.breaks], s.target, s.weight, starts[i][s.breaks]) for i, s in parts]
            settings = _BREAKS | {"num_iterations": _BREAK_TREES[level]}
            rules, bias = boost(Cases.join(cases), settings, self.seed)
            return RuleSet.of(rules, tables[0].names, bias)

        break_rules, unseen = self.cross_fit(fit_breaks, usable)
        self.progress(f"Judging the peaks of level {level}")

        def first_stage(i: int) -> tuple[Floats, Peaks, Cases]:
            meeting, total = examples[i].meeting, starts[i] + unseen[i].total(tables[i])
            contest = STAGES.contest(meeting, expit(total))
            peaks, table = contest.peaks, contest.table(PEAK_FEATURES, tables[i]).values
            meeting.memo.clear()
            weight = np.full(len(peaks.breaks), self.weight[i])
            return total, peaks, Cases(table, _hits(examples[i], peaks, level), weight, contest.log_odds)

        found = dict(zip(usable, Parallel(-1, prefer="threads")(map(delayed(first_stage), usable)), strict=True))
        names = (*PEAK_FEATURES, *tables[0].names)
        by_hand = _short_meeting_rules(examples, names)
        # The break table's rows come too, but they have had their say, so they must earn more to be used.
        contribution = [1.0] * len(PEAK_FEATURES) + [0.5] * len(tables[0].names)

        def fit_peaks(group: list[int]) -> RuleSet:
            cases = Cases.join([found[i][2] for i in group])
            rules, bias = boost(cases, _PEAKS | {"feature_contri": contribution}, self.seed)
            return RuleSet.of([*rules, *by_hand], names, bias)

        peak_rules, judges = self.cross_fit(fit_peaks, usable)
        judged = {
            i: expit(cases.start + judges[i].total(Table(names, cases.table))) for i, (_, _, cases) in found.items()
        }
        used = [examples[i] for i in usable]
        threshold = choose_threshold(used, [(found[i][1].breaks, judged[i]) for i in usable], level)
        scored = [(expit(found[i][0]), found[i][1], judged[i]) for i in usable]
        sharpness, calibration = calibrate(used, scored, self.weight[usable], level)
        if level > 1 and not labelled:
            # With no subtopics to learn from, they are the topics that fell short.
            threshold /= 2
        return Level(break_rules, peak_rules, threshold, sharpness, calibration), [found[i][0] for i in found]


def _hits(example: Example, peaks: Peaks, level: int) -> Floats:
    """One for each peak that is the nearest to a boundary, and near enough."""
    times, labelled = example.meeting.transcript.start[peaks.breaks + 1], example.labels[level].times
    target = np.zeros(len(times))
    if len(times):
        distance = np.abs(times - labelled[:, None])
        target[distance.argmin(axis=1)[distance.min(axis=1) <= NEAR_SECONDS]] = 1
    return target


def _short_meeting_rules(examples: Sequence[Example], names: Sequence[str]) -> list[Rule]:
    if "duration" not in names:
        return []
    row = names.index("duration")
    divided = (e for e in examples if e.view == "original" and len(e.labels[1].units))
    shortest = min(example.meeting.transcript.duration for example in divided)
    return [Rule((Condition(row, False, s),), weight) for s, weight in _SHORT_MEETING_RULES if s < shortest]


def fit_rules(
    examples: Sequence[Example], seed: int, progress: Progress, *, without: str | None = None, levels: int = 2
) -> RulesMethod:
    """`without` leaves out one family of features, to measure its worth."""
    require_labels(examples)
    trainer = _Trainer(examples, seed, progress)
    cues, cue_tables = trainer.learn_cues()
    names = tuple(name for name in (*FEATURES, *CUE_FEATURES) if BREAK_SIGNALS.family(name) != without)
    tables = [Table(names, (e.table + table).rows(names)) for e, table in zip(examples, cue_tables, strict=True)]
    starts = [np.full(len(example.meeting.times), STAGES.prior(example.meeting)) for example in examples]
    topics, totals = trainer.learn_level(1, tables, starts)
    subtopics = [trainer.learn_level(2, tables, totals)[0]] if levels > 1 else []
    return RulesMethod(replace(RECIPE, cues={TOPIC: cues}), STAGES, [topics, *subtopics], MIN_SECONDS)
