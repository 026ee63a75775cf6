"""Scoring only what was spoken, each part in its own language."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from segmenter.arrays import Bools, Ints
from segmenter.decoding.scores import Scores
from segmenter.features.meeting import Meeting, shared
from segmenter.methods.base import Method
from segmenter.transcript.mixing import read_in_second
from segmenter.transcript.nearby import mass

# Each language is scored with this much of the other around it, so that the change of language is scored too.
_CONTEXT_SECONDS = 120.0


def score_speech(method: Method, meeting: Meeting, level: int) -> Scores:
    """Scores for every break. The method sees a silenced unit as a pause, and the break before one has no chance."""
    if not meeting.transcript.second_language and not meeting.transcript.is_silenced.any():
        return _score(method, meeting, level)
    scores = [
        _score(method, part, level).carried(breaks, len(meeting.times), "this break is in a silence")
        for part, breaks in _parts(meeting)
    ]
    return scores[0] if len(scores) == 1 else _merged(scores[0], scores[1], in_second_language(meeting)[1][1:])


@shared
def in_second_language(meeting: Meeting) -> tuple[Meeting, Bools]:
    """A mixed meeting as its second language reads it, and the units that are in that language."""
    transcript, recipe = meeting.transcript, meeting.recipe
    second, is_second = read_in_second(transcript, recipe.tokeniser_for(transcript.second_language))
    return Meeting(second, recipe), is_second


def _score(method: Method, meeting: Meeting | None, level: int) -> Scores:
    return method.score(meeting, level) if meeting and len(meeting.times) else Scores.of_no_breaks()


@shared
def _parts(meeting: Meeting) -> list[tuple[Meeting | None, Ints]]:
    """For each language, its speech as a meeting of its own, and where that meeting's breaks are in the whole."""
    is_spoken, clock = ~meeting.transcript.is_silenced, meeting.transcript.clock
    if not meeting.transcript.second_language:
        return [_part(meeting, is_spoken)]
    second, is_second = in_second_language(meeting)
    return [
        _part(reading, is_spoken & (mass(clock, is_own.astype(float), _CONTEXT_SECONDS) > 0))
        for reading, is_own in ((meeting, ~is_second), (second, is_second))
    ]


def _part(meeting: Meeting, chosen: Bools) -> tuple[Meeting | None, Ints]:
    units = np.flatnonzero(chosen)
    part = replace(meeting.transcript, written=None).select(units).without_absent_speakers()
    return Meeting(part, meeting.recipe) if len(units) else None, units[1:] - 1


def _merged(first: Scores, second: Scores, is_second: Bools) -> Scores:
    def explain(of_first: Callable[[Ints], Sequence[Any]], of_second: Callable[[Ints], Sequence[Any]], at: Ints) -> Any:
        return [pair[int(side)] for *pair, side in zip(of_first(at), of_second(at), is_second[at], strict=True)]

    return replace(
        first,
        probability=np.where(is_second, second.probability, first.probability),
        confidence=np.where(is_second, second.confidence, first.confidence),
        is_peak=np.where(is_second, second.is_peak, first.is_peak),
        threshold=max(first.threshold, second.threshold),
        reasons=partial(explain, first.reasons, second.reasons),
        credit=partial(explain, first.credit, second.credit),
    )
