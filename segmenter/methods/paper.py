"""The method `paper`: the five features of Galley et al. (2003), and an ordered list from C4.5rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from segmenter.arrays import Floats, Ints
from segmenter.decoding.selection import mass, neighbours, pick
from segmenter.features import measure
from segmenter.features.meeting import Feature, Meeting, Recipe
from segmenter.methods.base import Scores
from segmenter.methods.rule_set import RuleSet, Table
from segmenter.schema import MethodName, Reason

# Features are windows, so a rule fires on a run of breaks. The mean of the boundary rules' confidence
# within this reach, counting other breaks as zero, is the confidence.
_VOTE_SECONDS = 15.0
_PEAK_SPACING = 60.0
_LEAST_VOTE = 0.05


@dataclass(frozen=True)
class PaperRules:
    name: ClassVar[MethodName] = "paper"
    recipe: Recipe
    features: Sequence[Feature]
    # A rule's weight is its confidence in a boundary, so it is under a half for the other class.
    rules: RuleSet
    # The share of non-boundaries that training saw.
    sampling: float
    threshold: float
    min_seconds: float

    def score(self, meeting: Meeting) -> Scores:
        return self.score_table(meeting, measure(meeting, self.features))

    def score_table(self, meeting: Meeting, table: Table) -> Scores:
        times, duration = meeting.times, meeting.transcript.duration
        matched = self.rules.first_match(table)
        vote = self.rules.weight[matched]
        starts, stops = neighbours(times, _VOTE_SECONDS)
        confidence: Floats = mass(times, vote * (vote > 0.5), _VOTE_SECONDS) / (stops - starts)
        eligible = (confidence > _LEAST_VOTE) & (np.minimum(times, duration - times) >= self.min_seconds)
        is_peak = np.zeros(len(times), bool)
        span = (-_PEAK_SPACING, duration + _PEAK_SPACING)
        is_peak[pick(times, confidence + 0.05 * vote, eligible, span, _PEAK_SPACING)] = True
        probability: Floats = vote * self.sampling / (vote * self.sampling + 1 - vote)

        def reasons(breaks: Ints) -> list[list[Reason]]:
            described = self.describe()
            voters = (np.unique(matched[starts[index] : stops[index]]).tolist() for index in breaks.tolist())
            ranked = (sorted((described[rule] for rule in rules), key=lambda r: -r["weight"]) for rules in voters)
            return [[reason for reason in found if reason["weight"] > 0.5] or found[:1] for found in ranked]

        return Scores(probability, np.maximum(probability, confidence), is_peak, self.threshold, reasons)

    def describe(self) -> list[Reason]:
        names = [feature.wording for feature in self.features]
        described = [self.rules.reason(rule, names) for rule in range(len(self.rules))]
        for reason in described:
            reason["rule"] += " → boundary" if reason["weight"] > 0.5 else " → no boundary"
        return described

    def to_plain(self) -> dict[str, Any]:
        features = [tuple(feature) for feature in self.features]
        return vars(self) | {"recipe": self.recipe.to_plain(), "features": features, "rules": self.rules.to_plain()}

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "PaperRules":
        parts = {
            "recipe": Recipe.from_plain(plain["recipe"]),
            "features": [Feature(*feature) for feature in plain["features"]],
            "rules": RuleSet.from_plain(plain["rules"]),
        }
        return cls(**{**plain, **parts})
