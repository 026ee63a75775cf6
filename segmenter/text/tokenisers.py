"""Tokenisers for languages other than English: with spaces, with elisions, and with no spaces."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
import regex

from segmenter.arrays import offsets_of
from segmenter.text.tokens import ENDS_CLAUSE, UNSPACED, Tokeniser, Tokens, final_mark, split_word

_AFTER_ELISION = regex.compile(r"(?<=\p{L}['’])(?=[aeiouyhàâéèêëìîïòôùûœ])", regex.I)
# A dictionary is shown only so much at a time, and a long stretch with no letters is one piece.
_LONGEST_RUN = 500
_RUN = regex.compile(
    rf"([{UNSPACED}々]{{1,{_LONGEST_RUN}}})|\s[^\p{{L}}\p{{M}}\p{{N}}]{{8,}}|\s+|[^{UNSPACED}々\s]+", regex.V1
)
_STARTS_RUN = regex.compile(rf"{UNSPACED}|々")
_NEEDLESS_SPACE = regex.compile(rf"(?<={UNSPACED}) (?={UNSPACED})")
# If "words" are this short on average, the recogniser put spaces between words or characters, not between clauses.
_PARTED_LETTERS = 3.0


class Spaced(Tokeniser):
    """Punctuation that stands alone, as in "Des questions ?", marks the token before it."""

    def tokenise(self, words: Sequence[str]) -> Tokens:
        tokens = super().tokenise(words)
        loose = np.flatnonzero((np.diff(tokens.of_word) == 0) & (tokens.of_word[1:] > 0))
        marks = np.fromiter((final_mark(words[word]) for word in loose.tolist()), np.uint8, len(loose))
        np.bitwise_or.at(tokens.marks, tokens.of_word[loose] - 1, marks)
        return tokens


class _Eliding(Spaced):
    """For languages that write "l'entreprise" for two words."""

    def split(self, text: str) -> tuple[str, ...]:
        return split_word(" ".join(chain.from_iterable(map(_parts, text.split()))))

    def _read(self, words: Sequence[str]) -> Tokens:
        parts = [*map(_parts, words)]
        tokens = super()._read([*chain.from_iterable(parts)])
        return replace(tokens, of_word=tokens.of_word[offsets_of([*map(len, parts)])])


def _parts(word: str) -> Sequence[str]:
    return _AFTER_ELISION.split(word, 2) if "'" in word or "’" in word else (word,)


class _Pieces(Spaced):
    """For text that is already cut into words, so that a word of an unspaced script stays whole."""

    def _spell(self, words: Sequence[str]) -> str:
        return " \0 ".join(word if _STARTS_RUN.match(word) else " ".join(split_word(word)) for word in words)


SPACED, ELIDING, _PIECES = Spaced("spaced-words-1"), _Eliding("spaced-elided"), _Pieces("pieces")


class Unspaced(Tokeniser):
    """`cut` divides a run of letters into words. `fold` gives a text's standard spelling, letter for letter."""

    counts_words = True

    def __init__(self, name: str, cut: Callable[[str], Sequence[str]], fold: Callable[[str], str] = str) -> None:
        self.name, self._cut, self._fold = name, cut, fold

    def fold(self, text: str) -> str:
        return self._fold(text)

    def split(self, text: str) -> tuple[str, ...]:
        return tuple(_PIECES._spell(" ".join(self._pieces(text)).split()).replace("\0", "").split())

    def tokenise(self, words: Sequence[str]) -> Tokens:
        """A token belongs to the word that it starts in."""
        sizes, text = np.fromiter(map(len, words), np.int64, len(words)), " ".join(words)
        starts = offsets_of(sizes + 1)
        if len(words) > 1 and sizes.mean() <= _PARTED_LETTERS:
            starts -= np.searchsorted([space.start() for space in _NEEDLESS_SPACE.finditer(text)], starts)
            text = _NEEDLESS_SPACE.sub("", text)
        pieces = [*self._pieces(text)]
        tokens, places = _PIECES.tokenise(pieces), offsets_of(np.fromiter(map(len, pieces), np.int64, len(pieces)))
        # Subtitles write a space for a comma.
        pauses = tokens.of_word[places.searchsorted([space.start() for space in _NEEDLESS_SPACE.finditer(text)])]
        tokens.marks[pauses - 1] |= ENDS_CLAUSE
        return replace(tokens, of_word=tokens.of_word[places.searchsorted(np.minimum(starts, len(text)))])

    def _pieces(self, text: str) -> Iterator[str]:
        """Words and the gaps between them. Their lengths add up to the text's, so places stay the same."""
        for run in _RUN.finditer(self._fold(text)):
            yield from self._cut(run[0]) if run[1] else (run[0],)
