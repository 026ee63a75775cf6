"""Choosing what to say of a boundary: the families of features that added most to its score."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from segmenter.chapters.reasons import sentences
from segmenter.chapters.reasons.sentences import Scene
from segmenter.methods.outline import Outline
from segmenter.schema import Boundary, Segment

_MOST_SENTENCES = 3
# A family that adds less than this share of the leading family's is not worth a sentence.
_LEAST_SHARE = 0.03
# The rules treat all long silences alike, but no reader would pass over one this long.
_STRIKING_SECONDS = 60.0
_WRITERS = {
    "cues": sentences.cues,
    "silence": sentences.silence,
    "cohesion": sentences.cohesion,
    "speakers": sentences.speakers,
    "pace": sentences.pace,
    "position": sentences.position,
    "overlap": sentences.overlap,
}
_PINNED = "This boundary was pinned."
_PROPOSED = "The language model chose this boundary."
_NOTHING = "No one sign stands out here, but it is the likeliest place left for a boundary."


def add_why(plan: Outline, boundaries: Sequence[Boundary], segments: Sequence[Segment]) -> None:
    """Give each boundary its sentences. A topic is compared with topics, and a subtopic with subtopics."""
    chosen_by = dict.fromkeys(plan.proposed.tolist(), _PROPOSED) | dict.fromkeys(plan.pinned.tolist(), _PINNED)
    sides = (pairwise(segments), (pair for segment in segments for pair in pairwise(segment["subtopics"])))
    for level, (found, pairs) in enumerate(zip(plan.levels, sides, strict=False), 1):
        entries = (boundary for boundary in boundaries if boundary["level"] == level)
        columns = (entries, found.breaks.tolist(), found.scores.credit(found.breaks), pairs)
        for boundary, index, credit, (before, after) in zip(*columns, strict=True):
            scene = Scene(plan.meeting, index, before["keywords"], after["keywords"])
            boundary["why"] = [chosen_by[index]] if index in chosen_by else why(scene, credit)


def why(scene: Scene, credit: Mapping[str, float]) -> list[str]:
    """One to three sentences, the weightiest first. A family with nothing to show for its credit is passed over."""
    ranked = sorted((family for family in credit if family in _WRITERS), key=lambda family: -credit[family])
    families = [family for family in ranked if credit[family] > max(_LEAST_SHARE * credit[ranked[0]], 0)]
    said = {family: sentence for family in families if (sentence := _WRITERS[family](scene))}
    kept = dict(list(said.items())[:_MOST_SENTENCES])
    if "silence" not in kept and scene.silence_before >= _STRIKING_SECONDS:
        return [*list(kept.values())[: _MOST_SENTENCES - 1], sentences.silence(scene) or _NOTHING]
    return list(kept.values()) or [_NOTHING]
