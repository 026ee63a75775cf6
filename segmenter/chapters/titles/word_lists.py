"""The hand-written words of a titler's language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from segmenter.chapters.kinds import WordWeights
from segmenter.text.languages.tables import read_table


class Role:
    """A token's rough part of speech. Plain integers, which numpy compares far faster than an enum's."""

    CONTENT = 0
    NUMBER = 1
    OTHER = 2
    # No token: punctuation, or a change of speaker.
    PAUSE = 3
    DETERMINER = 4
    BEFORE_VERB = 5
    INFINITIVE = 6
    COPULA = 7
    PREPOSITION = 8
    GENITIVE = 9
    OBJECT = 10
    CONJUNCTION = 11
    HONORIFIC = 12
    GREETING = 13


ROLES = range(Role.GREETING + 1)


@dataclass(frozen=True)
class WordLists:
    """`data/english/titles.toml` explains each. Those with a default are in old model files only, or in new ones."""

    roles: Mapping[str, str]
    links: Sequence[str]
    participle_endings: Sequence[str]
    adverb_endings: Sequence[str]
    plural_endings: Sequence[str]
    initials: str
    before_person: Sequence[str]
    after_person: Sequence[str]
    unfit: str
    empty: str
    vague: str
    conjunction: str
    stock_titles: Mapping[str, Sequence[Sequence[str]]]
    given: str
    procedure: str
    heading_ends: Sequence[str] = ()
    numbers: str = ""
    unnamed: str = ""
    stock_subjects: Sequence[Mapping[str, Any]] = ()

    @cached_property
    def role_of(self) -> dict[str, int]:
        return {word: getattr(Role, role.upper()) for role, words in self.roles.items() for word in words.split()}

    @cached_property
    def link_words(self) -> dict[str, int]:
        """A number from 1 for each word of a link."""
        return {word: number for number, word in enumerate(dict.fromkeys(" ".join(self.links).split()), 1)}

    @cached_property
    def no_names(self) -> set[str]:
        """A speaker's label with one of these words never goes in a title."""
        return {*self.unfit.split(), *self.unnamed.split()}

    @cached_property
    def stock_words(self) -> WordWeights:
        """Scores each stock subject, such as "Pricing", by its signs: the words that point to it, all alike."""
        signs = [{word + end for word in one["signs"].split() for end in ("", "s")} for one in self.stock_subjects]
        words = sorted(set[str]().union(*signs))
        return WordWeights(words, np.array([[*map(some.__contains__, words)] for some in signs], np.float32))

    @cached_property
    def given_names(self) -> str:
        """With their possessives."""
        return " ".join(f"{name} {name}'s" for name in self.given.split())

    @classmethod
    def english(cls) -> "WordLists":
        return cls(**read_table("english/titles"), given=read_table("english/given_names")["names"])
