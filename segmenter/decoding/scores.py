"""What a method hands to decoding."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from segmenter.arrays import Bools, Floats, Ints
from segmenter.schema import Reason

# Part of the answer's format. Scores are rounded before they meet the threshold, so that it agrees with itself.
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
    reasons: Callable[[Ints], list[list[Reason]]]
    credit: Callable[[Ints], Sequence[Mapping[str, float]]]

    @classmethod
    def of_no_breaks(cls) -> "Scores":
        return cls(np.zeros(0), np.zeros(0), np.zeros(0, bool), 0.0, lambda _: [], lambda _: [])

    def rounded(self) -> "Scores":
        return replace(
            self,
            probability=self.probability.clip(0, 1).round(_DECIMALS),
            confidence=self.confidence.clip(0, 1).round(_DECIMALS),
            threshold=round(self.threshold, _DECIMALS),
        )

    def passing(self, threshold: float | None) -> Bools:
        """The peaks that reach this threshold, or else the method's own."""
        return self.is_peak & (self.confidence >= (self.threshold if threshold is None else threshold))
