"""A bounded extract of a chapter, as a question for the model."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from segmenter.arrays import running_total
from segmenter.chapters.answer import Placed
from segmenter.chapters.llm.server import Messages
from segmenter.chapters.titles.talk import Talk
from segmenter.schema import Segment
from segmenter.text.languages.english import title_prompt
from segmenter.text.languages.names import NAMES

# Whoever opens a topic tends to name it.
_OPENING_WORDS = 120
_STRETCH_WORDS = 40
_STRETCHES = 2
# In a script with no spaces a word can be any length.
_BYTES_A_WORD = 8


class Question(NamedTuple):
    segment: Segment
    messages: Messages


def list_questions(talk: Talk, chapters: Sequence[Placed]) -> list[Question]:
    """One for each chapter in which anything was said."""
    words, tokens = talk.transcript.word_offsets.tolist(), talk.transcript.token_offsets.tolist()
    return [
        Question(segment, _prompt(talk, words[first], words[stop], segment["keywords"]))
        for segment, first, stop in chapters
        if tokens[stop] > tokens[first]
    ]


def _prompt(talk: Talk, first: int, stop: int, keywords: Sequence[str]) -> Messages:
    """For the words from `first` to `stop`. The examples come first, where a server can cache them."""
    messages = [{"role": "system", "content": title_prompt.INSTRUCTION}]
    for phrases, extract, reply in title_prompt.EXAMPLES:
        messages.append({"role": "user", "content": title_prompt.QUESTION.format(keywords=phrases, extract=extract)})
        messages.append({"role": "assistant", "content": reply})
    question = title_prompt.QUESTION.format(keywords=", ".join(keywords), extract=_extract(talk, first, stop, keywords))
    return [*messages, {"role": "user", "content": question + _language_note(talk)}]


def _language_note(talk: Talk) -> str:
    language = talk.transcript.language
    if language is None:
        return title_prompt.OTHER_LANGUAGE
    return "" if language.code == "en" else title_prompt.NAMED_LANGUAGE.format(name=NAMES[language.code])


def _extract(talk: Talk, first: int, stop: int, keywords: Sequence[str]) -> str:
    """The opening, and the later stretches that are richest in key phrases."""
    if stop - first <= (whole := _OPENING_WORDS + _STRETCHES * _STRETCH_WORDS):
        return _text(talk, first, stop, whole)
    rest, of_word = first + _OPENING_WORDS, talk.tokens.of_word
    forms = [
        talk.form_number[token] for phrase in keywords for token in talk.split(phrase) if token in talk.form_number
    ]
    stems = talk.stem[of_word[rest] : of_word[stop]]
    hits = running_total(np.isin(stems, talk.stem_of_form[forms]) & (stems >= 0))[
        of_word[rest : stop + 1] - of_word[rest]
    ]
    richness = hits[_STRETCH_WORDS:] - hits[:-_STRETCH_WORDS]
    starts: list[int] = []
    while len(starts) < _STRETCHES and richness.max() >= 0:
        best = int(richness.argmax())
        richness[max(best - _STRETCH_WORDS + 1, 0) : best + _STRETCH_WORDS] = -1
        starts.append(rest + best)
    stretches = (_text(talk, start, start + _STRETCH_WORDS, _STRETCH_WORDS) for start in sorted(starts))
    return " [...] ".join((_text(talk, first, rest, _OPENING_WORDS), *stretches))


def _text(talk: Talk, first: int, stop: int, most_words: int) -> str:
    most = most_words * _BYTES_A_WORD
    text = " ".join(word[:most] for word in talk.transcript.words[first:stop])[:most]
    return " ".join(text.encode(errors="ignore")[:most].decode(errors="ignore").split())
