"""From a chapter's best phrases to a heading."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from segmenter.chapters.titles.shortlist import Phrase, Shortlist
from segmenter.schema import Kind


class Heading(NamedTuple):
    title: str | None
    keywords: list[str]


@dataclass(frozen=True)
class Composer:
    """The defaults are for new titlers. A titler records its own."""

    # The best phrases of a chapter that are considered.
    candidates: int = 20
    keywords: int = 5
    most_words: int = 6
    # More words join the best phrase if their mean chance of being in the title is this high.
    likely: float = 0.16
    likely_after_one_word: float = 0.06
    likely_if_no_term: float = 0.3
    likely_end: float = 0.2
    # A phrase can lengthen the best one if it is worth this share of it.
    rival: float = 0.4

    def headings(self, shortlist: Shortlist, kinds: Sequence[Kind]) -> list[Heading]:
        """A title looks back at the one before it, and gives way if they are alike."""
        headings: list[Heading] = []
        previous: Phrase | None = None
        last: str | None = None
        for chapter, kind in enumerate(kinds):
            ranked = [*filter(self._is_sound, shortlist.best(chapter))]
            choices: Iterator[tuple[Phrase | None, str]]
            if kind == "topic":
                titles = (self._title(shortlist, chapter, phrase, ranked) for phrase in ranked)
                fresh = (title for title in titles if not (previous and _alike(title, previous)))
                choices = ((title, _capitalised(shortlist.spell(title))) for title in fresh)
            else:
                choices = ((None, text) for text in shortlist.stock_titles(chapter, kind))
            previous, last = next((choice for choice in choices if choice[1] != last), (None, None))
            headings.append(Heading(last, [*map(shortlist.spell, islice(_distinct(ranked), self.keywords))]))
        return headings

    def _is_sound(self, phrase: Phrase) -> bool:
        """Words that were linked only once, as in "quarter in response", are a phrase only if each matters."""
        return not phrase.is_linked or phrase.uses > 1 or min(phrase.chances.values()) >= self.likely

    def _title(self, shortlist: Shortlist, chapter: int, main: Phrase, ranked: Sequence[Phrase]) -> Phrase:
        if not shortlist.is_native:
            partner = next((other for other in ranked if main.is_apart_from(other)), None)
            return main.then(partner, ", ") if partner and main.words == 1 and shortlist.is_spaced(main) else main
        main = self._lengthened(_plural(main, ranked), ranked)
        if partner := next((other for other in ranked if self._goes_with(main, other)), None):
            main = _paired(main, _plural(partner, ranked), shortlist.conjunction)
        end = shortlist.heading_end(chapter)
        has_room = main.words <= 3 and not (main.is_linked or main.ends_vaguely or main.is_plural)
        if (main.words == 1 or (has_room and end.mean_chance >= self.likely_end)) and main.is_apart_from(end):
            return main.then(end)
        return main

    def _lengthened(self, main: Phrase, ranked: Sequence[Phrase]) -> Phrase:
        """A phrase grows into one that holds it, or that overlaps it: "state gas" and "gas reservoir"."""
        for other in ranked:
            added = [chance for stem, chance in other.chances.items() if stem not in main.chances]
            if not 0 < len(added) < len(other.chances) or other.worth < self.rival * main.worth or other.is_linked:
                continue
            if main.chances.keys() < other.chances.keys() and (main.words == 1 or min(added) >= self.likely):
                return other
            joined = main.overlapped(other) or other.overlapped(main)
            if joined and joined.words <= 4 and min(added) >= self.likely_if_no_term:
                return joined
        return main

    def _goes_with(self, main: Phrase, other: Phrase) -> bool:
        if (
            not main.is_apart_from(other)
            or main.words + other.words > self.most_words
            or main.is_linked
            or other.is_linked
        ):
            return False
        if main.words == 1:
            return other.mean_chance >= (self.likely_after_one_word if other.words > 1 else self.likely)
        # A lone word, or words that came together only once, are more often chance than a term.
        is_term = other.uses > 1 and (other.is_name or other.words > 1)
        # Beside a name it is part of one phrase, as in "Fox Road rezoning".
        if main.is_name != other.is_name:
            return other.mean_chance >= (self.likely if main.is_name or is_term else self.likely_if_no_term)
        if other.words == 1 and not (is_term or other.is_plural):
            return False
        return other.mean_chance >= (self.likely if is_term else self.likely_if_no_term)


def _distinct(ranked: Iterable[Phrase]) -> Iterator[Phrase]:
    used: set[int] = set()
    for phrase in ranked:
        if used.isdisjoint(phrase.chances):
            used.update(phrase.chances)
            yield phrase


def _alike(title: Phrase, previous: Phrase) -> bool:
    """Whether it says nothing that the previous title did not."""
    return title.chances.keys() <= previous.chances.keys() and title.numbers <= previous.numbers


def _plural(phrase: Phrase, ranked: Sequence[Phrase]) -> Phrase:
    """A heading says "Suppliers", if anyone did, and not "Supplier"."""
    same = (other for other in ranked if other.words == phrase.words and [*other.chances] == [*phrase.chances])
    least = 0 if phrase.words == 1 else phrase.uses / 2
    return next((other for other in same if other.is_plural and other.uses >= least), phrase)


def _paired(main: Phrase, partner: Phrase, conjunction: str) -> Phrase:
    """A name qualifies a plain phrase, as in "Dell payment agreement". Other phrases are listed."""
    name, plain = (main, partner) if main.is_name else (partner, main)
    if name.is_name and not plain.starts_with_name:
        return name.then(plain)
    first, second = sorted((main, partner), key=lambda phrase: (phrase.words == 1, phrase.first))
    return first.then(second, f" {conjunction} ")._replace(is_linked=True)


def _capitalised(text: str) -> str:
    """A word such as "iPhone" keeps its spelling."""
    return text[0].upper() + text[1:] if text.split()[0].islower() else text
