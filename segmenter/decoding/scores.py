"""What a method hands to decoding."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from segmenter.arrays import Bools, Floats, Ints
from segmenter.schema import Reason

# Scores are rounded as the answer shows them before they meet the threshold, so the shown values explain the choice.
_DECIMALS = 5


@dataclass(frozen=True)
class Scores:
    """One level's scores for each break."""

    probability: Floats
    confidence: Floats
    # The best break of each neighbourhood. It is a boundary if its confidence reaches the threshold.
    is_peak: Bools
    threshold: float
    # For each of some breaks: the rules behind it, and what each family of features adds to its score.
    # A method need give neither.
    reasons: Callable[[Ints], list[list[Reason]]] = lambda breaks: [[] for _ in breaks]
    credit: Callable[[Ints], Sequence[Mapping[str, float]]] = lambda breaks: [{} for _ in breaks]

    @classmethod
    def of_no_breaks(cls) -> "Scores":
        return cls(np.zeros(0), np.zeros(0), np.zeros(0, bool), 0.0)

    def rounded(self) -> "Scores":
        return replace(
            self,
            probability=self.probability.clip(0, 1).round(_DECIMALS),
            confidence=self.confidence.clip(0, 1).round(_DECIMALS),
            threshold=round(self.threshold, _DECIMALS),
        )

    def carried(self, places: Ints, count: int, reason: str = "the caller placed this break") -> "Scores":
        """These scores moved to `places` among `count` breaks. The other breaks score zero, and give `reason`."""
        probability, confidence, is_peak = np.zeros(count), np.zeros(count), np.zeros(count, bool)
        probability[places], confidence[places], is_peak[places] = self.probability, self.confidence, self.is_peak

        def of_scored(explain: Callable[[Ints], Sequence[Any]], otherwise: Any, breaks: Ints) -> list[Any]:
            _, known, former = np.intersect1d(breaks, places, return_indices=True)
            explained = dict(zip(known.tolist(), explain(former), strict=True))
            return [explained.get(place, otherwise) for place in range(len(breaks))]

        reasons = partial(of_scored, self.reasons, [{"rule": reason, "weight": 0.0}])
        return Scores(probability, confidence, is_peak, self.threshold, reasons, partial(of_scored, self.credit, {}))

    def passing(self, threshold: float | None) -> Bools:
        """The peaks that reach this threshold, or else the method's own."""
        return self.is_peak & (self.confidence >= (self.threshold if threshold is None else threshold))
