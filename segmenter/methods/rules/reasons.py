"""Explaining a break's score: the rules that favour it, and what each family of features adds."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from segmenter.arrays import Ints
from segmenter.features.learned_cues import CUE_SCORE, TOPIC, cue_items
from segmenter.features.meeting import Meeting
from segmenter.features.registry import Feature
from segmenter.features.table import Table
from segmenter.methods.credit import family_credit
from segmenter.methods.rule_set import RuleSet
from segmenter.methods.rules.candidates import ALL_SIGNALS
from segmenter.schema import Reason

_MOST_REASONS = 5
# From each rule set. Many of the strongest rules repeat one another.
_RULES_CONSIDERED = 30
_CUES_SHOWN = 3


@dataclass(frozen=True)
class Applied:
    """A rule set, the table that it scored, and the break that each column of the table describes."""

    rules: RuleSet
    table: Table
    breaks: Ints

    def find(self, breaks: Ints) -> tuple[list[int], Ints]:
        """Which of these breaks it scored, as places in `breaks` and as columns."""
        _, places, columns = np.intersect1d(breaks, self.breaks, return_indices=True)
        return places.tolist(), columns


def credit(stages: Sequence[Applied], breaks: Ints) -> list[Counter[str]]:
    totals = [Counter[str]() for _ in breaks]
    for stage in stages:
        places, columns = stage.find(breaks)
        parts = family_credit(stage.rules, stage.table, columns, ALL_SIGNALS.family)
        for place, part in zip(places, parts, strict=True):
            totals[place].update(part)
    return totals


def reasons(meeting: Meeting, stages: Sequence[Applied], breaks: Ints) -> list[list[Reason]]:
    fired: list[list[tuple[RuleSet, int]]] = [[] for _ in breaks]
    for stage in stages:
        places, columns = stage.find(breaks)
        for place, rules in zip(places, stage.rules.strongest(stage.table.at(columns), _RULES_CONSIDERED), strict=True):
            fired[place] += [(stage.rules, rule) for rule in rules]
    return [_in_words(meeting, index, rules) for index, rules in zip(breaks.tolist(), fired, strict=True)]


def _in_words(meeting: Meeting, index: int, fired: list[tuple[RuleSet, int]]) -> list[Reason]:
    worded, about_cues = [], []
    for rules, rule in islice(_varied(fired), _MOST_REASONS):
        worded.append(rules.reason(rule, ALL_SIGNALS.wording))
        if any(ALL_SIGNALS[name].theme == CUE_SCORE for name in rules.features_of(rule)):
            about_cues.append(worded[-1])
    if about_cues:
        cues = meeting.recipe.cues[TOPIC]
        if heard := cues.strongest(cue_items(meeting, cues.vocabulary), int(meeting.positions[index]), _CUES_SHOWN):
            about_cues[0]["rule"] += f" (cues heard: {', '.join(f'“{cue}”' for cue in heard)})"
    return worded or [{"rule": "no rule favours this break", "weight": 0.0}]


def _varied(fired: list[tuple[RuleSet, int]]) -> Iterator[tuple[RuleSet, int]]:
    """Strongest first, the rules that each say something new about this break, and not only about the meeting."""
    said: set[Hashable] = set()
    for rules, rule in sorted(fired, key=lambda pair: -pair[0].weight[pair[1]]):
        themes = {_theme(name) for name in rules.features_of(rule) if not ALL_SIGNALS[name].per_meeting}
        if themes - said:
            said |= themes
            yield rules, rule


def _theme(name: str) -> Hashable:
    """Equal for features that tell a reader the same thing, such as one signal in two sizes of window."""
    signal, side = ALL_SIGNALS[name], Feature.named(name).side
    if signal.theme == CUE_SCORE:
        return CUE_SCORE
    return signal.theme, side if signal.is_directed else side == "both"
