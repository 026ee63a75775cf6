"""The method `lcseg`: lexical cohesion alone. It needs no training."""

from dataclasses import dataclass, field
from typing import ClassVar

from segmenter.arrays import Ints
from segmenter.decoding.scores import Scores
from segmenter.features import chains
from segmenter.features.cohesion import lcseg_curves
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.schema import MethodName, Reason
from segmenter.transcript.nearby import NEAR_SECONDS, highest


@dataclass(frozen=True)
class LcsegMethod:
    name: ClassVar[MethodName] = "lcseg"
    recipe: Recipe = field(default_factory=Recipe)
    min_seconds: float = 30.0
    threshold: ClassVar[None] = None
    depth: ClassVar[int] = 1

    def score(self, meeting: Meeting, level: int = 1) -> Scores:
        probability = lcseg_curves(meeting)[1].clip(0, 1)
        confidence = highest(meeting.times, probability, NEAR_SECONDS)

        def reasons(breaks: Ints) -> list[list[Reason]]:
            depths = probability[breaks].round(4).tolist()
            return [[{"rule": "the depth of the dip in lexical cohesion", "weight": depth}] for depth in depths]

        def credit(breaks: Ints) -> list[dict[str, float]]:
            return [{"cohesion": depth} for depth in probability[breaks].tolist()]

        is_peak = (probability > 0) & (probability == confidence)
        return Scores(probability, confidence, is_peak, chains.cutoff(probability, self.recipe.chains), reasons, credit)

    def describe(self) -> list[Reason]:
        return []

    def notes(self) -> list[str]:
        return []
