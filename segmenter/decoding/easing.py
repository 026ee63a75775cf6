"""A threshold that suits the meeting."""

from dataclasses import dataclass

import numpy as np

from segmenter.arrays import Floats, running_total


@dataclass(frozen=True)
class Easing:
    """The threshold that gives the best F1 is in proportion to that F1, and calibrated peaks foretell it.

    So where the evidence is spread thin, as in a language with no cues, the threshold falls and the count holds.
    A model file records its own constants.
    """

    # A meeting that promises at least this F1 gets the whole threshold.
    usual_f1: float
    # Every meeting starts with so many boundaries' worth of the usual, so that a short one is not forced to have any.
    evidence: float
    least_share: float

    def share(self, confidence: Floats) -> float:
        """The share of the threshold that applies to a meeting with these peaks.

        Taking all eight of these promises (2 × 2 + 2 × 0.5) / (8 + 2 + 2), which is five sixths of the usual:

        >>> round(Easing(usual_f1=0.5, evidence=2, least_share=0).share(np.full(8, 0.25)), 3)
        0.833
        """
        hits = running_total(-np.sort(-confidence))
        promise = (2 * hits + self.evidence * self.usual_f1) / (np.arange(len(hits)) + hits[-1] + self.evidence)
        return float(np.clip(promise.max() / self.usual_f1, self.least_share, 1))
