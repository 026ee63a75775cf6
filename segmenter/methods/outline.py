"""Scoring a meeting, and decoding the scores under all that the caller asks: counts, lengths, pins, agenda, `live`."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Bools, Ints
from segmenter.decoding.agenda import OFF
from segmenter.decoding.anchors import Anchors, find_anchors
from segmenter.decoding.boundaries import Constraints, choose_subtopics, choose_topics
from segmenter.decoding.live import count_final
from segmenter.decoding.scores import Scores
from segmenter.decoding.selection import clear_of
from segmenter.errors import InputError
from segmenter.features.meeting import Meeting
from segmenter.method_names import LLM_METHOD
from segmenter.methods.agenda import Followed, follow_agenda
from segmenter.methods.agenda.filing import Filed, file_talk, moved_to, without_slivers
from segmenter.methods.base import Method
from segmenter.methods.speech import score_speech
from segmenter.schema import Options

# A peak this near to a pin, or to a change of item, is the same boundary less well placed.
_SAME_BOUNDARY_SECONDS = 40.0


@dataclass(frozen=True)
class Scored:
    """A meeting with a break at every pin, and the evidence for its chapters."""

    meeting: Meeting
    # Level 1, and level 2 if subtopics are asked for.
    scores: list[Scores]
    anchors: Anchors
    followed: Followed
    # The shortest chapter, and the shortest stretch on an item. The caller can lower the second, but not raise it.
    min_seconds: float
    min_item_seconds: float

    @property
    def first_open(self) -> int:
        """The first unit that is in no final chapter."""
        return len(self.meeting.transcript) if self.anchors.has_ended else int(self.anchors.final.max(initial=-1)) + 1


class Choice(NamedTuple):
    """What a language model chose, for each unit. Where it has not decided, the scores do."""

    decided: Bools
    # Whether a chapter starts there, and in a second row whether a subtopic does.
    starts: Bools
    item: Ints


@dataclass(frozen=True)
class Found:
    """One level's scores, and the breaks chosen from them."""

    scores: Scores
    breaks: Ints


@dataclass(frozen=True)
class Outline:
    """Where the chapters are. `meeting` has a break at every pin, and the other fields index its breaks."""

    meeting: Meeting
    # Level 1, and level 2 if subtopics are asked for.
    levels: list[Found]
    # The breaks that the caller pinned, and the caller's titles by the unit with which their segments begin.
    pinned: Ints
    titles: Mapping[int, str]
    # The breaks at which a language model started a chapter or a subtopic.
    proposed: Ints
    filed: Filed
    # How many segments are final.
    final: int


def outline(
    meeting: Meeting, method: Method, options: Options, agenda_weights: Mapping[str, float] | None = None
) -> Outline:
    return decode(score(meeting, method, options, agenda_weights), options)


def score(meeting: Meeting, method: Method, options: Options, agenda_weights: Mapping[str, float] | None) -> Scored:
    """Scores never depend on pins, so a pin changes only the chapters beside it. Raises `InputError`."""
    _refuse_clashes(method, options)
    if options.live and not options.ended:
        meeting = Meeting(replace(meeting.transcript, unfinished=True), meeting.recipe)
    anchors = find_anchors(meeting.transcript, options)
    scores = [
        score_speech(method, meeting, min(level, method.depth)).rounded()
        for level in ((1, 2) if options.subtopics else (1,))
    ]
    followed = follow_agenda(meeting, scores[0], options.agenda or (), agenda_weights)
    if anchors.transcript is not meeting.transcript:
        opened, before = anchors.transcript, meeting.transcript
        scores = [
            level.carried(opened.locate(before.turn, before.first_word)[1:] - 1, len(opened) - 1) for level in scores
        ]
        followed = followed._replace(item=followed.item[before.locate(opened.turn, opened.first_word)])
        meeting = Meeting(opened, meeting.recipe)
    shortest = _shortest(method, options)
    return Scored(meeting, scores, anchors, followed, shortest, min(shortest, method.min_seconds))


def decode(scored: Scored, options: Options, choice: Choice | None = None) -> Outline:
    meeting, scores, anchors, followed = scored.meeting, scored.scores, scored.anchors, scored.followed
    changes, proposed = np.flatnonzero(np.diff(followed.item)), np.zeros(0, np.int64)
    topics, subtopics = _following_agenda(meeting, scores[0], options, followed, changes), scores[-1]
    if choice:
        either = choice.starts[0] | choice.starts[1]
        proposed = np.flatnonzero(either[1:])
        topics = _following_choice(topics, choice.decided, *choice.starts)
        subtopics = _following_choice(subtopics, choice.decided, either, choice.starts[1])
        followed = followed.overruled(choice.decided, choice.item)
    if keeps_only_pins(options) and (options.pinned is not None or followed.is_used):
        topics = replace(topics, is_peak=np.zeros_like(topics.is_peak))
    breaks = _topics(scored, topics, options)
    levels = [Found(scores[0], breaks)]
    if options.subtopics:
        levels.append(Found(scores[1], choose_subtopics(meeting.times, subtopics, breaks, options.threshold)))
    final = len(breaks) + 1 if options.ended or anchors.has_ended else len(anchors.final)
    # A count is for the whole meeting, so no boundary is settled until that has ended.
    if options.live and options.segments is None:
        sure = np.isin(breaks, np.concatenate((anchors.pinned, changes, proposed)))
        final = max(final, count_final(meeting.transcript, scores[0], breaks, sure, options.threshold))
    item = without_slivers(meeting, followed.item, topics.confidence, scored.min_item_seconds)
    item = moved_to(item, meeting.times, np.union1d(anchors.pinned, anchors.final), _SAME_BOUNDARY_SECONDS)
    filed = file_talk(meeting, followed._replace(item=item), breaks, anchors)
    return Outline(meeting, levels, anchors.pinned, anchors.titles, proposed, filed, final)


def keeps_only_pins(options: Options) -> bool:
    return options.threshold == 1 and options.segments is None


def _refuse_clashes(method: Method, options: Options) -> None:
    if options.method == LLM_METHOD:
        if options.threshold is not None and not (keeps_only_pins(options) and options.pinned is not None):
            message = "A language model gives no confidence. Use `segments`, or 1 with `pinned` to keep only the pins."
            raise InputError("threshold_needs_scores", message, ["options", "threshold"])
    elif options.subtopics and method.depth < 2:
        message = "Only the methods `rules` and `llm` find subtopics. Use one, or leave this option out."
        raise InputError("subtopics_need_rules", message, ["options", "subtopics"])
    if options.ended and not options.live:
        raise InputError("ended_needs_live", "This goes with `live`. Send both, or neither.", ["options", "ended"])


def _shortest(method: Method, options: Options) -> float:
    """The caller's `min_seconds`, or else the model's default, lowered if need be to suit `max_seconds`."""
    longest = math.inf if options.max_seconds is None else options.max_seconds
    if options.min_seconds is None:
        return min(method.min_seconds, longest / 2)
    if options.min_seconds > longest:
        raise InputError("max_below_min", "This is less than min_seconds. Raise it.", ["options", "max_seconds"])
    return options.min_seconds


def _following_agenda(meeting: Meeting, scores: Scores, options: Options, followed: Followed, changes: Ints) -> Scores:
    """A change of item outranks every peak. Only a clear peak divides an item, unless more chapters are asked for."""
    is_peak = scores.is_peak & clear_of(meeting.times, changes, _SAME_BOUNDARY_SECONDS)
    is_peak &= (followed.item[1:] == OFF) | (scores.confidence >= followed.dividing) | (options.segments is not None)
    confidence = scores.confidence.copy()
    is_peak[changes], confidence[changes] = True, 1 + confidence[changes]
    return replace(scores, is_peak=is_peak, confidence=confidence)


def _following_choice(scores: Scores, decided: Bools, starts: Bools, reserves: Bools) -> Scores:
    """The model's `starts` are the only peaks. If more boundaries are needed, `reserves` outrank our own peaks."""
    decided, starts, reserves = decided[1:], starts[1:], reserves[1:]
    own_rank = np.where(scores.is_peak, scores.confidence.clip(0, 1), scores.probability)
    return replace(
        scores,
        is_peak=np.where(decided, starts, scores.is_peak),
        confidence=scores.confidence + starts,
        probability=(own_rank + reserves) / 2,
    )


def _topics(scored: Scored, scores: Scores, options: Options) -> Ints:
    times, duration, anchors = scored.meeting.times, scored.meeting.transcript.duration, scored.anchors
    is_peak, fixed = scores.is_peak, np.union1d(anchors.pinned, anchors.final)
    constraints = Constraints(scored.min_seconds, threshold=options.threshold)
    if len(anchors.pinned) and options.segments is None:
        # A peak that a pin displaces must not let in others, so only those that would be chosen without pins count.
        is_peak = np.isin(np.arange(len(times)), choose_topics(times, duration, scores, constraints))
    is_open = np.arange(len(times)) >= scored.first_open
    constraints = replace(
        constraints, max_seconds=options.max_seconds, segments=options.segments, fixed=fixed, allowed=is_open
    )
    is_peak = is_peak & clear_of(times, fixed, _SAME_BOUNDARY_SECONDS)
    return choose_topics(times, duration, replace(scores, is_peak=is_peak), constraints)
