"""A meeting in two languages: which the second is, and where it is spoken."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from segmenter.arrays import Bools, Floats, moving_average, owners, running_total
from segmenter.text.languages.language import Language
from segmenter.text.languages.recognition import Recogniser
from segmenter.text.tokens import Tokeniser, Tokens
from segmenter.transcript.units import Transcript

# Stop words are over half of speech, so a block of this many tokens with so few may be in another language.
_BLOCK, _FEW_STOP_WORDS = 20, 5
# Less of a meeting than this is a quotation or a greeting.
_LEAST_SHARE = 0.1


def find_second(words: Sequence[str], tokens: Tokens, first: Language, recogniser: Recogniser) -> Language | None:
    """The language of the stretches that lack the first one's stop words, if there are enough and it is another."""
    is_stop = tokens.among(first.lexicon.stop_words)[tokens.form]
    is_strange = is_stop[: len(tokens) // _BLOCK * _BLOCK].reshape(-1, _BLOCK).sum(axis=1) <= _FEW_STOP_WORDS
    if is_strange.sum() <= _LEAST_SHARE * len(is_strange):
        return None
    strange = np.unique(owners(tokens.of_word)[np.flatnonzero(is_strange.repeat(_BLOCK))])
    second = recogniser([words[word] for word in strange.tolist()])
    return None if second is first else second


def read_in_second(transcript: Transcript, tokeniser: Tokeniser) -> tuple[Transcript, Bools]:
    """All of a mixed meeting as its second language reads it, and for each unit whether it is in that language."""
    tokens = tokeniser.tokenise(transcript.words)
    second = replace(transcript, tokens=tokens, language=transcript.second_language, second_language=None)
    lead = _stop_words_in_each_word(second) - _stop_words_in_each_word(transcript)
    # The words around it decide for a unit with no stop words of its own.
    total = running_total(lead + moving_average(lead, _BLOCK))
    return second, np.diff(total[transcript.word_offsets]) > 0


def _stop_words_in_each_word(transcript: Transcript) -> Floats:
    tokens, language = transcript.tokens, transcript.language
    is_stop = tokens.among(language.lexicon.stop_words if language else set())[tokens.form]
    return np.diff(running_total(is_stop)[tokens.of_word])
