"""What a method is, and how one is run."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from segmenter.arrays import Ints
from segmenter.decoding.boundaries import Constraints, choose_subtopics, choose_topics
from segmenter.decoding.scores import Scores
from segmenter.errors import InputError
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.schema import MethodName, Options, Reason


class Method(Protocol):
    name: ClassVar[MethodName]

    @property
    def recipe(self) -> Recipe: ...

    @property
    def min_seconds(self) -> float: ...

    @property
    def threshold(self) -> float | None:
        """None where it depends on the meeting."""

    @property
    def depth(self) -> int:
        """How many levels of topic it can score."""

    def score(self, meeting: Meeting, level: int = 1) -> Scores:
        """The meeting has at least one break."""

    def describe(self) -> list[Reason]:
        """Every rule, in words."""

    def notes(self) -> list[str]:
        """What a reader of the rules needs to know besides them."""

    def to_plain(self) -> dict[str, Any]:
        """All that its scores depend on, as built-ins and arrays."""


@dataclass(frozen=True)
class Found:
    """One level's scores, and the breaks chosen from them."""

    scores: Scores
    breaks: Ints


def _shortest(method: Method, options: Options) -> float:
    """The model's default gives way to the caller's `max_seconds`."""
    longest = math.inf if options.max_seconds is None else options.max_seconds
    if options.min_seconds is None:
        return min(method.min_seconds, longest / 2)
    if options.min_seconds > longest:
        raise InputError("max_below_min", "This is less than min_seconds. Raise it.", ["options", "max_seconds"])
    return options.min_seconds


def find_boundaries(meeting: Meeting, method: Method, options: Options) -> list[Found]:
    """Level 1, and level 2 if subtopics are asked for."""
    if options.subtopics and method.depth < 2:
        message = "Only the method `rules` finds subtopics. Use it, or leave this option out."
        raise InputError("subtopics_need_rules", message, ["options", "subtopics"])

    def score(level: int) -> Scores:
        return method.score(meeting, level).rounded() if len(meeting.times) else Scores.of_no_breaks()

    constraints = Constraints(
        min_seconds=_shortest(method, options),
        max_seconds=options.max_seconds,
        threshold=options.threshold,
        segments=options.segments,
    )
    scores = score(1)
    topics = Found(scores, choose_topics(meeting.times, meeting.transcript.duration, scores, constraints))
    if not options.subtopics:
        return [topics]
    scores = score(2)
    return [topics, Found(scores, choose_subtopics(meeting.times, scores, topics.breaks, options.threshold))]
