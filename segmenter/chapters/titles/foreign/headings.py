"""From a chapter's best phrases, or its kind, to a heading."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from segmenter.arrays import Ints
from segmenter.chapters.titler import Heading
from segmenter.chapters.titles.foreign.candidates import Candidate, list_candidates
from segmenter.chapters.titles.foreign.spelling import spell
from segmenter.chapters.titles.foreign.words import Words
from segmenter.chapters.titles.talk import Talk
from segmenter.schema import Kind
from segmenter.text.languages.language import Language

_MOST_CONTENT = 5
# A second phrase joins the title if it is worth this share of the first, or the lesser share of a lone word.
_RIVAL, _RIVAL_OF_ONE_WORD = 0.6, 0.2
_SAMPLE_WORDS, _SAMPLE_LETTERS = 100, 40


class _Spelt(NamedTuple):
    phrase: Candidate
    text: str


def foreign_headings(
    talk: Talk, language: Language, edges: Ints, kinds: Sequence[Kind], keywords: int
) -> list[Heading]:
    """`edges` are units. Each chapter gets its best title that is not the one before."""
    words, token_edges = Words(talk, language), talk.transcript.token_offsets[edges]
    headings: list[Heading] = []
    last = None
    for chapter, ranked in enumerate(list_candidates(words, words.offsets.searchsorted(token_edges))):
        best = [*islice(_distinct(words, ranked), keywords)]
        choices: Iterator[str]
        if kinds[chapter] == "topic":
            choices = (_title(words, best[place], best[place + 1 :]) for place in range(len(best)))
        else:
            choices = _stock_titles(words, kinds[chapter], token_edges[chapter], token_edges[chapter + 1])
        last = next((choice for choice in choices if choice != last), None)
        headings.append(Heading(last, [spelt.text for spelt in best]))
    return headings


def _distinct(words: Words, ranked: Iterable[Candidate]) -> Iterator[_Spelt]:
    used: set[int] = set()
    for phrase in ranked:
        if used.isdisjoint(phrase.stems) and (text := spell(words, phrase.start, phrase.stop)):
            used |= phrase.stems
            yield _Spelt(phrase, text)


def _title(words: Words, main: _Spelt, others: Sequence[_Spelt]) -> str:
    conjunction, size = words.style.conjunction, len(main.phrase.stems)
    least = main.phrase.worth * (_RIVAL_OF_ONE_WORD if size == 1 else _RIVAL)
    partners = (
        other
        for other in others
        if other.phrase.worth >= least
        and size + len(other.phrase.stems) <= _MOST_CONTENT
        and conjunction not in main.text + other.text
        and not _is_echo(main.text, other.text)
    )
    text = main.text
    if partner := next(partners, None):
        variants = (form for start, form in words.style.conjunction_before.items() if re.match(start, partner.text))
        text += next(variants, None) or _in_script(words, conjunction)
        text += partner.text
    # A word such as "iPhone" keeps its spelling.
    return text[0].title() + text[1:] if main.text.split()[0][1:2].islower() or main.text.islower() else text


def _is_echo(one: str, other: str) -> bool:
    """Stems do not show that a word is a part of a compound, as in "Grundsteuer und Steuer"."""
    shorter, longer = sorted((one.casefold(), other.casefold()), key=len)
    return longer.startswith(shorter) or longer.endswith(shorter)


def _stock_titles(words: Words, kind: Kind, first: int, stop: int) -> Iterator[str]:
    """Those that suit what was said between these tokens, best first."""
    tokens = words.talk.cue_tokens
    spoken = {tokens.forms[form] for form in tokens.form[first:stop].tolist()}
    for title, signs in words.style.stock_titles.get(kind, ()):
        if not signs or not spoken.isdisjoint(signs.split()):
            yield _in_script(words, title)


def _in_script(words: Words, text: str) -> str:
    """Our own words, written as the meeting's are."""
    sample = (word[:_SAMPLE_LETTERS] for word in words.talk.transcript.words[:_SAMPLE_WORDS])
    return words.style.respell(text, "".join(sample)) if words.style.respell else text
