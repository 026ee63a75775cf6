"""The steps from rules to scores. Training runs the same ones, with models that have not seen the meeting."""

from dataclasses import dataclass

import numpy as np

from segmenter.arrays import Bools, Floats, logit, ratio
from segmenter.decoding.peaks import Gathering, Peaks, Spacing, Suppression, gather
from segmenter.decoding.threshold import AdaptiveThreshold
from segmenter.features.meeting import Meeting
from segmenter.methods.rules.candidates import Candidates, Neighbourhood
from segmenter.transcript.nearby import mass


@dataclass(frozen=True)
class Stages:
    """The constants that join the stages. A model file records its own."""

    usual_segment_words: float
    spacing: Spacing
    gathering: Gathering
    neighbourhood: Neighbourhood
    # `confidence` away from a peak comes from the probability within so many seconds, kept between these bounds.
    near_seconds: float
    least_near: float
    most_near: float
    suppression: Suppression
    adaptive_threshold: AdaptiveThreshold

    def prior(self, meeting: Meeting) -> float:
        """Log-odds. The fewer the breaks in a stretch of speech, the likelier each is to be its boundary."""
        return float(np.log(np.clip(meeting.sizes.mean(), 1, self.usual_segment_words / 2) / self.usual_segment_words))

    def candidates(self, meeting: Meeting, probability: Floats) -> Candidates:
        peaks = gather(meeting.times, probability, meeting.transcript.duration, self.spacing, self.gathering)
        return Candidates(meeting, probability, peaks, self.neighbourhood)

    def eligible(self, meeting: Meeting, peaks: Peaks, confidence: Floats) -> tuple[Bools, float]:
        """Which peaks may be boundaries, and the share of the threshold that they must reach."""
        survives = self.suppression.survivors(meeting.times[peaks.breaks], meeting.transcript.duration, confidence)
        return survives, self.adaptive_threshold.share(confidence)

    def log_odds_nearby(self, times: Floats, probability: Floats) -> Floats:
        """The log-odds of a boundary near each break, before calibration."""
        return logit(np.clip(mass(times, probability, self.near_seconds), self.least_near, self.most_near))


def distribute(first: Floats, peaks: Peaks, confidence: Floats, weight: Floats) -> Floats:
    """Divide each peak's confidence among its breaks, by weight. A break near no peak keeps its first probability."""
    scale = ratio(confidence, np.bincount(peaks.owner, weight, len(confidence) + 1)[:-1])
    return np.where(peaks.owner < len(scale), weight * np.append(scale, 0)[peaks.owner], first)
