"""Which tokens carry content, and which of them count as the same word."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from segmenter.arrays import Ints, number
from segmenter.text.languages.english import STOP_WORDS
from segmenter.text.stemmers import NLTK_PORTER, STEMMERS, stem_forms
from segmenter.text.tokens import Tokens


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
    # A test for stop words that no list could hold, such as Japanese hiragana. Model files do not store it.
    is_stop_word: Callable[[str], object] | None = None

    def stem(self, form: str) -> str | None:
        """The form's class, or None for a stop word, a number or a lone letter."""
        return self._classes([form], stem_forms(self.stemmer, [form]))[0]

    def _classes(self, forms: Sequence[str], stems: Sequence[str]) -> list[str | None]:
        stop_words = self.stop_words | {*filter(self.is_stop_word, forms)} if self.is_stop_word else self.stop_words
        if self.stem_classes:
            stems = [*map(self.stem_classes.get, forms, stems)]
        return [
            None if form in stop_words or form.isdigit() or (len(form) == 1 and form.isascii()) else stem
            for form, stem in zip(forms, stems, strict=True)
        ]

    def terms(self, tokens: Tokens) -> Terms:
        numbers, stems = number([None, *self._classes(tokens.forms, tokens.stems(self.stemmer))])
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
