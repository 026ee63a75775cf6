"""The paper's cue words, which count where they open a stretch of speech."""

from collections.abc import Sequence

import numpy as np

from segmenter.arrays import Floats, Ints, owners
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side, signal
from segmenter.features.sentences import opens_sentence
from segmenter.features.windows import time_window, unit_window, window_sum

# The group of a recipe's phrases that holds the cue words which are rarer at boundaries, such as "and".
CONTINUING = "continuing_cues"


@shared
def _openers(meeting: Meeting) -> Floats:
    """Cue words that open each unit: its first word, and its second too if the first is a cue."""
    tokens, first = meeting.cue_tokens, meeting.transcript.token_offsets[:-1]
    is_cue = np.append(tokens.among(set(meeting.recipe.cue_words))[tokens.form], [False] * 2)
    return (is_cue[first] & (meeting.sizes > 0)) * (1.0 + (is_cue[first + 1] & (meeting.sizes > 1)))


@signal("cues", "cue words that open a turn {window}")
def cue_openers(meeting: Meeting, side: Side, size: int) -> Floats:
    return window_sum(_openers(meeting), unit_window(meeting, side, size))


@shared
def sentence_starts(meeting: Meeting) -> tuple[Ints, Floats]:
    """The first token of each sentence and its time, in time order. A unit's tokens are spread evenly over it."""
    transcript = meeting.transcript
    first = np.flatnonzero(opens_sentence(meeting))
    unit = owners(transcript.token_offsets)[first]
    share = (first - transcript.token_offsets[unit]) / meeting.sizes[unit]
    times = transcript.clock[unit] + share * (meeting.ends - transcript.clock)[unit]
    order = np.argsort(times, kind="stable")
    return first[order], times[order]


@shared
def _cue_times(meeting: Meeting, words: frozenset[str]) -> Floats:
    """A sentence's time once if its first word is one of these, and twice if its second is too."""
    tokens, (first, times) = meeting.cue_tokens, sentence_starts(meeting)
    is_cue = tokens.among(words)[tokens.form]
    is_later_cue = np.append(is_cue & ~opens_sentence(meeting), False)
    return np.repeat(times, is_cue[first] * (1 + is_later_cue[first + 1]))


def _count(words: Sequence[str], meeting: Meeting, side: Side, size: int) -> Floats:
    before, by_end = _cue_times(meeting, frozenset(words)).searchsorted(time_window(meeting, side, size))
    return (by_end - before).astype(np.float64)


@signal("cues", "opening cue words {window}")
def opening_cues(meeting: Meeting, side: Side, size: int) -> Floats:
    return _count(meeting.recipe.cue_words, meeting, side, size)


@signal("cues", "continuing cue words {window}")
def continuing_cues(meeting: Meeting, side: Side, size: int) -> Floats:
    return _count(meeting.recipe.phrases.get(CONTINUING, ()), meeting, side, size)
