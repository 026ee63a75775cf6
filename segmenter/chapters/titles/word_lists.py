"""The hand-written words of a titler's language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from segmenter.chapters.kinds import WordWeights
from segmenter.text.languages.tables import read_table


class Role:
    """What a token is to its neighbours. Plain integers, which numpy compares far faster than an enum's."""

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


class Listed:
    """A bit for each list that a word can be in."""

    UNFIT = 1
    EMPTY = 2
    VAGUE = 4
    PROCEDURE = 8
    GIVEN_NAME = 16
    HEADING_END = 32


@dataclass(frozen=True)
class WordLists:
    """`data/english/titles.toml` explains each. Those with a default are missing from one grammar or the other."""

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
        """A score for each stock subject, in which each of its signs counts the same."""
        signs = [{word + end for word in one["signs"].split() for end in ("", "s")} for one in self.stock_subjects]
        words = sorted(set[str]().union(*signs))
        return WordWeights(words, np.array([[*map(some.__contains__, words)] for some in signs], np.float32))

    @cached_property
    def lists_of(self) -> dict[str, int]:
        """For each word, the sum of the `Listed` that hold it, so that one look-up serves them all."""
        given = self.given.split()
        lists = {
            Listed.UNFIT: [*self.unfit.split(), *self.numbers.split()],
            Listed.EMPTY: self.empty.split(),
            Listed.VAGUE: self.vague.split(),
            Listed.PROCEDURE: self.procedure.split(),
            Listed.GIVEN_NAME: [*given, *(f"{name}'s" for name in given)],
            Listed.HEADING_END: self.heading_ends,
        }
        found: dict[str, int] = {}
        for bit, words in lists.items():
            found |= {word: found.get(word, 0) | bit for word in words}
        return found

    @classmethod
    def english(cls) -> "WordLists":
        return cls(**read_table("english/titles"), given=read_table("english/given_names")["names"])
