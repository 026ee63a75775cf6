"""A trained `rules` model, and how it scores a meeting."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, ClassVar

import numpy as np

from segmenter.arrays import Floats, expit
from segmenter.decoding.scores import Scores
from segmenter.features.meeting import Meeting, shared
from segmenter.features.recipe import Recipe
from segmenter.features.registry import BREAK_SIGNALS
from segmenter.features.table import Table
from segmenter.methods.rule_set import RuleSet
from segmenter.methods.rules.candidates import ALL_SIGNALS
from segmenter.methods.rules.reasons import Applied, credit, reasons
from segmenter.methods.rules.stages import Stages, distribute
from segmenter.schema import MethodName, Reason


@dataclass(frozen=True)
class Level:
    """The rules for one level of topic. A subtopic's break rules add to the topics'."""

    break_rules: Annotated[RuleSet, BREAK_SIGNALS]
    peak_rules: Annotated[RuleSet, ALL_SIGNALS]
    threshold: float
    # The power of a break's first probability in its share of its peak's confidence.
    sharpness: float
    # The slope and intercept that calibrate `Stages.log_odds_nearby`.
    calibration: tuple[float, float]

    @property
    def rule_sets(self) -> dict[str, RuleSet]:
        return {"break": self.break_rules, "peak": self.peak_rules}


@dataclass(frozen=True, eq=False)
class RulesMethod:
    name: ClassVar[MethodName] = "rules"
    recipe: Recipe
    stages: Stages
    levels: list[Level]
    min_seconds: float

    @property
    def threshold(self) -> float:
        return self.levels[0].threshold

    @property
    def depth(self) -> int:
        return len(self.levels)

    @cached_property
    def break_rows(self) -> list[str]:
        """The features of a break that any rule reads."""
        names = (name for level in self.levels for rules in level.rule_sets.values() for name in rules.rows)
        return sorted({name for name in names if name in BREAK_SIGNALS})

    def score(self, meeting: Meeting, level: int = 1) -> Scores:
        rules = self.levels[level - 1]
        table, total = _first_stage(meeting, self)
        first = expit(total + rules.break_rules.total(table) if level > 1 else total)
        candidates = self.stages.candidates(meeting, first)
        peaks, at_peaks = candidates.peaks, candidates.table(rules.peak_rules.rows, table)
        rescored = expit(candidates.log_odds + rules.peak_rules.total(at_peaks))
        probability = distribute(first, peaks, rescored, first**rules.sharpness)
        slope, intercept = rules.calibration
        near = expit(slope * self.stages.log_odds_nearby(meeting.times, probability) + intercept)
        confidence = np.maximum(near, probability)
        confidence[peaks.breaks] = rescored
        is_peak = np.zeros(len(first), bool)
        is_peak[peaks.breaks], share = self.stages.eligible(meeting, peaks, rescored)
        stages = [Applied(each.break_rules, table, np.arange(len(first))) for each in self.levels[:level]]
        stages.append(Applied(rules.peak_rules, at_peaks, peaks.breaks))
        explanations = partial(reasons, meeting, stages), partial(credit, stages)
        return Scores(np.minimum(probability, confidence), confidence, is_peak, rules.threshold * share, *explanations)

    def describe(self) -> list[Reason]:
        described: list[Reason] = []
        for level, label in zip(self.levels, ("", "subtopic "), strict=False):
            for stage, rules in level.rule_sets.items():
                order = np.argsort(-np.abs(rules.weight), kind="stable").tolist()
                for reason in (rules.reason(rule, ALL_SIGNALS.wording) for rule in order):
                    described.append({"rule": f"{label}{stage}: {reason['rule']}", "weight": reason["weight"]})
        return described

    def notes(self) -> list[str]:
        lines = ["Every rule that holds adds its weight to the log-odds of a boundary."]
        for question, cues in self.recipe.cues.items():
            lines += ["", f"The strongest {question} cues. ^ starts a sentence, and … is any uncommon word."]
            lines += cues.describe()
        return lines


@shared
def _first_stage(meeting: Meeting, method: RulesMethod) -> tuple[Table, Floats]:
    table = BREAK_SIGNALS.measure(meeting, method.break_rows)
    return table, method.levels[0].break_rules.total(table) + method.stages.prior(meeting)
