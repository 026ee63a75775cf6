"""Following an agenda: the evidence for each item at each place, weighed by learned weights."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Bools, Floats, Ints
from segmenter.decoding.agenda import OFF
from segmenter.decoding.scores import Scores
from segmenter.features.meeting import Meeting
from segmenter.methods.agenda import format_2
from segmenter.methods.agenda.evidence import spoken_evidence

# The chance that an item was discussed, where a language model found no talk on it and where it found some.
_LLM_CONFIDENCE = (0.1, 0.97)


class Followed(NamedTuple):
    # For each unit, its item or OFF.
    item: Ints
    # For each item, the chance that it was discussed.
    confidence: Floats
    # The confidence with which a peak divides an item.
    dividing: float = math.inf

    @property
    def is_used(self) -> bool:
        return bool((self.item != OFF).any())

    def overruled(self, decided: Bools, chosen: Ints) -> "Followed":
        """With a language model's items for the units that it decided."""
        item, indices = np.where(decided, chosen, self.item), np.arange(len(self.confidence))
        unfound = np.where(decided.all(), _LLM_CONFIDENCE[0], self.confidence)
        return self._replace(
            item=item, confidence=np.where(np.isin(indices, item[decided]), _LLM_CONFIDENCE[1], unfound)
        )


def read_weights(plain: Mapping[str, float]) -> dict[str, float]:
    """A model file's agenda weights. Raises `LookupError` if one is missing, `ValueError` if one is not a number."""
    weights = {name: plain[name] for name in format_2.WEIGHT_NAMES}
    if not all(isinstance(weight, int | float) and math.isfinite(weight) for weight in weights.values()):
        raise ValueError("an agenda weight is not a finite number")
    return weights


def follow_agenda(
    meeting: Meeting, scores: Scores, agenda: Sequence[str], weights: Mapping[str, float] | None
) -> Followed:
    """Every unit is OFF if the talk does not bear the agenda out."""
    units = len(meeting.transcript)
    if not (agenda and weights):
        return Followed(np.full(units, OFF), np.zeros(len(agenda)))
    evidence = spoken_evidence(meeting, scores, agenda)
    path, confidence = format_2.follow(evidence, weights, meeting.transcript.unfinished)
    is_item = np.array([*map(bool, evidence.wordings)])
    return Followed(np.repeat(path, np.diff(evidence.first, append=units)), confidence * is_item)
