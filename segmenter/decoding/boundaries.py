"""A method's scores and the caller's options, to the boundaries of each level."""

from dataclasses import dataclass, replace

import numpy as np

from segmenter.arrays import Ints
from segmenter.decoding.selection import NEAR_SECONDS, distance_to_nearest, pick, pick_count
from segmenter.errors import InputError
from segmenter.features.meeting import Meeting
from segmenter.methods.base import Method, Scores
from segmenter.methods.rules.model import Ensemble
from segmenter.schema import Options

# Scores are rounded before they meet the threshold, so that the answer agrees with itself.
_DECIMALS = 5


@dataclass(frozen=True)
class Found:
    """One level's scores, and the breaks chosen from them."""

    scores: Scores
    breaks: Ints


def find_boundaries(meeting: Meeting, method: Method, options: Options) -> list[Found]:
    """Level 1, and level 2 if subtopics are asked for."""
    if options.subtopics and not isinstance(method, Ensemble):
        message = "Only the method `rules` finds subtopics. Use it, or leave this option out."
        raise InputError("subtopics_need_rules", message, ["options", "subtopics"])
    times, span = meeting.times, (0.0, meeting.transcript.duration)
    if not len(times):
        return [Found(Scores(times, times, np.zeros(0, bool), 0.0, lambda _: []), np.zeros(0, np.int64))]
    scores = _settled(method.score(meeting), options)
    shortest = method.min_seconds if options.min_seconds is None else options.min_seconds
    if options.segments is None:
        breaks = pick(
            times, scores.confidence, scores.is_peak & (scores.confidence >= scores.threshold), span, shortest
        )
    else:
        rank = np.where(scores.is_peak, 1 + scores.confidence, scores.probability)
        breaks = pick_count(times, rank, span, shortest, min(options.segments - 1, len(times)))
    found = [Found(scores, breaks)]
    if options.subtopics and isinstance(method, Ensemble):
        scores = _settled(method.score(meeting, 2), options)
        clear = distance_to_nearest(times, times[breaks]) > NEAR_SECONDS
        found.append(Found(scores, np.flatnonzero(scores.is_peak & clear & (scores.confidence >= scores.threshold))))
    return found


def _settled(scores: Scores, options: Options) -> Scores:
    confidence = scores.confidence.clip(0, 1).round(_DECIMALS)
    threshold = round(scores.threshold, _DECIMALS) if options.threshold is None else options.threshold
    probability = scores.probability.clip(0, 1).round(_DECIMALS)
    return replace(scores, probability=probability, confidence=confidence, threshold=threshold)
