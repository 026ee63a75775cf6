"""The method `lcseg`: lexical cohesion alone. It needs no training."""

from dataclasses import dataclass, field
from typing import ClassVar

from segmenter.arrays import Ints
from segmenter.decoding.selection import NEAR_SECONDS, highest
from segmenter.features import chains
from segmenter.features.cohesion import lcseg_curves
from segmenter.features.meeting import Meeting, Recipe
from segmenter.methods.base import Scores
from segmenter.schema import MethodName, Reason


@dataclass(frozen=True)
class CohesionOnly:
    name: ClassVar[MethodName] = "lcseg"
    recipe: Recipe = field(default_factory=Recipe)
    min_seconds: float = 30.0
    threshold: None = None

    def score(self, meeting: Meeting) -> Scores:
        probability = lcseg_curves(meeting)[1].clip(0, 1)
        confidence = highest(meeting.times, probability, NEAR_SECONDS)

        def reasons(breaks: Ints) -> list[list[Reason]]:
            depths = probability[breaks].round(4).tolist()
            return [[{"rule": "the depth of the dip in lexical cohesion", "weight": depth}] for depth in depths]

        is_peak = (probability > 0) & (probability == confidence)
        return Scores(probability, confidence, is_peak, chains.cutoff(probability, self.recipe.chains), reasons)

    def describe(self) -> list[Reason]:
        return []
