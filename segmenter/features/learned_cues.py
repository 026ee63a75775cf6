"""Learned cue phrases: a weight for each general word and word pair, by its place around the break."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from segmenter.arrays import Floats, Ints
from segmenter.features.cues import is_proper, opens_sentence
from segmenter.features.meeting import Meeting
from segmenter.tokens import ENDS_QUESTION

# Words outside the vocabulary are known only by their kind, so no subject or name can become a cue.
OTHER, NAME, SENTENCE_START, QUESTION_END = range(4)
KINDS = ("…", "a name", "", "?")


@dataclass(frozen=True)
class Vocabulary:
    """Items are numbered from 1: the kinds, then the words, then the pairs. Item 0 is nothing."""

    words: Sequence[str]
    # Rows of two symbols, where a symbol is a kind or a word.
    pairs: Ints

    @cached_property
    def symbols(self) -> list[str]:
        return [*KINDS, *self.words]

    def __len__(self) -> int:
        return 1 + len(self.symbols) + len(self.pairs)

    @cached_property
    def _symbol_of(self) -> dict[str, int]:
        return {word: symbol for symbol, word in enumerate(self.words, len(KINDS))}

    @cached_property
    def _pair_item(self) -> NDArray[np.int32]:
        table = np.zeros((len(self.symbols),) * 2, np.int32)
        table[self.pairs[:, 0], self.pairs[:, 1]] = np.arange(1 + len(self.symbols), len(self))
        return table

    def read(self, meeting: Meeting) -> tuple[Ints, Ints]:
        """Each token's symbol, and the symbol that precedes it."""
        tokens, known = meeting.transcript.tokens, self._symbol_of
        symbol = np.array([known.get(form, OTHER) for form in tokens.forms], np.int64)[tokens.form]
        symbol[is_proper(meeting) & (symbol == OTHER)] = NAME
        return symbol, np.where(opens_sentence(meeting), SENTENCE_START, np.roll(symbol, 1))

    def items(self, meeting: Meeting) -> Ints:
        """Three rows: each token's word, the pair that it ends, and its pair with a question mark."""
        symbol, previous = self.read(meeting)
        asks = meeting.transcript.tokens.marked(ENDS_QUESTION)
        return np.stack((symbol + 1, self._pair_item[previous, symbol], self._pair_item[symbol, QUESTION_END] * asks))
