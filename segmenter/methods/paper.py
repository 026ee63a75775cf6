"""The method `paper`: the five features of Galley et al. (2003), and an ordered list from C4.5rules."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

import numpy as np

from segmenter.arrays import Floats, Ints
from segmenter.decoding.peaks import Spacing
from segmenter.decoding.scores import Scores
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.features.registry import BREAK_SIGNALS
from segmenter.features.table import Table
from segmenter.methods.rule_set import RuleSet
from segmenter.schema import MethodName, Reason
from segmenter.transcript.nearby import mass, neighbours


@dataclass(frozen=True)
class Voting:
    """Features are windows, so a rule fires on a run of breaks. Their mean vote is the confidence."""

    seconds: float
    # A rule with no more confidence than this is for the other class, and votes zero.
    least: float
    # What a break's own vote adds to its rank among its neighbours.
    own_weight: float


@dataclass(frozen=True, eq=False)
class PaperMethod:
    name: ClassVar[MethodName] = "paper"
    depth: ClassVar[int] = 1
    recipe: Recipe
    # A rule's weight is its confidence in a boundary, so it is under a half for the other class.
    rules: RuleSet
    voting: Voting
    spacing: Spacing
    # The share of non-boundaries that training saw.
    sampling: float
    threshold: float
    min_seconds: float

    def score(self, meeting: Meeting, level: int = 1) -> Scores:
        return self.score_table(meeting, BREAK_SIGNALS.measure(meeting, self.rules.rows))

    def score_table(self, meeting: Meeting, table: Table) -> Scores:
        times, voting = meeting.times, self.voting
        matched = self.rules.first_match(table)
        vote = self.rules.weight[matched]
        starts, stops = neighbours(times, voting.seconds)
        confidence: Floats = mass(times, vote * (vote > voting.least), voting.seconds) / (stops - starts)
        rank = confidence + voting.own_weight * vote
        is_peak = np.zeros(len(times), bool)
        is_peak[self.spacing.peaks(times, meeting.transcript.duration, confidence, rank)] = True
        probability: Floats = vote * self.sampling / (vote * self.sampling + 1 - vote)

        def reasons(breaks: Ints) -> list[list[Reason]]:
            described = self.describe()
            voters = (np.unique(matched[starts[index] : stops[index]]).tolist() for index in breaks.tolist())
            ranked = (sorted((described[rule] for rule in rules), key=lambda r: -r["weight"]) for rules in voters)
            return [[reason for reason in found if reason["weight"] > 0.5] or found[:1] for found in ranked]

        return Scores(probability, np.maximum(probability, confidence), is_peak, self.threshold, reasons)

    def describe(self) -> list[Reason]:
        described = [self.rules.reason(rule, BREAK_SIGNALS.wording) for rule in range(len(self.rules))]
        for reason in described:
            reason["rule"] += " → boundary" if reason["weight"] > 0.5 else " → no boundary"
        return described

    def notes(self) -> list[str]:
        return [
            f"Cue words: {', '.join(self.recipe.cue_words) or 'none'}.",
            "The first rule that holds decides. Its number is its confidence in a boundary.",
        ]

    def to_plain(self) -> dict[str, Any]:
        return vars(self) | {
            "recipe": self.recipe.to_plain(),
            "rules": self.rules.to_plain(),
            "voting": asdict(self.voting),
            "spacing": asdict(self.spacing),
        }

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "PaperMethod":
        parts = {
            "recipe": Recipe.from_plain(plain["recipe"]),
            "rules": RuleSet.from_plain(plain["rules"], BREAK_SIGNALS),
            "voting": Voting(**plain["voting"]),
            "spacing": Spacing(**plain["spacing"]),
        }
        return cls(**{**plain, **parts})
