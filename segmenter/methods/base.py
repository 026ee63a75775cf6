"""What a method is."""

from typing import ClassVar, Protocol

from segmenter.decoding.scores import Scores
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.schema import MethodName, Reason


class Method(Protocol):
    """A dataclass. Its fields are all that its scores depend on, and are what a model file stores."""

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
