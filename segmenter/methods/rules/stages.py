"""The steps from rules to scores. Training runs the same ones, with models that have not seen the meeting."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from segmenter.arrays import Bools, Floats, logit, ratio
from segmenter.decoding.easing import Easing
from segmenter.decoding.peaks import Crowding, Gathering, Peaks, Spacing, gather
from segmenter.features.meeting import Meeting
from segmenter.methods.rules.contest import Contest, Rivalry
from segmenter.transcript.nearby import mass


@dataclass(frozen=True)
class Stages:
    """The constants that join the stages. A model file records its own."""

    usual_segment_words: float
    spacing: Spacing
    gathering: Gathering
    rivalry: Rivalry
    # `confidence` away from a peak comes from the probability within so many seconds, kept between these bounds.
    near_seconds: float
    least_near: float
    most_near: float
    crowding: Crowding
    easing: Easing

    def prior(self, meeting: Meeting) -> float:
        """Log-odds. The fewer the breaks in a stretch of speech, the likelier each is to be its boundary."""
        return float(np.log(np.clip(meeting.sizes.mean(), 1, self.usual_segment_words / 2) / self.usual_segment_words))

    def contest(self, meeting: Meeting, probability: Floats) -> Contest:
        peaks = gather(meeting.times, probability, meeting.transcript.duration, self.spacing, self.gathering)
        return Contest(meeting, probability, peaks, self.rivalry)

    def candidates(self, meeting: Meeting, peaks: Peaks, judged: Floats) -> tuple[Bools, float]:
        """Which peaks may be boundaries, and the share of the threshold that they must reach."""
        survives = self.crowding.survivors(meeting.times[peaks.breaks], meeting.transcript.duration, judged)
        return survives, self.easing.share(judged)

    def within_reach(self, times: Floats, probability: Floats) -> Floats:
        """The log-odds of a boundary near each break, before calibration."""
        result: Floats = logit(np.clip(mass(times, probability, self.near_seconds), self.least_near, self.most_near))
        return result

    def to_plain(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "Stages":
        parts = {"spacing": Spacing, "gathering": Gathering, "rivalry": Rivalry, "crowding": Crowding, "easing": Easing}
        return cls(**{**plain, **{key: part(**plain[key]) for key, part in parts.items()}})


def share_out(first: Floats, peaks: Peaks, confidence: Floats, weight: Floats) -> Floats:
    """Divide each peak's confidence among its breaks, by weight. A break near no peak keeps its first probability."""
    scale = ratio(confidence, np.bincount(peaks.owner, weight, len(confidence) + 1)[:-1])
    return np.where(peaks.owner < len(scale), weight * np.append(scale, 0)[peaks.owner], first)
