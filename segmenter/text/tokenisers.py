"""Tokenisers for languages other than English: with spaces, with elisions, and with no spaces."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
import regex

from segmenter.arrays import offsets_of
from segmenter.text.tokens import ENDS_CLAUSE, UNSPACED, WORDS_1, Tokeniser, Tokens, final_mark, read_word

_AFTER_ELISION = regex.compile(r"(?<=\p{L}['’])(?=[aeiouyhàâéèêëìîïòôùûœ])", regex.I)
# A dictionary is shown only so much at a time, and a long stretch with no letters is one piece.
_LONGEST_RUN = 500
_RUN = regex.compile(
    rf"([{UNSPACED}々]{{1,{_LONGEST_RUN}}})|\s[^\p{{L}}\p{{M}}\p{{N}}]{{8,}}|\s+|[^{UNSPACED}々\s]+", regex.V1
)
_NEEDLESS_SPACE = regex.compile(rf"(?<={UNSPACED}) (?={UNSPACED})")
# Where "words" are no longer than this, a recogniser has parted words or characters, and not clauses.
_PARTED_LETTERS = 3.0


def _with_loose_marks(tokens: Tokens, words: Sequence[str]) -> Tokens:
    """Punctuation that stands alone, as in "Des questions ?", marks the token before it."""
    loose = np.flatnonzero((np.diff(tokens.of_word) == 0) & (tokens.of_word[1:] > 0))
    marks = np.fromiter((final_mark(words[word]) for word in loose.tolist()), np.uint8, len(loose))
    np.bitwise_or.at(tokens.marks, tokens.of_word[loose] - 1, marks)
    return tokens


class Spaced(Tokeniser):
    """It shares what its base knows of each word."""

    def __init__(self, base: Tokeniser) -> None:
        self.name, self._words = f"spaced-{base.name}", base._words

    def tokenise(self, words: Sequence[str]) -> Tokens:
        return _with_loose_marks(super().tokenise(words), words)


def _read_elided(word: str) -> tuple[tuple[str, ...], bytes]:
    parts = [*map(read_word, _AFTER_ELISION.split(word, 2))]
    return tuple(chain.from_iterable(forms for forms, _ in parts)), b"".join(marks for _, marks in parts)


SPACED = Spaced(WORDS_1)
# For languages that write "l'entreprise".
ELIDING = Spaced(Tokeniser("elided", _read_elided))


def _read_piece(piece: str) -> tuple[tuple[str, ...], bytes]:
    return ((piece,), b"\0") if piece and _RUN.match(piece)[1] else read_word(piece)


_PIECES = Spaced(Tokeniser("pieces", _read_piece))


class Unspaced(Tokeniser):
    """`cut` parts a run of letters into words. `fold` gives a text's standard spelling, letter for letter."""

    counts_words = True

    def __init__(self, name: str, cut: Callable[[str], Sequence[str]], fold: Callable[[str], str] = str) -> None:
        self.name, self._cut, self._fold = name, cut, fold

    def fold(self, text: str) -> str:
        return self._fold(text)

    def split(self, text: str) -> tuple[str, ...]:
        return tuple(chain.from_iterable(map(_PIECES.split, self._pieces(text))))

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
        """Together they are as long as the text."""
        for run in _RUN.finditer(self.fold(text)):
            yield from self._cut(run[0]) if run[1] else (run[0],)
