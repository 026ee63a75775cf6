"""From a chapter's best phrases, or its kind, to a heading."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from segmenter.arrays import Ints
from segmenter.chapters.titler import KEYWORDS, Heading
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


def foreign_options(
    talk: Talk, language: Language, edges: Ints, kinds: Sequence[Kind], is_echo: Callable[[str, str], bool]
) -> Iterator[Iterator[Heading]]:
    """Each chapter's headings, best first, and at last one with no title. `edges` are tokens."""
    words = Words(talk, language)
    for chapter, ranked in enumerate(list_candidates(words, words.offsets.searchsorted(edges))):
        best = [*islice(_distinct(words, ranked), KEYWORDS)]
        yield _options(words, best, kinds[chapter], range(*edges[chapter : chapter + 2]), is_echo)


def _options(
    words: Words, best: Sequence[_Spelt], kind: Kind, tokens: range, is_echo: Callable[[str, str], bool]
) -> Iterator[Heading]:
    keywords = [spelt.text for spelt in best]
    if kind == "topic":
        for place, main in enumerate(best):
            others = [other for other in best[place + 1 :] if not is_echo(main.text, other.text)]
            yield Heading(_title(words, main, others), keywords, "phrases")
    else:
        yield from (Heading(title, keywords, "stock") for title in _stock_titles(words, kind, tokens))
    yield Heading(None, keywords)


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
    )
    text = main.text
    if partner := next(partners, None):
        variants = (form for start, form in words.style.conjunction_before.items() if re.match(start, partner.text))
        text += next(variants, None) or _in_script(words, conjunction)
        text += partner.text
    # A word such as "iPhone" keeps its spelling.
    return text[0].title() + text[1:] if main.text.split()[0][1:2].islower() or main.text.islower() else text


def _stock_titles(words: Words, kind: Kind, said: range) -> Iterator[str]:
    """Those that suit what was said in these tokens, best first."""
    tokens = words.talk.cue_tokens
    spoken = {tokens.forms[form] for form in tokens.form[said.start : said.stop].tolist()}
    for title, signs in words.style.stock_titles.get(kind, ()):
        if not signs or not spoken.isdisjoint(signs.split()):
            yield _in_script(words, title)


def _in_script(words: Words, text: str) -> str:
    """Our own words, written as the meeting's are."""
    sample = (word[:_SAMPLE_LETTERS] for word in words.talk.transcript.words[:_SAMPLE_WORDS])
    return words.style.respell(text, "".join(sample)) if words.style.respell else text
