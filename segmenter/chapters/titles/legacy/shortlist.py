"""Each chapter's few best phrases, as objects that a heading can be put together from."""

from typing import NamedTuple

import numpy as np

from segmenter.arrays import Bools, Floats
from segmenter.chapters.titles.best_phrases import BestPhrases
from segmenter.chapters.titles.legacy.penalties import penalties
from segmenter.chapters.titles.phrases import Phrases
from segmenter.chapters.titles.word_lists import Role
from segmenter.features.table import Table

_LEAST_END_CHANCE = 0.05
# One word says little, and keeps this share of its worth.
_ONE_WORD = 0.7


class Phrase(NamedTuple):
    # Each is a run of tokens, or text that we supply.
    parts: tuple[range | str, ...]
    # For each stem in order, its chance of being in the title.
    chances: dict[int, float]
    # The forms of its numbers, which have no stem but tell "Phase 2" from "Phase 3".
    numbers: frozenset[int] = frozenset()
    words: int = 1
    first: int = 0
    worth: float = 0.0
    uses: int = 0
    is_linked: bool = False
    is_name: bool = False
    starts_with_name: bool = False
    ends_vaguely: bool = False
    is_plural: bool = False
    # The share of its worth that the penalties left.
    kept: float = 1.0
    # The share of other meetings that use its last word.
    spread: float = 0.0
    # Whether its last word is one such as "update".
    is_ended: bool = False

    @property
    def mean_chance(self) -> float:
        return sum(self.chances.values()) / max(len(self.chances), 1)

    def is_apart_from(self, other: "Phrase") -> bool:
        return self.chances.keys().isdisjoint(other.chances)

    def then(self, other: "Phrase", between: str = " ") -> "Phrase":
        return self._replace(
            parts=(*self.parts, between, *other.parts),
            chances=self.chances | other.chances,
            words=self.words + other.words,
            numbers=self.numbers | other.numbers,
            is_name=self.is_name and other.is_name,
            ends_vaguely=other.ends_vaguely,
            is_plural=other.is_plural,
            is_ended=other.is_ended,
        )

    def overlapped(self, other: "Phrase") -> "Phrase | None":
        """The two as one, if this ends with the word that the other starts with. Each must be one run of words."""
        mine, theirs = [*self.chances], [*other.chances]
        plain = all(len(p.parts[0]) == p.words == len(p.chances) > 1 and not p.is_linked for p in (self, other))
        if not plain or mine[-1] != theirs[0] or len({*mine} & {*theirs}) > 1:
            return None
        return self._replace(parts=(self.parts[0][:-1],), words=self.words - 1).then(other)


class Shortlist:
    def __init__(self, phrases: Phrases, signals: Table, worth: Floats, length: int) -> None:
        talk = self.talk = phrases.talk
        self.stock_end = Phrase((talk.lists.heading_ends[0],), {})
        kept = penalties(phrases) if talk.is_native else np.ones(len(phrases))
        worth = worth * kept * np.where((phrases.size == 1) & talk.is_native, _ONE_WORD, 1)
        self._best = BestPhrases(phrases, signals, worth, length, ~phrases.says_a_word_twice)

        traits = phrases.traits
        is_listed = talk.listed(*talk.lists.heading_ends)
        # A word such as "rezoning", with which titles like to end a phrase.
        is_activity = phrases.grammar.participle & (traits["title_end"] > 0.6) & (traits["form_lift"] > 1)
        can_end = is_listed | (is_activity & (traits["known"] > 0) & (traits["noun"] > 0.3))
        ends = np.flatnonzero(can_end[talk.form] & ~phrases.grammar.barred)
        ends = ends[np.lexsort((-talk.letters[talk.form[ends]], phrases.chance[ends]))]
        # Each chapter's likeliest comes last, so the dictionary keeps it.
        self._ends = dict(zip(phrases.subjects.chapter_of_token[ends].tolist(), ends.tolist(), strict=True))
        self._chance, self._phrases = phrases.chance, _as_objects(self._best, kept[self._best.place], can_end)

    def best(self, chapter: int) -> list[Phrase]:
        return self._phrases[self._best.offsets[chapter] : self._best.offsets[chapter + 1]]

    def heading_end(self, chapter: int) -> Phrase:
        """A word such as "update", to end a heading with."""
        talk, token = self.talk, self._ends.get(chapter)
        if token is None or self._chance[token] < _LEAST_END_CHANCE:
            return self.stock_end
        return Phrase((talk.tokens.forms[talk.form[token]],), {talk.stem.item(token): self._chance.item(token)})

    def tokens(self, chapter: int) -> range:
        return range(*self._best.edges[chapter : chapter + 2])

    def is_spaced(self, phrase: Phrase) -> bool:
        return not self.talk.unspaced[self.talk.form[phrase.first]]

    def spell(self, phrase: Phrase) -> str:
        spell = self._best.speller.spell
        return "".join(part if isinstance(part, str) else spell(part.start, part.stop) for part in phrase.parts)


def _as_objects(best: BestPhrases, kept: Floats, can_end: Bools) -> list[Phrase]:
    phrases, talk, tokens = best.phrases, best.talk, best.tokens
    form, head = talk.form[tokens], talk.form[phrases.head[best.place]]
    named = (talk.capital_share > 0.6)[form]
    named[1:] |= named[0] & talk.proper[tokens[1:]]
    is_special = (phrases.traits["known"][form] == 0).any(axis=0) | ((best.stop - best.start > 1) & ~talk.vague[head])
    numbers = np.where(talk.role[tokens] == Role.NUMBER, form, -1)
    is_name = (named | (best.stems < 0)).all(axis=0) & is_special
    uses, spread = phrases.count[best.place], phrases.traits["spread"][head]
    is_plural, is_ended = phrases.grammar.ends_as_plural[form[-1]], can_end[form[-1]]
    # The fields of `Phrase`, in order from `words` on.
    fields = best.words, best.start, best.worth, uses, best.is_linked, is_name, named[0], talk.vague[head], is_plural
    columns = best.start, best.stop, best.stems.T, phrases.chance[tokens].T, numbers.T, *fields, kept, spread, is_ended
    found = []
    for start, stop, stems, chances, digits, *others in zip(*(column.tolist() for column in columns), strict=True):
        by_stem = {stem: chance for stem, chance in zip(stems, chances, strict=True) if stem >= 0}
        found.append(Phrase((range(start, stop),), by_stem, frozenset(digits) - {-1}, *others))
    return found
