"""From a chapter's best phrases to a heading."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from segmenter.chapters.titler import Heading
from segmenter.chapters.titles.legacy.shortlist import Phrase, Shortlist
from segmenter.chapters.titles.spelling import capitalised
from segmenter.chapters.titles.stock import kind_frame, kind_titles
from segmenter.schema import Kind

_OPENING_TOKENS = 40


@dataclass(frozen=True)
class Composer:
    """A titler records these thresholds."""

    # The best phrases of a chapter that are considered.
    candidates: int
    keywords: int
    most_words: int
    # More words join the best phrase if their mean chance of being in the title is this high.
    likely: float
    likely_after_one_word: float
    likely_if_lone: float
    likely_if_no_term: float
    likely_end: float
    # A phrase can lengthen the best one if it is worth this share of it.
    rival: float
    # A second phrase has at least this share of its worth left after the penalties.
    sound: float
    # A lone word is listed after a phrase only if it is in a smaller share of meetings than this.
    rare: float
    # An opening or closing of this many tokens also names its subject, if a phrase is worth this much.
    long_opening: int
    clear_subject: float

    def headings(self, shortlist: Shortlist, kinds: Sequence[Kind]) -> list[Heading]:
        """Each chapter gets its best title that is unlike the one before."""
        headings: list[Heading] = []
        previous: Phrase | None = None
        last: str | None = None
        for chapter, kind in enumerate(kinds):
            ranked = [*filter(self._is_whole, shortlist.best(chapter))]
            choices = self._choices(shortlist, chapter, kind, ranked)
            fresh = (choice for choice in choices if _differs(*choice, previous, last))
            previous, last = next(fresh, (None, None))
            keywords = [*map(shortlist.spell, islice(_distinct(ranked), self.keywords))]
            headings.append(Heading(last, keywords, "phrases" if previous else "stock" if last else None))
        return headings

    def _choices(
        self, shortlist: Shortlist, chapter: int, kind: Kind, ranked: Sequence[Phrase]
    ) -> Iterator[tuple[Phrase | None, str]]:
        """Titles, best first, each with the spoken words that it holds."""
        tokens = shortlist.tokens(chapter)
        frame = kind_frame(shortlist.talk, kind, tokens) if shortlist.talk.is_native else None
        if kind == "topic":
            # A name said once, while a questioner is introduced, is their firm's and not the subject.
            ranked = [p for p in ranked if not (frame and p.starts_with_name and p.uses == 1 and _opens(p, tokens))]
            for phrase in ranked:
                title = self._title(shortlist, phrase, ranked, None if frame else shortlist.heading_end(chapter))
                yield title, _written(shortlist, title, frame)
            return
        if frame and len(tokens) >= self.long_opening:
            # A phrase in the first words is the name of the meeting, so it is passed over.
            subjects = (phrase for phrase in ranked if self._is_clear(phrase) and not _opens(phrase, tokens))
            yield from ((subject, _written(shortlist, subject, frame)) for subject in islice(subjects, 1))
        yield from ((None, text) for text in kind_titles(shortlist.talk, kind, tokens, chapter == 0))

    def _is_whole(self, phrase: Phrase) -> bool:
        """Words that were linked only once, as in "quarter in response", are a phrase only if each matters."""
        return not phrase.is_linked or phrase.uses > 1 or min(phrase.chances.values()) >= self.likely

    def _is_clear(self, subject: Phrase) -> bool:
        is_term = subject.words > 1 and subject.uses > 1 and not subject.is_linked
        return is_term and subject.worth >= self.clear_subject

    def _title(self, shortlist: Shortlist, main: Phrase, ranked: Sequence[Phrase], end: Phrase | None) -> Phrase:
        """`end` is a word such as "update"."""
        if not shortlist.talk.is_native:
            partner = next((other for other in ranked if main.is_apart_from(other)), None)
            return main.then(partner, ", ") if partner and main.words == 1 and shortlist.is_spaced(main) else main
        main = self._lengthened(_plural(main, ranked), ranked)
        partners = (other for other in ranked if self._goes_with(main, other) and not _echoes(shortlist, main, other))
        partner = next(partners, None)
        if partner and not (end and self._ends(main, end) and partner.chances.keys() <= end.chances.keys()):
            main = _paired(main, _plural(partner, ranked), shortlist.talk.lists.conjunction)
        if end and not main.is_apart_from(end):
            end = shortlist.stock_end
        return main.then(end) if end and self._ends(main, end) else main

    def _ends(self, title: Phrase, end: Phrase) -> bool:
        has_room = title.words <= 3 and not (title.is_linked or title.ends_vaguely or title.is_plural or title.is_ended)
        is_bare = title.words == 1 or (title.is_name and not title.is_ended)
        return (is_bare or (has_room and end.mean_chance >= self.likely_end)) and title.is_apart_from(end)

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
        if main.is_linked or other.is_linked or main.words + other.words > self.most_words:
            return False
        if other.kept < self.sound or not main.is_apart_from(other):
            return False
        if other.words > 1:
            if main.words == 1:
                return other.mean_chance >= self.likely_after_one_word
            # Words that came together only once are more often chance than a term.
            return other.mean_chance >= (self.likely if other.uses > 1 else self.likely_if_no_term)
        if main.is_name and not other.starts_with_name:
            return other.mean_chance >= self.likely_if_lone
        # A lone word must be a subject in itself, unlike "checks" or "steps".
        is_subject = other.uses > 2 and (other.is_name or other.spread < self.rare)
        return is_subject and other.mean_chance >= (self.likely if main.words == 1 else self.likely_if_lone)


def _opens(phrase: Phrase, tokens: range) -> bool:
    return phrase.first - tokens.start < _OPENING_TOKENS


def _echoes(shortlist: Shortlist, main: Phrase, other: Phrase) -> bool:
    """Whether one is a part of the other, although their stems differ: "EIP7610" and "EIP 7610"."""
    one, two = sorted(("".join(shortlist.spell(phrase).lower().split()) for phrase in (main, other)), key=len)
    return one in two


def _distinct(ranked: Iterable[Phrase]) -> Iterator[Phrase]:
    used: set[int] = set()
    for phrase in ranked:
        if used.isdisjoint(phrase.chances):
            used.update(phrase.chances)
            yield phrase


def _differs(spoken: Phrase | None, text: str, previous: Phrase | None, last: str | None) -> bool:
    if spoken or not last:
        return text != last and not (spoken and previous and _alike(spoken, previous))
    # Stock titles, such as "Greetings and small talk" and "Small talk".
    return text.lower() not in last.lower() and last.lower() not in text.lower()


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
        is_short = name.words + plain.words <= 3 or plain.words == 1
        return name.then(plain) if is_short else name.then(plain, ": ")._replace(is_linked=True)
    first, second = sorted((main, partner), key=lambda phrase: (phrase.words == 1, phrase.is_ended, phrase.first))
    if second.words == 1 and second.is_ended and not (first.is_ended or first.is_plural):
        return first.then(second)
    return first.then(second, f" {conjunction} ")._replace(is_linked=True)


def _written(shortlist: Shortlist, title: Phrase, frame: str | None) -> str:
    return capitalised((frame or "{}").format(shortlist.spell(title)))
