"""What the learned cue weights say of each break."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter

import numpy as np

from segmenter.arrays import Floats, Ints, reduce_ranges
from segmenter.features.cue_weights import NEW_WORD, NUMBER, PARTICIPANT, MarkedText, Vocabulary
from segmenter.features.floor import named_speaker
from segmenter.features.meeting import Meeting, shared
from segmenter.features.novelty import is_new
from segmenter.features.registry import Side, signal
from segmenter.features.sentences import is_proper, opens_sentence
from segmenter.features.windows import break_window

# The questions that weights are learned for: whether a topic starts here, whether a topic or a subtopic does,
# and, given that one starts nearby, whether this is its first sentence.
TOPIC, SUBTOPIC, PLACE = "topic", "subtopic", "place"

CUE_SCORE = "cue score"
cue_signal = partial(signal, "cues", theme=CUE_SCORE)


@shared
def marked_text(meeting: Meeting) -> MarkedText:
    tokens = meeting.transcript.tokens
    is_number = np.fromiter(map(str.isdigit, map(itemgetter(0), tokens.forms)), bool)[tokens.form]
    kinds = {NEW_WORD: is_new(meeting), NUMBER: is_number, PARTICIPANT: named_speaker(meeting) >= 0}
    return MarkedText(meeting.cue_tokens, opens_sentence(meeting), is_proper(meeting), kinds)


@shared
def cue_items(meeting: Meeting, vocabulary: Vocabulary) -> Ints:
    return vocabulary.items(marked_text(meeting))


@shared
def _zones(meeting: Meeting, question: str) -> Floats:
    cues = meeting.recipe.cues[question]
    return cues.zones(cue_items(meeting, cues.vocabulary), meeting.positions)


@shared
def cue_total(meeting: Meeting, question: str) -> Floats:
    return _zones(meeting, question).sum(axis=0)


@shared
def excess(meeting: Meeting, question: str) -> Floats:
    """The score less the meeting's mean."""
    return cue_total(meeting, question) - cue_total(meeting, question).mean()


def _highest(meeting: Meeting, scores: Floats, seconds: int) -> Floats:
    return reduce_ranges(np.maximum, scores, *break_window(meeting, seconds))


@cue_signal("the learned cue score")
def cue_score(meeting: Meeting, side: Side, size: int) -> Floats:
    return cue_total(meeting, TOPIC)


@cue_signal("the cue score of the words {side}")
def cue_side(meeting: Meeting, side: Side, size: int) -> Floats:
    after = meeting.recipe.cues[TOPIC].edges[:-1] >= 0
    return _zones(meeting, TOPIC)[after == (side == "right")].sum(axis=0)


@cue_signal("the cue score of the first {size}", unit="words")
def cue_opening(meeting: Meeting, side: Side, size: int) -> Floats:
    edges = meeting.recipe.cues[TOPIC].edges
    return _zones(meeting, TOPIC)[(edges[:-1] >= 0) & (edges[1:] <= size)].sum(axis=0)


@cue_signal("the best cue score {window} (0 is this meeting's usual)")
def cue_best(meeting: Meeting, side: Side, size: int) -> Floats:
    return _highest(meeting, cue_total(meeting, TOPIC), size) - cue_total(meeting, TOPIC).mean()


@cue_signal("the cue score's lead over the break {side}")
def cue_lead(meeting: Meeting, side: Side, size: int) -> Floats:
    score = cue_total(meeting, TOPIC)
    return np.diff(score, prepend=score[0]) if side == "left" else -np.diff(score, append=score[-1])


@cue_signal("the meeting's spread of cue scores", per_meeting=True)
def cue_spread(meeting: Meeting, side: Side, size: int) -> Floats:
    return np.full(len(meeting.times), cue_total(meeting, TOPIC).std())


@signal("cues", "the meeting's share of words that are known as cues", per_meeting=True)
def cue_coverage(meeting: Meeting, side: Side, size: int) -> Floats:
    """About 0.9 in English, less in a language whose common words stand for English ones, and 0 in any other."""
    vocabulary = meeting.recipe.cues[TOPIC].vocabulary
    known = vocabulary.is_word[cue_items(meeting, vocabulary)[0] - 1]
    return np.full(len(meeting.times), known.sum() / max(len(known), 1))


@cue_signal("the cue score in standard deviations from this meeting's usual")
def cue_standard(meeting: Meeting, side: Side, size: int) -> Floats:
    return excess(meeting, TOPIC) / (cue_total(meeting, TOPIC).std() + 0.1)


def _register_contrasts(prefix: str, wording: str, score: Callable[[Meeting], Floats]) -> None:
    """Two signals for one score: its excess over the meeting's mean, and its shortfall from the best nearby."""

    @cue_signal(f"{wording} (0 is this meeting's usual)", name=f"{prefix}cue_excess")
    def above_mean(meeting: Meeting, side: Side, size: int) -> Floats:
        return score(meeting) - score(meeting).mean()

    @cue_signal(f"{wording} less the best {{window}}", name=f"{prefix}cue_shortfall")
    def shortfall(meeting: Meeting, side: Side, size: int) -> Floats:
        return score(meeting) - _highest(meeting, score(meeting), size)


def _joint(meeting: Meeting) -> Floats:
    return cue_total(meeting, PLACE) + cue_total(meeting, TOPIC) / 2


_register_contrasts("", "the cue score", lambda meeting: cue_total(meeting, TOPIC))
_register_contrasts("subtopic_", "the cue score for subtopics", lambda meeting: cue_total(meeting, SUBTOPIC))
_register_contrasts("place_", "the cue score for a first sentence", lambda meeting: cue_total(meeting, PLACE))
_register_contrasts("joint_", "the cue score for a topic's first sentence", _joint)
