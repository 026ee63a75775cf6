"""What punctuation and capitals show."""

import numpy as np

from segmenter.arrays import Bools, Floats
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side, signal
from segmenter.features.windows import count_in_window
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
    content = meeting.terms.stem_of_form[tokens.form] >= 0
    result: Bools = tokens.marked(CAPITAL) & ~opens_sentence(meeting) & content
    return result


@shared
def ends_with(meeting: Meeting, mark: int) -> Bools:
    """Whether each unit's last token has this mark."""
    marked = np.append(False, meeting.transcript.tokens.marked(mark))
    result: Bools = marked[meeting.transcript.token_offsets[1:]] & (meeting.sizes > 0)
    return result


@signal("cues", "questions {window}", unit="words")
def questions(meeting: Meeting, side: Side, size: int) -> Floats:
    return count_in_window(np.flatnonzero(meeting.transcript.tokens.marked(ENDS_QUESTION)), meeting, side, size)
