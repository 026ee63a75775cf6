"""The method `paper`: the five features of Galley et al. (2003), and a short list from C4.5rules."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Annotated, ClassVar, NamedTuple

import numpy as np

from segmenter.arrays import Bools, Floats, Ints
from segmenter.decoding.peaks import Spacing
from segmenter.decoding.scores import Scores
from segmenter.features.meeting import Meeting
from segmenter.features.openers import CONTINUING
from segmenter.features.recipe import Recipe
from segmenter.features.registry import BREAK_SIGNALS
from segmenter.features.table import Table
from segmenter.methods.credit import family_credit
from segmenter.methods.rule_set import RuleSet
from segmenter.schema import MethodName, Reason
from segmenter.transcript.nearby import mass, neighbours


@dataclass(frozen=True)
class Voting:
    """How rules become a score. A rule holds on a run of breaks, so votes are averaged over `seconds` either side."""

    seconds: float
    # A rule votes for a boundary if its confidence is above this.
    least: float
    # The weight of a break's own vote, beside the mean, in choosing a peak among nearby breaks.
    own_weight: float
    # If true, a break's vote is the share of rules that hold there. If false, the confidence of the first that holds.
    every_rule: bool
    # Support is the mean vote / (the sum of all peaks' mean votes + floor) ** power. This damps meetings in which rules
    # hold everywhere, and the floor keeps a lone weak peak from looking strong.
    damping_power: float
    damping_floor: float


class Votes(NamedTuple):
    """How the rules voted at each break."""

    # The first rule that holds.
    first: Ints
    # For each rule, where it voted for a boundary.
    voters: Bools
    support: Floats
    peaks: Ints

    def rules_behind(self, start: int, stop: int, weight: Floats) -> list[int]:
        """The rules that voted at these breaks, most confident first. If none did, the most confident that held."""
        voted = np.flatnonzero(self.voters[:, start:stop].any(axis=1)).tolist()
        held = np.unique(self.first[start:stop]).tolist()
        return sorted(voted, key=lambda rule: -weight[rule]) or [max(held, key=lambda rule: weight[rule])]


@dataclass(frozen=True, eq=False)
class PaperMethod:
    name: ClassVar[MethodName] = "paper"
    depth: ClassVar[int] = 1
    recipe: Recipe
    # A rule's weight is its confidence in a boundary. The last rule is the default, and has no conditions.
    rules: Annotated[RuleSet, BREAK_SIGNALS]
    voting: Voting
    spacing: Spacing
    # Corrects for sampling: a boundary's odds among all breaks, divided by its odds among the training cases.
    odds_factor: float
    # The support that gives a confidence of 0.5. If zero, the support is the confidence.
    even_support: float
    threshold: float
    min_seconds: float

    def score(self, meeting: Meeting, level: int = 1) -> Scores:
        return self.score_table(meeting, BREAK_SIGNALS.measure(meeting, self.rules.rows))

    def votes(self, meeting: Meeting, table: Table) -> Votes:
        times, voting, weight = meeting.times, self.voting, self.rules.weight
        holds = self.rules.fires(table)
        first = holds.argmax(axis=0)
        if voting.every_rule:
            voters = holds & self._for_boundary[:, None]
            vote = own = voters.sum(axis=0) / max(self._for_boundary.sum(), 1)
        else:
            voters = (np.arange(len(weight))[:, None] == first) & self._for_boundary[:, None]
            vote, own = (weight * self._for_boundary)[first], weight[first]
        starts, stops = neighbours(times, voting.seconds)
        mean: Floats = mass(times, vote, voting.seconds) / (stops - starts)
        rank = mean + voting.own_weight * own
        if voting.every_rule:
            # Equal counts of votes are common. Rounded, they tie exactly, and the earlier break wins.
            rank = rank.round(9)
        peaks = self.spacing.peaks(times, meeting.transcript.duration, mean, rank)
        return Votes(first, voters, mean / (mean[peaks].sum() + voting.damping_floor) ** voting.damping_power, peaks)

    def score_table(self, meeting: Meeting, table: Table) -> Scores:
        weight, votes = self.rules.weight, self.votes(meeting, table)
        confidence = votes.support / (votes.support + self.even_support) if self.even_support else votes.support
        odds = weight[votes.first] * self.odds_factor
        probability: Floats = odds / (odds + 1 - weight[votes.first])
        is_peak = np.isin(np.arange(len(probability)), votes.peaks)

        def reasons(breaks: Ints) -> list[list[Reason]]:
            described, (starts, stops) = self.describe(), neighbours(meeting.times, self.voting.seconds)
            return [[described[rule] for rule in votes.rules_behind(starts[i], stops[i], weight)] for i in breaks]

        voting_rules = replace(self.rules, weight=weight * self._for_boundary)
        credit = partial(family_credit, voting_rules, table, family_of=BREAK_SIGNALS.family)
        return Scores(probability, np.maximum(probability, confidence), is_peak, self.threshold, reasons, credit)

    @cached_property
    def _for_boundary(self) -> Bools:
        result: Bools = self.rules.weight > self.voting.least
        # The default rule always holds, so its vote would tell no break from another.
        result[-1] &= not self.voting.every_rule
        return result

    def describe(self) -> list[Reason]:
        described = [self.rules.reason(rule, BREAK_SIGNALS.wording) for rule in range(len(self.rules))]
        for reason, for_boundary in zip(described, self._for_boundary, strict=True):
            reason["rule"] += " → boundary" if for_boundary else " → no boundary"
        return described

    def notes(self) -> list[str]:
        cues = {"Opening": self.recipe.cue_words, "Continuing": self.recipe.phrases.get(CONTINUING, ())}
        deciding = "Each rule that holds has one vote." if self.voting.every_rule else "The first rule to hold decides."
        return [
            *(f"{kind} cue words: {', '.join(words) or 'none'}." for kind, words in cues.items()),
            f"{deciding} Its number is its confidence in a boundary.",
        ]
