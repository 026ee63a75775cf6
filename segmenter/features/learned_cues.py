"""What the learned cue weights say of each break."""

import numpy as np

from segmenter.arrays import Floats, Ints
from segmenter.features.cue_weights import Vocabulary
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side, signal
from segmenter.features.sentences import is_proper, opens_sentence
from segmenter.transcript.nearby import highest

TOPIC = "topic"


@shared
def cue_items(meeting: Meeting, vocabulary: Vocabulary) -> Ints:
    return vocabulary.items(meeting.transcript.tokens, opens_sentence(meeting), is_proper(meeting))


@shared
def _zones(meeting: Meeting, question: str) -> Floats:
    cues = meeting.recipe.cues[question]
    return cues.zones(cue_items(meeting, cues.vocabulary), meeting.positions)


@shared
def _score(meeting: Meeting, question: str) -> Floats:
    result: Floats = _zones(meeting, question).sum(axis=0)
    return result


@signal("cues", "the learned cue score")
def cue_score(meeting: Meeting, side: Side, size: int) -> Floats:
    return _score(meeting, TOPIC)


@signal("cues", "the cue score of the words {side}")
def cue_side(meeting: Meeting, side: Side, size: int) -> Floats:
    after = meeting.recipe.cues[TOPIC].edges[:-1] >= 0
    result: Floats = _zones(meeting, TOPIC)[after == (side == "right")].sum(axis=0)
    return result


@signal("cues", "the cue score of the first {size}", unit="words")
def cue_opening(meeting: Meeting, side: Side, size: int) -> Floats:
    edges = meeting.recipe.cues[TOPIC].edges
    result: Floats = _zones(meeting, TOPIC)[(edges[:-1] >= 0) & (edges[1:] <= size)].sum(axis=0)
    return result


@signal("cues", "the cue score (0 is this meeting's usual)")
def cue_excess(meeting: Meeting, side: Side, size: int) -> Floats:
    result: Floats = _score(meeting, TOPIC) - _score(meeting, TOPIC).mean()
    return result


@signal("cues", "the cue score less the best {window}")
def cue_shortfall(meeting: Meeting, side: Side, size: int) -> Floats:
    return _score(meeting, TOPIC) - highest(meeting.times, _score(meeting, TOPIC), size)


@signal("cues", "the best cue score {window} (0 is this meeting's usual)")
def cue_best(meeting: Meeting, side: Side, size: int) -> Floats:
    result: Floats = highest(meeting.times, _score(meeting, TOPIC), size) - _score(meeting, TOPIC).mean()
    return result


@signal("cues", "the cue score's lead over the break {side}")
def cue_lead(meeting: Meeting, side: Side, size: int) -> Floats:
    score = _score(meeting, TOPIC)
    return np.diff(score, prepend=score[0]) if side == "left" else -np.diff(score, append=score[-1])


@signal("cues", "the meeting's spread of cue scores")
def cue_spread(meeting: Meeting, side: Side, size: int) -> Floats:
    return np.full(len(meeting.times), _score(meeting, TOPIC).std())
