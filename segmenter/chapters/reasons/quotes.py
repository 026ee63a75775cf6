"""Short quotations, of one speaker and in whole sentences where those are short enough."""

import re
from collections.abc import Sequence
from math import ceil

import numpy as np

from segmenter.text.tokens import ends_sentence
from segmenter.transcript.units import Transcript

_FEWEST_WORDS, _MOST_WORDS = 6, 18
_LONGEST_WORD, _LONGEST_CLAUSE = 30, 62
_SPACE_AFTER_MARK = re.compile("(?<=[。！？，；、]) ")
# A subject that is named later than this does not explain the boundary.
_SOON_TOKENS = 80


def beside_break(transcript: Transcript, unit: int, backwards: bool) -> str:
    """The words that start this unit, or that end it."""
    fewest, most = _limits(transcript)
    step = -1 if backwards else 1
    units = np.arange(unit, np.clip(unit + step * most, -1, len(transcript)), step)
    last = units[np.logical_and.accumulate(transcript.speaker[units] == transcript.speaker[unit])][-1]
    first, stop = transcript.word_offsets[[min(unit, last), max(unit, last) + 1]].tolist()
    if backwards:
        words = transcript.words[max(first, stop - most) : stop]
        starts = [place + 1 for place, word in enumerate(words[:-fewest]) if ends_sentence(word)]
        return _text(transcript, words[max(starts, default=0) :], is_cut=not starts and stop - first > most)
    words = transcript.words[first : min(stop, first + most)]
    stops = [place + 1 for place, word in enumerate(words) if ends_sentence(word)]
    return _text(transcript, words[: next((n for n in stops if n >= 2 * fewest), max(stops, default=most))])


def first_mention(transcript: Transcript, unit: int, keywords: Sequence[Sequence[str]]) -> tuple[int, str] | None:
    """The unit and the sentence in which the best of these keywords is said, soon after `unit` starts."""
    tokens, start = transcript.tokens, transcript.token_offsets.item(unit)
    said = [tokens.forms[form] for form in tokens.form[start : start + _SOON_TOKENS].tolist()]
    places = (n for keyword in keywords for n in range(len(said)) if said[n : n + len(keyword)] == [*keyword])
    if (place := next(places, None)) is None:
        return None
    word = int(tokens.of_word.searchsorted(start + place, "right")) - 1
    unit, most = int(transcript.word_offsets.searchsorted(word, "right")) - 1, _limits(transcript)[1]
    opens, stop = transcript.word_offsets[unit : unit + 2].tolist()
    first = word
    while (is_cut := first > opens and not ends_sentence(transcript.words[first - 1])) and word - first < most // 2:
        first -= 1
    stop = min(stop, first + most)
    stop = next((n + 1 for n in range(word, stop) if ends_sentence(transcript.words[n])), stop)
    return unit, _text(transcript, transcript.words[first:stop], is_cut)


def _is_unspaced(transcript: Transcript) -> bool:
    return transcript.language is not None and transcript.language.is_unspaced


def _limits(transcript: Transcript) -> tuple[int, int]:
    """The fewest and most words to quote. Where a script has no spaces, a "word" may be a whole clause."""
    scale = min(len(transcript.words) / max(len(transcript.tokens), 1), 1) if _is_unspaced(transcript) else 1
    return ceil(scale * _FEWEST_WORDS) or 1, ceil(scale * _MOST_WORDS) or 1


def _text(transcript: Transcript, words: Sequence[str], is_cut: bool = False) -> str:
    """`is_cut` is whether it starts inside a sentence."""
    longest = _LONGEST_CLAUSE if _is_unspaced(transcript) else _LONGEST_WORD
    text = _SPACE_AFTER_MARK.sub("", " ".join(" ".join(word[:longest] for word in words).split()))
    if not text:
        return ""
    return "…" * is_cut + (text if ends_sentence(text.split()[-1]) else f"{text.rstrip(',;:…，；、')}…")
