"""Warnings about transcripts that will be segmented less well than most, or not as asked."""

import numpy as np

from segmenter.arrays import Ints
from segmenter.errors import Notice
from segmenter.schema import Options
from segmenter.text.languages.language import Language
from segmenter.text.languages.names import NAMES
from segmenter.transcript.units import Transcript

# About 80 seconds of speech, so a boundary in the middle is out of reach of both ends.
_LONG_TURN_TOKENS = 200
_LONG_TURN_SHARE = 0.25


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
    if transcript.written:
        first = transcript.turn[transcript.silenced_units[0]]
        message = (
            f"A line that repeats over and over, or a tag that names a sound, was counted as silence, first in turn "
            f"{first:,}. Recognisers write these where nobody spoke."
        )
        warnings.append({"code": "repeated_lines", "message": message})
    if transcript.language and transcript.second_language:
        message = (
            f"This meeting is in {NAMES[transcript.language.code]} and {NAMES[transcript.second_language.code]}, "
            "and each part was read in its own language. To read it all in one, set the option language."
        )
        warnings.append({"code": "mixed_languages", "message": message})
    return warnings


def no_cues(language: Language | None, is_read_as_english: bool) -> Notice:
    """For a language in which the model knows no cues."""
    if language and not is_read_as_english:
        message = (
            f"There are no cue phrases for {NAMES[language.code]}, so chapters will be less accurate than in English."
        )
    else:
        message = (
            "This does not look like English, but English cue phrases, stop words and stems were still applied. "
            "Boundaries will be less accurate."
        )
        message += "" if language else " If you know the language, set the option language."
    return {"code": "not_english", "message": message}


def unmet(transcript: Transcript, breaks: Ints, options: Options) -> list[Notice]:
    """Warnings where `segments` or `max_seconds` could not be met."""
    warnings: list[Notice] = []
    if len(breaks) + 1 < (options.segments or 0):
        message = (
            f"The turns and min_seconds leave room for only {len(breaks) + 1} segment{'s' if len(breaks) else ''}."
        )
        warnings.append({"code": "fewer_segments", "message": message})
    lengths = np.diff(transcript.clock[breaks + 1], prepend=0, append=transcript.duration)
    if too_long := (lengths > (options.max_seconds or np.inf) + 0.002).sum():
        message = (
            f"{too_long} {'segment is' if too_long == 1 else 'segments are'} longer than max_seconds, since the "
            "breaks, min_seconds or segments allow no more boundaries there."
        )
        warnings.append({"code": "long_segments", "message": message})
    return warnings
