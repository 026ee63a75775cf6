"""Novelty: where new words come in and old ones stop, at the scale of a sentence."""

import numpy as np

from segmenter.arrays import Bools, Floats, running_total
from segmenter.features.cohesion import (
    CHAIN_WORDS,
    chain_weight,
    repeats,
    term_weight,
    term_window,
    terms_before,
    terms_so_far,
)
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side, signal
from segmenter.features.speakers import run_length
from segmenter.features.windows import words_from
from segmenter.text.tokens import ENDS_QUESTION

# A chain that goes on for this many more uses names a subject.
_LASTING = 2
_LONGEST_RUN = 120


@shared
def is_new(meeting: Meeting) -> Bools:
    """Whether each token begins a chain that lasts."""
    before, after = repeats(meeting, CHAIN_WORDS)
    new = np.zeros(len(meeting.transcript.tokens), bool)
    new[meeting.terms.stem_of_form[meeting.transcript.tokens.form] >= 0] = (before == 0) & (after >= _LASTING)
    return new


@shared
def _leaning(meeting: Meeting) -> Floats:
    before, after = repeats(meeting, CHAIN_WORDS)
    return running_total(term_weight(meeting) * (np.log1p(after) - np.log1p(before)))


@signal("cohesion", "how much more the words {window} are said later than earlier", unit="words")
def leaning(meeting: Meeting, side: Side, size: int) -> Floats:
    start, stop = term_window(meeting, side, size)
    return _leaning(meeting)[stop] - _leaning(meeting)[start]


@signal("cohesion", "the turn from old words to new ones, over {size} on either side", unit="words")
def leaning_turn(meeting: Meeting, side: Side, size: int) -> Floats:
    return leaning(meeting, "right", size) - leaning(meeting, "left", size)


def _in_rest_of_run(meeting: Meeting, total: Floats) -> Floats:
    """From a running total over terms, a smoothed mean from each break to the next change of speaker."""
    stops = meeting.positions + run_length(meeting, "right", _LONGEST_RUN).astype(np.int64)
    start, stop = terms_before(meeting, 0), terms_so_far(meeting)[stops]
    return (total[stop] - total[start]) / (stop - start + 3)


@signal("cohesion", "how many new chains this speaker goes on to begin, for each content word")
def run_novelty(meeting: Meeting, side: Side, size: int) -> Floats:
    return _in_rest_of_run(meeting, chain_weight(meeting, "right"))


@signal("cohesion", "how much this speaker goes on to repeat earlier words, for each content word")
def run_repetition(meeting: Meeting, side: Side, size: int) -> Floats:
    before, _ = repeats(meeting, CHAIN_WORDS)
    return _in_rest_of_run(meeting, running_total(np.log1p(before) * term_weight(meeting)))


@signal("cohesion", "the new chains that this speaker begins on the way to a question")
def question_novelty(meeting: Meeting, side: Side, size: int) -> Floats:
    asked = np.flatnonzero(meeting.transcript.tokens.marked(ENDS_QUESTION))
    asks = words_from(asked, meeting, "right", _LONGEST_RUN) < run_length(meeting, "right", _LONGEST_RUN)
    return np.where(asks, run_novelty(meeting, side, size), -1.0)
