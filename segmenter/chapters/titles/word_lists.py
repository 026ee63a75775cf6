"""The hand-written words of a titler's language."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from segmenter.text.languages.english import title_words as english
from segmenter.text.languages.english.given_names import GIVEN_NAMES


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
    """Each is explained beside its English words."""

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
    heading_ends: Sequence[str]
    stock_titles: Mapping[str, Sequence[Sequence[str]]]
    given: str
    procedure: str

    @cached_property
    def role_of(self) -> dict[str, int]:
        return {word: getattr(Role, role.upper()) for role, words in self.roles.items() for word in words.split()}

    @cached_property
    def link_words(self) -> dict[str, int]:
        """A number from 1 for each word of a link."""
        return {word: number for number, word in enumerate(dict.fromkeys(" ".join(self.links).split()), 1)}

    @cached_property
    def unfit_words(self) -> frozenset[str]:
        return frozenset(self.unfit.split())

    @cached_property
    def lists_of(self) -> dict[str, int]:
        """For each word, the sum of the `Listed` that hold it, so that one look-up serves them all."""
        given = self.given.split()
        lists = {
            Listed.UNFIT: self.unfit.split(),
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

    def to_plain(self) -> dict[str, Any]:
        return asdict(self)


ENGLISH = WordLists(
    english.ROLES,
    english.LINKS,
    english.PARTICIPLE_ENDINGS,
    english.ADVERB_ENDINGS,
    english.PLURAL_ENDINGS,
    english.INITIALS,
    english.BEFORE_PERSON,
    english.AFTER_PERSON,
    english.UNFIT_WORDS,
    english.EMPTY_WORDS,
    english.VAGUE_WORDS,
    english.AND,
    english.HEADING_ENDS,
    english.STOCK_TITLES,
    GIVEN_NAMES,
    english.PROCEDURE_WORDS,
)
