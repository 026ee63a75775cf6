"""A threshold that suits the meeting."""

from dataclasses import dataclass

import numpy as np

from segmenter.arrays import Floats, running_total


@dataclass(frozen=True)
class AdaptiveThreshold:
    """Lowers the threshold in a meeting whose peaks are all doubtful, as in a language with no cues.

    For calibrated scores, F1 is highest at a threshold in proportion to the best F1 that can be reached, and the
    scores themselves give an estimate of that F1. A model file records its own constants.
    """

    # A meeting with at least this expected F1 keeps the whole threshold.
    usual_f1: float
    # The estimate is smoothed towards `usual_f1` by this pseudo-count, so that a short meeting may have no boundary.
    evidence: float
    least_share: float

    def share(self, confidence: Floats) -> float:
        """The share of the threshold that applies to a meeting with these peaks.

        Choosing all eight peaks has an expected F1 of (2 × 2 + 2 × 0.5) / (8 + 2 + 2), five sixths of the usual:

        >>> round(AdaptiveThreshold(usual_f1=0.5, evidence=2, least_share=0).share(np.full(8, 0.25)), 3)
        0.833
        """
        hits = running_total(-np.sort(-confidence))
        f1 = (2 * hits + self.evidence * self.usual_f1) / (np.arange(len(hits)) + hits[-1] + self.evidence)
        return float(np.clip(f1.max() / self.usual_f1, self.least_share, 1))
