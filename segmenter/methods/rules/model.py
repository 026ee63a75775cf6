"""The method `rules`: weighted rules score each break, and further rules then judge each peak among its rivals."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, ClassVar

import numpy as np
from scipy.special import expit, logit

from segmenter.arrays import Floats, Ints, ratio
from segmenter.decoding.selection import NEAR_SECONDS, Peaks, find_peaks, mass
from segmenter.features import measure
from segmenter.features.learned_cues import CUE_WORDINGS, CueModel
from segmenter.features.meeting import Feature, Meeting, Recipe, shared
from segmenter.methods.base import Scores
from segmenter.methods.rule_set import RuleSet, Table
from segmenter.methods.rules.peak_signals import PEAK_WORDINGS, log_odds, peak_table
from segmenter.schema import MethodName, Reason

_USUAL_SEGMENT_WORDS = 900
_REASONS = 5
_CUES_SHOWN = 3


def prior_log_odds(meeting: Meeting) -> float:
    """The fewer the breaks in a stretch of speech, the likelier each is to be its boundary."""
    return float(np.log(np.clip(meeting.sizes.mean(), 1, _USUAL_SEGMENT_WORDS / 2) / _USUAL_SEGMENT_WORDS))


def share_out(first: Floats, peaks: Peaks, confidence: Floats, sharpness: float) -> Floats:
    """Divide each peak's confidence among its breaks. A break near no peak keeps its first probability."""
    weight = first**sharpness
    scale = ratio(confidence, np.bincount(peaks.owner, weight, len(confidence) + 1)[:-1])
    return np.where(peaks.owner < len(scale), weight * np.append(scale, 0)[peaks.owner], first)


def within_reach(times: Floats, probability: Floats) -> Floats:
    """The log-odds of a boundary within 30 s, before calibration."""
    result: Floats = logit(np.clip(mass(times, probability, NEAR_SECONDS), 1e-5, 0.99))
    return result


@dataclass(frozen=True)
class Level:
    """The rules for one level of topic. A subtopic's break rules add to the topics'."""

    break_rules: RuleSet
    peak_rules: RuleSet
    threshold: float
    sharpness: float
    # The slope and intercept that calibrate `within_reach`.
    calibration: tuple[float, float]

    def to_plain(self) -> dict[str, Any]:
        return vars(self) | {"break_rules": self.break_rules.to_plain(), "peak_rules": self.peak_rules.to_plain()}

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "Level":
        return cls(**{**plain, **{key: RuleSet.from_plain(plain[key]) for key in ("break_rules", "peak_rules")}})


@dataclass(frozen=True, eq=False)
class Ensemble:
    name: ClassVar[MethodName] = "rules"
    recipe: Recipe
    features: Sequence[Feature]
    cues: CueModel
    levels: Sequence[Level]
    min_seconds: float

    @property
    def threshold(self) -> float:
        return self.levels[0].threshold

    @cached_property
    def _wordings(self) -> tuple[list[str], list[str]]:
        """For the rows of the break table and of the peak table."""
        of_breaks = [*(feature.wording for feature in self.features), *CUE_WORDINGS]
        return of_breaks, [*PEAK_WORDINGS, *of_breaks]

    def score(self, meeting: Meeting, level: int = 1) -> Scores:
        rules = self.levels[level - 1]
        table, total = _first_stage(meeting, self)
        first = expit(total + rules.break_rules.total(table) if level > 1 else total)
        peaks = find_peaks(meeting.times, first, meeting.transcript.duration, self.min_seconds)
        at_peaks = np.concatenate((peak_table(meeting, first, peaks), table[:, peaks.breaks]))
        judged = expit(log_odds(peaks) + rules.peak_rules.total(at_peaks))
        probability = share_out(first, peaks, judged, rules.sharpness)
        slope, intercept = rules.calibration
        confidence = np.maximum(expit(slope * within_reach(meeting.times, probability) + intercept), probability)
        confidence[peaks.breaks] = judged
        is_peak = np.zeros(len(first), bool)
        is_peak[peaks.breaks] = True
        reasons = partial(self._reasons, meeting, level, peaks, at_peaks)
        return Scores(np.minimum(probability, confidence), confidence, is_peak, rules.threshold, reasons)

    def _reasons(self, meeting: Meeting, level: int, peaks: Peaks, at_peaks: Table, breaks: Ints) -> list[list[Reason]]:
        table, items = _first_stage(meeting, self)[0], self.cues.vocabulary.items(meeting)
        at_peak = dict(zip(peaks.breaks.tolist(), at_peaks.T, strict=True))
        found = []
        for index in breaks.tolist():
            stages = [(rules.break_rules, table[:, index], self._wordings[0]) for rules in self.levels[:level]]
            if index in at_peak:
                stages.append((self.levels[level - 1].peak_rules, at_peak[index], self._wordings[1]))
            fired = [r for rules, column, names in stages for r in rules.reasons(column, names, 6 * _REASONS)]
            reasons = _varied(sorted(fired, key=lambda reason: -reason["weight"]))
            cued = next((reason for reason in reasons if "cue score" in reason["rule"]), None)
            if cued and (cues := self.cues.strongest(items, int(meeting.positions[index]), _CUES_SHOWN)):
                cued["rule"] += f" (cues heard: {', '.join(f'“{cue}”' for cue in cues)})"
            found.append(reasons or [{"rule": "no rule favours this break", "weight": 0.0}])
        return found

    def describe(self) -> list[Reason]:
        described: list[Reason] = []
        for level, label in zip(self.levels, ("", "subtopic "), strict=False):
            stages = zip(("break", "peak"), (level.break_rules, level.peak_rules), self._wordings, strict=True)
            for stage, rules, names in stages:
                order = np.argsort(-np.abs(rules.weight), kind="stable").tolist()
                for reason in (rules.reason(rule, names) for rule in order):
                    described.append({"rule": f"{label}{stage}: {reason['rule']}", "weight": reason["weight"]})
        return described

    def to_plain(self) -> dict[str, Any]:
        return {
            "recipe": self.recipe.to_plain(),
            "features": [tuple(feature) for feature in self.features],
            "cues": self.cues.to_plain(),
            "levels": [level.to_plain() for level in self.levels],
            "min_seconds": self.min_seconds,
        }

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "Ensemble":
        return cls(
            Recipe.from_plain(plain["recipe"]),
            [Feature(*feature) for feature in plain["features"]],
            CueModel.from_plain(plain["cues"]),
            [Level.from_plain(level) for level in plain["levels"]],
            plain["min_seconds"],
        )


@shared
def _first_stage(meeting: Meeting, model: Ensemble) -> tuple[Table, Floats]:
    table = np.concatenate((measure(meeting, model.features), model.cues.table(meeting)))
    return table, model.levels[0].break_rules.total(table) + prior_log_odds(meeting)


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
    return kept[:_REASONS]
