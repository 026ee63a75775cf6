"""What a method is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Protocol

from segmenter.arrays import Bools, Floats, Ints
from segmenter.features.meeting import Meeting, Recipe
from segmenter.schema import MethodName, Reason


@dataclass(frozen=True)
class Scores:
    """One level's scores for each break."""

    probability: Floats
    confidence: Floats
    # The best break of each neighbourhood. It is a boundary if its confidence reaches the threshold.
    is_peak: Bools
    threshold: float
    reasons: Callable[[Ints], list[list[Reason]]]


class Method(Protocol):
    name: ClassVar[MethodName]

    @property
    def recipe(self) -> Recipe: ...

    @property
    def min_seconds(self) -> float: ...

    @property
    def threshold(self) -> float | None:
        """None where it depends on the meeting."""

    def score(self, meeting: Meeting) -> Scores:
        """The meeting has at least one break."""

    def describe(self) -> list[Reason]:
        """Every rule, in words."""
