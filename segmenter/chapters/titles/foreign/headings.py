"""From a chapter's best phrases, or its kind, to a heading."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import starmap

from segmenter.arrays import Ints
from segmenter.chapters.titler import Heading
from segmenter.chapters.titles.foreign.candidates import Candidate, list_candidates
from segmenter.chapters.titles.foreign.words import Words
from segmenter.chapters.titles.stock import suited
from segmenter.chapters.titles.talk import Talk
from segmenter.schema import Kind
from segmenter.text.languages.language import Language

_MOST_CONTENT = 5
# A second phrase joins the title if it is worth this share of the first. Less will do after a lone word.
_SHARE, _SHARE_AFTER_ONE_WORD = 0.6, 0.2
_SAMPLE_WORDS, _SAMPLE_LETTERS = 100, 40


def foreign_options(
    talk: Talk, language: Language, edges: Ints, kinds: Sequence[Kind], is_echo: Callable[[str, str], bool]
) -> Iterator[Iterator[Heading]]:
    """Each chapter's headings, best first, and at last one with no title. `edges` are tokens."""
    words = Words(talk, language)

    def options(chapter: int, best: Sequence[Candidate]) -> Iterator[Heading]:
        keywords = [phrase.text for phrase in best]
        if kinds[chapter] == "topic":
            for place, main in enumerate(best):
                others = [other for other in best[place + 1 :] if not is_echo(main.text, other.text)]
                yield Heading(_title(words, main, others), keywords, "phrases")
        else:
            stock, tokens = words.style.stock_titles.get(kinds[chapter], ()), range(*edges[chapter : chapter + 2])
            yield from (Heading(_in_script(words, title), keywords, "stock") for title in suited(talk, stock, tokens))
        yield Heading(None, keywords)

    return starmap(options, enumerate(list_candidates(words, words.offsets.searchsorted(edges))))


def _title(words: Words, main: Candidate, others: Sequence[Candidate]) -> str:
    conjunction, size = words.style.conjunction, main.size
    least = main.worth * (_SHARE_AFTER_ONE_WORD if size == 1 else _SHARE)
    partners = (
        other
        for other in others
        if other.worth >= least and size + other.size <= _MOST_CONTENT and conjunction not in main.text + other.text
    )
    text = main.text
    if partner := next(partners, None):
        variants = (form for start, form in words.style.conjunction_before.items() if re.match(start, partner.text))
        text += (next(variants, None) or _in_script(words, conjunction)) + partner.text
    # A word such as "iPhone" keeps its spelling.
    return text[0].title() + text[1:] if main.text.split()[0][1:2].islower() or main.text.islower() else text


def _in_script(words: Words, text: str) -> str:
    """A stock word in the meeting's script: traditional Chinese, if that is what it uses."""
    sample = (word[:_SAMPLE_LETTERS] for word in words.talk.transcript.words[:_SAMPLE_WORDS])
    return words.style.respell(text, "".join(sample)) if words.style.respell else text
