"""Adapting a trained `rules` model to a few meetings. It keeps all that it knew, and gains small corrections."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.optimize import brentq
from scipy.special import expit

from segmenter.datasets.labelled import Labelled
from segmenter.features.cue_weights import CueWeights
from segmenter.features.learned_cues import TOPIC, cue_items
from segmenter.features.table import Table
from segmenter.methods.rule_set import Condition, Rule, RuleSet
from segmenter.methods.rules.method import RulesMethod
from segmenter.training.progress import Progress
from segmenter.training.rules.boosting import Cases, learn_rules
from segmenter.training.rules.cue_learning import WIDE, Zoning, count_items, fit_cues
from segmenter.training.rules.examples import Example, prepare_examples, require_labels
from segmenter.training.rules.sampling import Sample, peak_cases, sample_breaks

_CUES = WIDE._replace(penalty=25)
# The penalties are not scaled to the data, so a few meetings move the model little and many move it more.
_BREAKS = {"num_iterations": 60, "learning_rate": 0.1, "lambda_l2": 100, "min_sum_hessian_in_leaf": 3, "max_depth": 2}
_PEAKS = {"num_iterations": 40, "learning_rate": 0.05, "lambda_l2": 60, "min_sum_hessian_in_leaf": 3, "max_depth": 2}
_TREES = {"extra_trees": True, "feature_fraction": 0.5, "min_data_in_leaf": 10}

# A liking for more chapters or fewer applies in full to meetings that resemble the new ones in these features,
# and up to this many log-odds to any other.
_STYLE = ("change_rate", "content_rate", "overlap_rate", "speaker_count:both:8")
_SHIFT_ELSEWHERE = 0.15
_SHIFT_PENALTY = 3.0


def adapt_rules(base: RulesMethod, meetings: Sequence[Labelled], seed: int, progress: Progress) -> RulesMethod:
    """Level 1 is corrected. Subtopics follow, since their rules add to its.

    Cues and rules learn where boundaries lie. How many there are is learned once, apart, or each would correct it.
    """
    progress(f"Measuring {len(meetings)} meetings")
    rows, topics = sorted({*base.break_rows, *_STYLE}), base.levels[0]
    examples = prepare_examples(meetings, base.recipe, rows)
    require_labels(examples, 1)
    progress("Correcting the rules and the cues")
    random, peak_rows = np.random.default_rng(seed), tuple(topics.peak_rules.rows or _STYLE)
    samples, peaks = [], []
    for example in examples:
        total = topics.break_rules.total(example.table) + base.stages.prior(example.meeting)
        # With so few meetings, every break can be kept.
        samples.append(sample_breaks(example, 1, example.weight, total, random, np.inf))
        contest = base.stages.contest(example.meeting.afresh(), expit(total))
        cases = peak_cases(example, 1, example.weight, contest, example.table, peak_rows)
        peaks.append(cases._replace(start=cases.start + topics.peak_rules.total(Table(peak_rows, cases.table))))
    of_breaks = Cases.join([sample.cases(e.table) for e, sample in zip(examples, samples, strict=True)])
    of_peaks = Cases.join(peaks)
    originals = [index for index, example in enumerate(examples) if example.is_original]
    shift = _shift(Cases.join([peaks[index] for index in originals]), _SHIFT_PENALTY)
    topics = replace(
        topics,
        break_rules=topics.break_rules + learn_rules(_centred(of_breaks), rows, _TREES | _BREAKS, seed),
        peak_rules=topics.peak_rules
        + learn_rules(_centred(of_peaks), peak_rows, _TREES | _PEAKS, seed)
        + _where_alike([examples[index] for index in originals], shift),
    )
    cues = _corrected(base.recipe.cues[TOPIC], [(examples[index], samples[index]) for index in originals])
    recipe = replace(base.recipe, cues={**base.recipe.cues, TOPIC: cues})
    return replace(base, recipe=recipe, levels=[topics, *base.levels[1:]])


def _shift(cases: Cases, penalty: float) -> float:
    """The log-odds that, added to every case, bring the expected count to the labelled one."""

    def slope(shift: float) -> float:
        return float((cases.weight * (expit(cases.start + shift) - cases.target)).sum()) + penalty * shift

    reach = 1 + cases.weight.sum() / penalty
    return float(brentq(slope, -reach, reach))


def _centred(cases: Cases) -> Cases:
    return cases._replace(start=cases.start + _shift(cases, 0.1))


def _where_alike(examples: Sequence[Example], shift: float) -> RuleSet:
    """One rule, which holds in meetings whose style is in the examples' range, generously widened."""
    styles = np.array([example.table.rows(_STYLE)[:, 0] for example in examples])
    low, high = styles.min(axis=0), styles.max(axis=0)
    slack = (high - low) / 2 + high / 2 / len(examples) + 0.01
    bounds = {True: low - slack, False: high + slack}
    box = [Condition(row, above, float(edge)) for above, edges in bounds.items() for row, edge in enumerate(edges)]
    elsewhere = round(float(np.clip(shift, -_SHIFT_ELSEWHERE, _SHIFT_ELSEWHERE)), 4)
    return RuleSet.of([Rule(tuple(box), shift - elsewhere)], _STYLE, elsewhere)


def _corrected(cues: CueWeights, sampled: Sequence[tuple[Example, Sample]]) -> CueWeights:
    vocabulary, zoning = cues.vocabulary, Zoning.of(cues.edges.tolist(), _CUES.damping, _CUES.penalty)
    counts = [
        count_items(
            vocabulary, cue_items(e.meeting.afresh(), vocabulary), e.meeting.positions[sample.breaks], cues.edges
        )
        for e, sample in sampled
    ]
    _, *columns = map(np.concatenate, zip(*(sample for _, sample in sampled), strict=True))
    return replace(
        cues, weights=cues.weights + fit_cues(vocabulary, zoning, sparse.vstack(counts, "csr"), *columns).weights
    )
