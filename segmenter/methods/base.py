"""What a method is."""

from typing import Any, ClassVar, Protocol

from segmenter.decoding.scores import Scores
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.schema import MethodName, Reason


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
