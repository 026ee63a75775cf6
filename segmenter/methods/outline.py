"""Running a method on a meeting, under all that the caller asks: counts and lengths, pins, an agenda, and `live`."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from segmenter.arrays import Ints, heaviest_label
from segmenter.decoding.agenda import OFF
from segmenter.decoding.anchors import Anchors, find_anchors
from segmenter.decoding.boundaries import Constraints, choose_subtopics, choose_topics
from segmenter.decoding.live import count_final
from segmenter.decoding.scores import Scores
from segmenter.decoding.selection import clear_of
from segmenter.errors import InputError
from segmenter.features.meeting import Meeting
from segmenter.methods.agenda import follow_agenda
from segmenter.methods.base import Method
from segmenter.schema import Options

# A peak this near to a pin, or to a change of item, is the same boundary less well placed.
_SAME_BOUNDARY_SECONDS = 40.0


@dataclass(frozen=True)
class Found:
    """One level's scores, and the breaks chosen from them."""

    scores: Scores
    breaks: Ints


@dataclass(frozen=True)
class Outline:
    """Where the chapters are. `meeting` has a break at every pin, and all else counts its breaks."""

    meeting: Meeting
    # Level 1, and level 2 if subtopics are asked for.
    levels: list[Found]
    # The breaks that the caller pinned, and the caller's titles by the unit with which their segments begin.
    pinned: Ints
    titles: Mapping[int, str]
    # For each segment, its item or OFF. None if no agenda was followed.
    items: Ints | None
    # How many segments are final.
    final: int


def outline(
    meeting: Meeting, method: Method, options: Options, agenda_weights: Mapping[str, float] | None = None
) -> Outline:
    """Scores never depend on pins, so a pin changes only the chapters beside it."""
    _refuse_clashes(method, options)
    if options.live and not options.ended:
        meeting = Meeting(replace(meeting.transcript, unfinished=True), meeting.recipe)
    anchors = find_anchors(meeting.transcript, options)
    scores = [
        method.score(meeting, level).rounded() if len(meeting.times) else Scores.of_no_breaks()
        for level in ((1, 2) if options.subtopics else (1,))
    ]
    item = None
    if options.agenda and agenda_weights:
        item = follow_agenda(meeting, scores[0], options.agenda, agenda_weights)
    if anchors.transcript is not meeting.transcript:
        opened, before = anchors.transcript, meeting.transcript
        scores = [
            level.carried(opened.locate(before.turn, before.first_word)[1:] - 1, len(opened) - 1) for level in scores
        ]
        item = None if item is None else item[before.locate(opened.turn, opened.first_word)]
        meeting = Meeting(opened, meeting.recipe)
    changes = np.zeros(0, np.int64) if item is None else np.flatnonzero(np.diff(item))
    breaks = _topics(
        meeting, _steered(meeting, scores[0], options, item, changes), _shortest(method, options), options, anchors
    )
    levels = [Found(scores[0], breaks)]
    levels += [Found(finer, choose_subtopics(meeting.times, finer, breaks, options.threshold)) for finer in scores[1:]]
    final = len(breaks) + 1 if options.ended or anchors.has_ended else len(anchors.final)
    if options.live:
        sure = np.isin(breaks, np.concatenate((anchors.pinned, changes)))
        final = max(final, count_final(meeting.transcript, scores[0], breaks, sure, options.threshold))
    items = None if item is None else heaviest_label(item, meeting.sizes, np.append(0, breaks + 1))
    return Outline(meeting, levels, anchors.pinned, anchors.titles, items, final)


def _refuse_clashes(method: Method, options: Options) -> None:
    if options.subtopics and method.depth < 2:
        message = "Only the method `rules` finds subtopics. Use it, or leave this option out."
        raise InputError("subtopics_need_rules", message, ["options", "subtopics"])
    if options.ended and not options.live:
        raise InputError("ended_needs_live", "This goes with `live`. Send both, or neither.", ["options", "ended"])


def _shortest(method: Method, options: Options) -> float:
    """The model's default gives way to the caller's `max_seconds`."""
    longest = math.inf if options.max_seconds is None else options.max_seconds
    if options.min_seconds is None:
        return min(method.min_seconds, longest / 2)
    if options.min_seconds > longest:
        raise InputError("max_below_min", "This is less than min_seconds. Raise it.", ["options", "max_seconds"])
    return options.min_seconds


def _steered(meeting: Meeting, scores: Scores, options: Options, item: Ints | None, changes: Ints) -> Scores:
    """A change of item outranks every peak, and an item is one chapter unless more are asked for."""
    is_peak, confidence = scores.is_peak, scores.confidence
    if item is not None:
        is_peak = is_peak & clear_of(meeting.times, changes, _SAME_BOUNDARY_SECONDS)
        is_peak &= (item[1:] == OFF) | (options.segments is not None)
        confidence = confidence.copy()
        is_peak[changes], confidence[changes] = True, 1 + confidence[changes]
    if options.threshold == 1 and options.segments is None and (options.pinned is not None or item is not None):
        is_peak = np.zeros_like(is_peak)
    return replace(scores, is_peak=is_peak, confidence=confidence)


def _topics(meeting: Meeting, scores: Scores, shortest: float, options: Options, anchors: Anchors) -> Ints:
    times, duration, fixed = meeting.times, meeting.transcript.duration, np.union1d(anchors.pinned, anchors.final)
    is_peak = scores.is_peak
    if len(anchors.pinned) and options.segments is None:
        # Only what would be chosen with no pins, or a peak that a pin displaces could let in others, ever further off.
        unpinned = choose_topics(times, duration, scores, Constraints(shortest, threshold=options.threshold))
        is_peak = np.isin(np.arange(len(times)), unpinned)
    is_open = np.arange(len(times)) > (len(times) if anchors.has_ended else anchors.final.max(initial=-1))
    constraints = Constraints(shortest, options.max_seconds, options.threshold, options.segments, fixed, is_open)
    return choose_topics(
        times, duration, replace(scores, is_peak=is_peak & clear_of(times, fixed, _SAME_BOUNDARY_SECONDS)), constraints
    )
