"""Telling topics from openings, closings and chatter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_args

import numpy as np

from segmenter.arrays import Bools, Floats, Ints, Matrix, owners, run_starts
from segmenter.chapters.signals import TitleSignals
from segmenter.features.meeting import shared
from segmenter.features.table import Table
from segmenter.methods.rule_set import RuleSet
from segmenter.schema import Kind
from segmenter.text.tokens import Tokens

KINDS: tuple[Kind, ...] = get_args(Kind)
# The names of the signals that score a chapter's words, one for each kind.
WORD_SCORES = tuple(f"words_of_{kind}" for kind in KINDS)


class Stretches:
    """The talk of each chapter. `edges` and `content` are places among the tokens, and `speaker` is each token's.

    Where `is_translated`, the tokens are the English words that the spoken ones stand for.
    """

    def __init__(self, tokens: Tokens, edges: Ints, speaker: Ints, content: Ints, is_translated: bool) -> None:
        self.tokens, self.speaker, self.content, self.is_translated = tokens, speaker, content, is_translated
        self.edges, self.size, self.chapter_of_token = edges, np.diff(edges), owners(edges)
        self.memo: dict[tuple[Any, ...], Any] = {}

    def __len__(self) -> int:
        return len(self.size)

    @cached_property
    def bags(self) -> tuple[Ints, Ints, Floats]:
        """Sparse bags of words, as chapter, form and weight. Each chapter's weights are a unit vector."""
        tokens = self.tokens
        keys = np.sort(self.chapter_of_token * len(tokens.forms) + tokens.form)
        heads = np.flatnonzero(run_starts(keys))
        chapter, form = np.divmod(keys[heads], max(len(tokens.forms), 1))
        strength = np.diff(heads, append=len(keys)) ** 0.25
        return chapter, form, strength / np.sqrt(np.bincount(chapter, strength * strength))[chapter]

    def share(self, tokens: Ints | Bools) -> Floats:
        """The share of each chapter that these tokens are."""
        return np.bincount(self.chapter_of_token[tokens], minlength=len(self)) / np.maximum(self.size, 1)


KIND_SIGNALS: TitleSignals[Stretches] = TitleSignals(len)
KIND_SIGNALS.define("tokens", "its tokens", lambda s: s.size)
KIND_SIGNALS.define("share", "its share of the meeting", lambda s: s.size / max(s.edges[-1], 1))
KIND_SIGNALS.define("tokens_before", "the tokens before it", lambda s: s.edges[:-1])
KIND_SIGNALS.define("tokens_after", "the tokens after it", lambda s: s.edges[-1] - s.edges[1:])
KIND_SIGNALS.define("chapters_before", "the chapters before it", lambda s: np.minimum(np.arange(len(s)), 3))
KIND_SIGNALS.define("chapters_after", "the chapters after it", lambda s: np.minimum(np.arange(len(s))[::-1], 3))
KIND_SIGNALS.define("content", "its share of content words", lambda s: s.share(s.content))
KIND_SIGNALS.define("speaker_changes", "its turns per token", lambda s: s.share(run_starts(s.speaker)))


@dataclass(frozen=True, eq=False)
class WordWeights:
    """Linear scores over the words of a chapter."""

    words: Sequence[str]
    # A row for each score, and a column for each word.
    weights: Matrix

    @cached_property
    def _place(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.words)}

    def places(self, tokens: Tokens) -> Ints:
        """Each form's place in `words`, or -1."""
        return tokens.look_up(self._place, -1)

    def bags(self, stretches: Stretches) -> tuple[Ints, Ints, Floats]:
        """The chapters' bags, with places in `words` for forms. Other words are left out."""
        chapter, form, strength = stretches.bags
        place = self.places(stretches.tokens)[form]
        return chapter[place >= 0], place[place >= 0], strength[place >= 0]

    def scores(self, stretches: Stretches) -> Matrix:
        chapter, place, strength = self.bags(stretches)
        scores, firsts = np.zeros((len(self.weights), len(stretches)), np.float32), np.flatnonzero(run_starts(chapter))
        scores[:, chapter[firsts]] = np.add.reduceat(self.weights[:, place] * strength, firsts, axis=1)
        return scores

    def to_plain(self) -> dict[str, Any]:
        return {"words": " ".join(self.words), "weights": self.weights}

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "WordWeights":
        return cls(plain["words"].split(" "), plain["weights"])


@dataclass(frozen=True, eq=False)
class KindModel:
    # One score for each of `WORD_SCORES`.
    words: WordWeights
    # The log-odds of each kind against all the others.
    rules: Mapping[str, RuleSet]

    def kinds(self, stretches: Stretches) -> list[Kind]:
        """A meeting of one chapter is a topic."""
        if len(stretches) == 1:
            return ["topic"]
        odds, edges = log_odds(stretches, self), stretches.edges
        found = np.where(odds[0] >= 0, 0, 1 + odds[1:].argmax(axis=0))
        # Nothing opens a meeting in its second half, or closes it in its first.
        in_first_half = edges[:-1] + edges[1:] < edges[-1]
        found[found == np.where(in_first_half, KINDS.index("closing"), KINDS.index("opening"))] = 0
        if stretches.is_translated:
            # Translated words are weaker evidence, so only the first chapter after any chatter may open.
            has_begun = np.append(False, np.logical_or.accumulate(found != KINDS.index("chatter"))[:-1])
            found[has_begun & (found == KINDS.index("opening"))] = 0
        return [KINDS[kind] for kind in found.tolist()]

    def to_plain(self) -> dict[str, Any]:
        rules = {kind: rules.to_plain() for kind, rules in self.rules.items()}
        return self.words.to_plain() | {"rules": rules}

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "KindModel":
        rules = {str(kind): RuleSet.from_plain(plain["rules"][kind], KIND_SIGNALS, WORD_SCORES) for kind in KINDS}
        return cls(WordWeights.from_plain(plain), rules)


@shared
def log_odds(stretches: Stretches, model: KindModel) -> Floats:
    """A row for each of `KINDS`, and a column for each chapter."""
    rows = {row for rules in model.rules.values() for row in rules.rows} - {*WORD_SCORES}
    table = KIND_SIGNALS.measure(stretches, rows) + Table(WORD_SCORES, model.words.scores(stretches))
    return np.array([model.rules[kind].total(table) for kind in KINDS])
