"""Each chapter's few best phrases, as objects that a heading can be put together from."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from segmenter.arrays import Bools, Floats, Ints
from segmenter.chapters.titles.legacy.penalties import penalties
from segmenter.chapters.titles.phrases import Phrases
from segmenter.chapters.titles.spelling import Speller
from segmenter.chapters.titles.subjects import rank_within
from segmenter.chapters.titles.word_lists import Listed, Role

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
    def __init__(self, phrases: Phrases, worth: Floats, length: int) -> None:
        talk = self.talk = phrases.talk
        self._edges, self._speller = phrases.subjects.edges.tolist(), Speller(talk, phrases.traits["known"] > 0)
        self.is_native, self.conjunction = talk.is_native, talk.lists.conjunction
        self.stock_end = Phrase((talk.lists.heading_ends[0],), {})

        kept = penalties(phrases) if talk.is_native else np.ones(len(phrases))
        worth = worth * kept * np.where((phrases.size == 1) & talk.is_native, _ONE_WORD, 1)
        rank = rank_within(phrases.chapter, worth)
        chosen = np.flatnonzero(rank < length)
        chosen = chosen[np.lexsort((rank[chosen], phrases.chapter[chosen]))]
        self._limits = np.searchsorted(phrases.chapter[chosen], np.arange(len(self._edges))).tolist()

        traits = phrases.traits
        is_listed = talk.listed(Listed.HEADING_END)
        # A word such as "rezoning", with which titles like to end a phrase.
        is_activity = phrases.grammar.participle & (traits["title_end"] > 0.6) & (traits["form_lift"] > 1)
        can_end = is_listed | (is_activity & (traits["known"] > 0) & (traits["noun"] > 0.3))
        ends = np.flatnonzero(can_end[talk.form] & ~phrases.grammar.barred)
        ends = ends[np.lexsort((-talk.letters[talk.form[ends]], phrases.chance[ends]))]
        # Each chapter's likeliest comes last, so the dictionary keeps it.
        self._ends = dict(zip(phrases.subjects.chapter_of_token[ends].tolist(), ends.tolist(), strict=True))
        self._chance, self._columns = phrases.chance, _columns(phrases, worth, kept, can_end, chosen)

    def best(self, chapter: int) -> list[Phrase]:
        """Best first. None says a word twice."""
        found, here = [], slice(self._limits[chapter], self._limits[chapter + 1])
        rows = zip(*(column[here].tolist() for column in self._columns), strict=True)
        for start, stop, stems, chances, numbers, *others in rows:
            by_stem = dict(zip(stems, chances, strict=True))
            by_stem.pop(-1, None)
            if len(by_stem) == len(stems) - stems.count(-1):
                found.append(Phrase((range(start, stop),), by_stem, frozenset(numbers) - {-1}, *others))
        return found

    def heading_end(self, chapter: int) -> Phrase:
        """A word such as "update", to end a heading with."""
        talk, token = self.talk, self._ends.get(chapter)
        if token is None or self._chance[token] < _LEAST_END_CHANCE:
            return self.stock_end
        return Phrase((talk.tokens.forms[talk.form[token]],), {talk.stem.item(token): self._chance.item(token)})

    def tokens(self, chapter: int) -> range:
        return range(self._edges[chapter], self._edges[chapter + 1])

    def is_spaced(self, phrase: Phrase) -> bool:
        return not self.talk.unspaced[self.talk.form[phrase.first]]

    def spell(self, phrase: Phrase) -> str:
        return "".join(
            part if isinstance(part, str) else self._speller.spell(part.start, part.stop) for part in phrase.parts
        )


def _columns(phrases: Phrases, worth: Floats, kept: Floats, can_end: Bools, chosen: Ints) -> list[NDArray[Any]]:
    """Of each chosen phrase: its edges; each token's stem, chance and number; then `Phrase`'s fields from `words`."""
    talk, tokens, counted = phrases.talk, phrases.tokens[:, chosen], phrases.counted[:, chosen]
    start, stop, form, role = phrases.start[chosen], phrases.stop[chosen], talk.form[tokens], talk.role[tokens]
    stems, numbers = np.where(counted, talk.stem[tokens], -1), np.where(role == Role.NUMBER, form, -1)
    opens_word = (np.arange(len(tokens))[:, None] < stop - start) & ~talk.glued[tokens]
    words = (opens_word & (role <= Role.NUMBER)).sum(axis=0)
    is_linked = (opens_word * phrases.link[tokens]).max(axis=0) > 0
    ends_vaguely, named = talk.vague[talk.form[phrases.head[chosen]]], (talk.capital_share > 0.6)[form]
    named[1:] |= named[0] & talk.proper[tokens[1:]]
    is_special = (phrases.traits["known"][form] == 0).any(axis=0) | ((stop - start > 1) & ~ends_vaguely)
    is_name = (named | ~counted).all(axis=0) & is_special
    is_plural = phrases.grammar.ends_as_plural[form[-1]]
    fields = words, start, worth[chosen], phrases.count[chosen], is_linked, is_name, named[0], ends_vaguely, is_plural
    is_ended = can_end[form[-1]]
    spread = phrases.traits["spread"][talk.form[phrases.head[chosen]]]
    return [start, stop, stems.T, phrases.chance[tokens].T, numbers.T, *fields, kept[chosen], spread, is_ended]
