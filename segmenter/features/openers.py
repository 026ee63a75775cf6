"""The paper's cue words, which count where they open a stretch of speech."""

import numpy as np

from segmenter.arrays import Floats
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side, signal
from segmenter.features.windows import unit_window, window_sum


@shared
def _openers(meeting: Meeting) -> Floats:
    """Cue words that open each unit: its first word, and its second too if the first is a cue."""
    tokens, first = meeting.transcript.tokens, meeting.transcript.token_offsets[:-1]
    is_cue = np.append(tokens.among(set(meeting.recipe.cue_words))[tokens.form], [False] * 2)
    result: Floats = (is_cue[first] & (meeting.sizes > 0)) * (1.0 + (is_cue[first + 1] & (meeting.sizes > 1)))
    return result


@signal("cues", "cue words that open a turn {window}")
def cue_openers(meeting: Meeting, side: Side, size: int) -> Floats:
    return window_sum(_openers(meeting), unit_window(meeting, side, size))
