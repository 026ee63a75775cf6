"""Learned cue phrases: a weight for each general word and word pair, by its place around the break."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from segmenter.arrays import WEIGHT_STEP, Bools, Floats, Ints
from segmenter.text.tokens import ENDS_QUESTION, Tokens

# Words outside the vocabulary are known only by their kind, so no subject or name can become a cue.
OTHER, NAME, SENTENCE_START, QUESTION_END = range(4)
KINDS = ("…", "(a name)", "^", "?")
# Optional kinds. A vocabulary that has them lists them among its words, and no token is spelt like one.
NEW_WORD, NUMBER, PARTICIPANT = FINER_KINDS = ("(a new word)", "(a number)", "(a participant)")
_CUES_LISTED = 25


class MarkedText(NamedTuple):
    """Tokens, and what is known of each besides its spelling. A token of several kinds is read as the last."""

    tokens: Tokens
    opens_sentence: Bools
    is_proper: Bools
    finer_kinds: Mapping[str, Bools]


class Vocabulary:
    """Items are numbered from 1: the kinds, then the words, then the pairs. Item 0 is nothing."""

    def __init__(self, words: Sequence[str], pairs: Ints) -> None:
        """`pairs` has rows of two symbols, where a symbol is a kind or a word."""
        self.words, self.pairs, self.symbols = words, pairs, [*KINDS, *words]
        self.is_word: Bools = np.array([symbol not in (*KINDS, *FINER_KINDS) for symbol in self.symbols])
        self._symbol_of = {word: symbol for symbol, word in enumerate(words, len(KINDS))}

    def __len__(self) -> int:
        return 1 + len(self.symbols) + len(self.pairs)

    @cached_property
    def _pair_item(self) -> NDArray[np.unsignedinteger]:
        table = np.zeros((len(self.symbols),) * 2, np.min_scalar_type(len(self)))
        table[self.pairs[:, 0], self.pairs[:, 1]] = np.arange(1 + len(self.symbols), len(self))
        return table

    def read(self, text: MarkedText) -> tuple[Ints, Ints]:
        """Each token's symbol, and the symbol that precedes it."""
        symbol = text.tokens.look_up(self._symbol_of, OTHER)[text.tokens.form]
        unknown = symbol == OTHER
        symbol[unknown & text.is_proper] = NAME
        for kind, is_of_kind in text.finer_kinds.items():
            if kind in self._symbol_of:
                symbol[unknown & is_of_kind] = self._symbol_of[kind]
        return symbol, np.where(text.opens_sentence, SENTENCE_START, np.roll(symbol, 1))

    def items(self, text: MarkedText) -> Ints:
        """Three rows: each token's word, the pair that it ends, and its pair with a question mark."""
        symbol, previous = self.read(text)
        asks = text.tokens.marked(ENDS_QUESTION)
        items = np.zeros((3, len(symbol)), np.int64)
        items[0], items[1] = symbol + 1, self._pair_item.take(previous * len(self.symbols) + symbol)
        items[2, asks] = self._pair_item[symbol[asks], QUESTION_END]
        return items


@dataclass(frozen=True, eq=False)
class CueWeights:
    vocabulary: Vocabulary
    # Zone z holds the tokens from edges[z] to edges[z + 1], counted from the break.
    edges: Ints
    # One row for each item and one column for each zone.
    weights: NDArray[np.float32]

    @cached_property
    def _steps(self) -> NDArray[np.int32]:
        return np.round(self.weights / WEIGHT_STEP).astype(np.int32)

    def zones(self, items: Ints, positions: Ints) -> Floats:
        """One row for each zone and one column for each position."""
        totals = np.zeros((items.shape[1] + 1, len(self.edges) - 1), np.int32)
        # Whole steps add up exactly, and a difference is right even if the running total wraps around.
        np.add(self._steps.take(items[0], axis=0), self._steps.take(items[1], axis=0), out=totals[1:])
        questions = np.flatnonzero(items[2] > 0)
        totals[questions + 1] += self._steps[items[2, questions]]
        np.cumsum(totals, axis=0, dtype=np.int32, out=totals)
        places = np.clip(positions + self.edges[:, None], 0, items.shape[1])
        cells, zone = places * totals.shape[1], np.arange(totals.shape[1])[:, None]
        return (totals.take(cells[1:] + zone) - totals.take(cells[:-1] + zone)) * WEIGHT_STEP

    def spelling(self, item: int) -> str:
        """`^` is the start of a sentence, and `…` any word outside the vocabulary."""
        symbols = self.vocabulary.symbols
        parts = [item - 1] if item <= len(symbols) else self.vocabulary.pairs[item - 1 - len(symbols)]
        return " ".join(symbols[part] for part in parts)

    def strongest(self, items: Ints, position: int, most: int) -> list[str]:
        """The cues that speak most for a boundary before this token."""
        tokens = np.arange(max(position + self.edges[0], 0), min(position + self.edges[-1], items.shape[1]))
        near = items[:, tokens]
        weights = self.weights[near, np.searchsorted(self.edges, tokens - position, "right") - 1].ravel()
        best = near.ravel()[np.argsort(-weights, kind="stable")[: min(3 * most, (weights > 0).sum())]]
        spellings = (self.spelling(item).removeprefix("^ ") for item in best.tolist())
        return list(dict.fromkeys(text for text in spellings if "…" not in text))[:most]

    def describe(self) -> list[str]:
        """A line for each zone."""
        lines = []
        for weights, first, stop in zip(self.weights.T, self.edges, self.edges[1:], strict=False):
            strongest = np.argsort(-weights, kind="stable")[:_CUES_LISTED].tolist()
            best = (f"{self.spelling(item)} {weights[item]:.2f}" for item in strongest if item)
            lines.append(f"Words {first} to {stop - 1}: {', '.join(best)}")
        return lines


def cues_to_plain(cues: Mapping[str, CueWeights]) -> dict[str, Any]:
    """All of a model's questions share one vocabulary."""
    if not cues:
        return {}
    vocabulary = next(iter(cues.values())).vocabulary
    questions = {name: {"edges": weights.edges, "weights": weights.weights} for name, weights in cues.items()}
    return {"words": list(vocabulary.words), "pairs": vocabulary.pairs, "questions": questions}


def cues_from_plain(plain: Mapping[str, Any]) -> dict[str, CueWeights]:
    if not plain:
        return {}
    vocabulary = Vocabulary(plain["words"], plain["pairs"])
    return {name: CueWeights(vocabulary, **parts) for name, parts in plain["questions"].items()}
