"""Warnings about transcripts that will be segmented less well than most."""

import numpy as np

from segmenter.errors import Notice
from segmenter.text.languages.english.stop_words import STOP_WORDS
from segmenter.transcript.units import Transcript

# About 80 seconds of speech, so a boundary in the middle is out of reach of both ends.
_LONG_TURN_TOKENS = 200
_LONG_TURN_SHARE = 0.25
# Stop words are over half of spoken English, and under a fifth of its nearest neighbours.
_ENGLISH_SHARE = 0.22
_FEWEST_TOKENS = 20


def advise(transcript: Transcript, split_turns: bool) -> list[Notice]:
    warnings: list[Notice] = []
    tokens, sizes = transcript.tokens, np.diff(transcript.token_offsets)
    in_long_turns = sizes[sizes > _LONG_TURN_TOKENS].sum()
    if not split_turns and in_long_turns > max(_LONG_TURN_SHARE * len(tokens), 2 * _LONG_TURN_TOKENS):
        message = (
            f"{in_long_turns / len(tokens):.0%} of the words are in very long turns, and boundaries inside "
            "them will be missed. Set the option split_turns."
        )
        warnings.append({"code": "long_turns", "message": message})
    uses = np.bincount(tokens.form, minlength=len(tokens.forms))
    english = uses[tokens.among(STOP_WORDS)].sum()
    if english < _ENGLISH_SHARE * len(tokens) and (
        len(tokens) >= _FEWEST_TOKENS or not "".join(tokens.forms).isascii()
    ):
        message = (
            "This does not look like English, but English cue phrases, stop words and stems were still applied. "
            "Boundaries will be less accurate, and titles poor."
        )
        warnings.append({"code": "not_english", "message": message})
    return warnings
