"""Following an agenda: the evidence for each item at each place, weighed by learned weights."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Bools, Floats, Ints
from segmenter.decoding.agenda import OFF
from segmenter.decoding.scores import Scores
from segmenter.features.meeting import Meeting
from segmenter.methods.agenda import following, format_2
from segmenter.methods.agenda.evidence import spoken_evidence
from segmenter.methods.agenda.unspoken import gather_evidence

# The chance that an item was discussed, where a language model found no talk on it and where it found some.
_LLM_CONFIDENCE = (0.1, 0.97)
# A peak of this confidence divides an item: for an agenda that nobody says aloud, and for a spoken one.
_DIVIDING = (0.4, 1.1)


class Followed(NamedTuple):
    # For each unit, its item or OFF.
    item: Ints
    # For each item, the chance that it was discussed.
    confidence: Floats
    # The confidence with which a peak divides an item.
    dividing: float = math.inf
    # The items' words were hardly said, so another meeting's agenda might have passed as well.
    is_by_order: bool = False

    @property
    def is_used(self) -> bool:
        return bool((self.item != OFF).any())

    def overruled(self, decided: Bools, chosen: Ints) -> "Followed":
        """With a language model's items for the units that it decided."""
        item, indices = np.where(decided, chosen, self.item), np.arange(len(self.confidence))
        unfound = np.where(decided.all(), _LLM_CONFIDENCE[0], self.confidence)
        confidence = np.where(np.isin(indices, item[decided]), _LLM_CONFIDENCE[1], unfound)
        return Followed(item, confidence, self.dividing, self.is_by_order and not decided.any())


def read_weights(plain: Mapping[str, float]) -> dict[str, float]:
    """A model file's agenda weights. Raises `LookupError` if one is missing, `ValueError` if one is not a number."""
    names = [*format_2.WEIGHT_NAMES]
    if _is_current(plain):
        names = [*following.REGRESSION_NAMES]
        # The other weights come in pairs, so require the partner of each one that is present.
        paired = [name.removesuffix(following.IF_SPOKEN) for name in plain if name not in names]
        names += [*paired, *(name + following.IF_SPOKEN for name in paired)]
    weights = {name: plain[name] for name in names}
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
    if _is_current(weights):
        evidence = gather_evidence(meeting, scores, agenda)
        path, confidence = following.follow(evidence, weights)
        dividing = float(np.interp(evidence.spoken, (0, 1), _DIVIDING))
    else:
        evidence, dividing = spoken_evidence(meeting, scores, agenda), math.inf
        path, confidence = format_2.follow(evidence, weights)
    is_item = np.array([*map(bool, evidence.wordings)])
    is_by_order = _is_current(weights) and evidence.spoken == 0 and bool((path != OFF).any())
    return Followed(np.repeat(path, np.diff(evidence.first, append=units)), confidence * is_item, dividing, is_by_order)


def _is_current(weights: Mapping[str, float]) -> bool:
    return any(name.endswith(following.IF_SPOKEN) for name in weights)
