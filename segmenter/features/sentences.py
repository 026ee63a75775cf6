"""What punctuation and capitals show."""

import numpy as np

from segmenter.arrays import Bools, Floats
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side, signal
from segmenter.features.windows import count_in_window, words_from
from segmenter.text.tokens import CAPITAL, ENDS_QUESTION, ENDS_SENTENCE


@shared
def opens_sentence(meeting: Meeting) -> Bools:
    """Whether each token is the first of a sentence or of a unit."""
    opens = np.append(True, meeting.transcript.tokens.marked(ENDS_SENTENCE))
    opens[meeting.transcript.token_offsets] = True
    return opens[:-1]


@shared
def is_proper(meeting: Meeting) -> Bools:
    """Whether each token is a content word with a capital that no sentence start explains."""
    tokens = meeting.transcript.tokens
    if meeting.foreign and not meeting.foreign.capitals_mark_names:
        return np.zeros(len(tokens), bool)
    content = meeting.terms.stem_of_form[tokens.form] >= 0
    return tokens.marked(CAPITAL) & ~opens_sentence(meeting) & content


@shared
def ends_with(meeting: Meeting, mark: int) -> Bools:
    """Whether each unit's last token has this mark."""
    marked = np.append(False, meeting.transcript.tokens.marked(mark))
    return marked[meeting.transcript.token_offsets[1:]] & (meeting.sizes > 0)


@signal("cues", "questions {window}", unit="words")
def questions(meeting: Meeting, side: Side, size: int) -> Floats:
    return count_in_window(np.flatnonzero(meeting.transcript.tokens.marked(ENDS_QUESTION)), meeting, side, size)


@signal("pace", "words to the nearest end of a sentence {side}")
def words_to_stop(meeting: Meeting, side: Side, size: int) -> Floats:
    return words_from(np.flatnonzero(meeting.transcript.tokens.marked(ENDS_SENTENCE)), meeting, side, size)


@signal("cues", "words to the nearest end of a question {side}")
def words_to_question(meeting: Meeting, side: Side, size: int) -> Floats:
    return words_from(np.flatnonzero(meeting.transcript.tokens.marked(ENDS_QUESTION)), meeting, side, size)


@signal("pace", "whether the break is inside a turn (0 is this meeting's usual)")
def inside_turn(meeting: Meeting, side: Side, size: int) -> Floats:
    inside = meeting.transcript.first_word[1:] > 0
    return inside - inside.mean()
