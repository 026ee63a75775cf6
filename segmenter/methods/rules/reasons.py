"""The rules that spoke for a boundary, in words."""

import re
from collections.abc import Iterable, Iterator

from segmenter.features.learned_cues import TOPIC, cue_items
from segmenter.features.meeting import Meeting
from segmenter.features.registry import BREAK_SIGNALS
from segmenter.features.table import Table
from segmenter.methods.rule_set import RuleSet
from segmenter.methods.rules.contest import PEAK_SIGNALS
from segmenter.schema import Reason

_REASONS = 5
_CUES_SHOWN = 3


def wording(name: str) -> str:
    return PEAK_SIGNALS.wording(name) if name in PEAK_SIGNALS else BREAK_SIGNALS.wording(name)


def family_of(name: str) -> str:
    return PEAK_SIGNALS.family(name) if name in PEAK_SIGNALS else BREAK_SIGNALS.family(name)


def strongest_rules(rules: RuleSet, table: Table) -> Iterator[list[Reason]]:
    """For each column, enough to choose varied reasons from."""
    return rules.reasons(table, wording, 6 * _REASONS)


def reasons_at(meeting: Meeting, index: int, fired: Iterable[Reason]) -> list[Reason]:
    """`fired` has the strongest rules of every stage for this break."""
    reasons = _varied(sorted(fired, key=lambda reason: -reason["weight"]))
    if cued := next((reason for reason in reasons if "cue score" in reason["rule"]), None):
        cues = meeting.recipe.cues[TOPIC]
        if heard := cues.strongest(cue_items(meeting, cues.vocabulary), int(meeting.positions[index]), _CUES_SHOWN):
            cued["rule"] += f" (cues heard: {', '.join(f'“{cue}”' for cue in heard)})"
    return reasons or [{"rule": "no rule favours this break", "weight": 0.0}]


def _varied(reasons: list[Reason]) -> list[Reason]:
    """The strongest rules that each say something new about this break, and not just about the meeting."""
    said: set[str] = set()
    kept = []
    for reason in reasons:
        parts = (part for part in reason["rule"].split("; and ") if not part.startswith("the meeting's"))
        subjects = {"cues" if "cue score" in part else re.split(r"\d|[≤>]", part)[0] for part in parts}
        if subjects - said:
            said |= subjects
            kept.append(reason)
        if len(kept) == _REASONS:
            break
    return kept
