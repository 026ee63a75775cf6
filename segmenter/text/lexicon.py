"""Which tokens carry content, and which of them count as the same word."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import numpy as np

from segmenter.arrays import Ints, number
from segmenter.text.languages.english import STOP_WORDS
from segmenter.text.stemmers import NLTK_PORTER, STEMMERS, stemmer_named
from segmenter.text.tokens import Tokens
from segmenter.text.word_cache import WordCache


@dataclass(frozen=True)
class Terms:
    """The content tokens of a text, ordered by stem and then by position."""

    stem: Ints
    position: Ints
    stem_count: int
    # -1 for a form that carries no content.
    stem_of_form: Ints


@dataclass(frozen=True)
class Lexicon:
    """A stop list, and the words that corpus statistics took out of their Porter class."""

    stop_words: frozenset[str] = STOP_WORDS
    stem_classes: Mapping[str, str] = field(default_factory=dict)
    stemmer: str = NLTK_PORTER
    # For stop words that no list could hold. Only a language has this, and no model file.
    is_stop_word: Callable[[str], object] | None = None

    def stem(self, form: str) -> str | None:
        """The form's class, or None for a stop word, a number or a lone letter."""
        if form in self.stop_words or form.isdigit() or (len(form) == 1 and form.isascii()):
            return None
        if self.is_stop_word and self.is_stop_word(form):
            return None
        return self.stem_classes.get(form) or stemmer_named(self.stemmer)(form)

    @cached_property
    def _stems(self) -> WordCache[str | None]:
        return WordCache(self.stem)

    def __getstate__(self) -> dict[str, Any]:
        return {part.name: getattr(self, part.name) for part in fields(self)}

    def terms(self, tokens: Tokens) -> Terms:
        # Only English stems are kept between meetings, or every language would have its share of the memory.
        stem_of = self._stems.__getitem__ if self.stemmer in STEMMERS else self.stem
        numbers, stems = number([None, *map(stem_of, tokens.forms)])
        stem_of_form = numbers[1:] - 1
        stem = stem_of_form[tokens.form]
        position = np.flatnonzero(stem >= 0)
        size = max(len(tokens), 1)
        stem, position = np.divmod(np.sort(stem[position] * size + position), size)
        return Terms(stem, position, len(stems) - 1, stem_of_form)

    def to_plain(self) -> dict[str, Any]:
        return {
            "stemmer": self.stemmer,
            "stop_words": sorted(self.stop_words),
            "stem_classes": dict(self.stem_classes),
        }

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "Lexicon":
        if plain["stemmer"] not in STEMMERS:
            raise ValueError(f"unknown stemmer {plain['stemmer']!r}")
        return cls(frozenset(plain["stop_words"]), dict(plain["stem_classes"]), plain["stemmer"])
