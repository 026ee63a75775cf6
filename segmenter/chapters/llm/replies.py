"""Reading the model's reply, which is untrusted text."""

from typing import NamedTuple

import regex

from segmenter.chapters.titles.talk import LONGEST_WORD, Talk
from segmenter.chapters.titles.titler import Titler
from segmenter.text.languages.english.title_prompt import NUMBER_WORDS
from segmenter.text.tokens import split_word

_LONGEST_TITLE = 80
_LONGEST_SUMMARY = 400
_FIELD = regex.compile(r"^[ *#>-]{0,6}(title|summary)[ *]{0,3}[:：][ *]{0,4}(.*)", regex.I | regex.M)
_SENTENCE_END = regex.compile(r"(?<!\b\p{Lu}\p{Ll}?)[.!?](?= \p{Lu}|$)|[。！？]")
_PIECE = regex.compile(r"\d+|[[\p{L}\p{M}]--\p{Lo}]+", regex.V1)
_THOUSANDS = regex.compile(r"(?<=\d),(?=\d{3})")
# In a language with no stemmer, words that share this many letters count as one.
_STEM_LETTERS = 5


class Reply(NamedTuple):
    title: str | None
    summary: str | None


def read_reply(content: str) -> Reply:
    """Each part is one line of bounded length, or None.

    >>> read_reply('**Title:** "Brake tests."\\nSummary: They fade. A rotor may help. We will see.')
    Reply(title='Brake tests', summary='They fade. A rotor may help.')
    """
    fields: dict[str, str] = {}
    for name, text in _FIELD.findall(content.rpartition("</think>")[2]):
        fields.setdefault(name.lower(), _one_line(text))
    title = fields.get("title", "").rstrip("*. ")
    if title[:1] in ('"', "“", "'") and title[-1] in "\"”'":
        title = title[1:-1].strip(". ")
    # A small model can run on in the manner of the extract, from its mark of a gap.
    summary = fields.get("summary", "").partition("[...]")[0].rstrip()
    ends = [
        end.end() for end in _SENTENCE_END.finditer(summary[: _LONGEST_SUMMARY + 2]) if end.end() <= _LONGEST_SUMMARY
    ]
    summary = summary[: ends[:2][-1]] if ends else summary
    return Reply(_within(title, _LONGEST_TITLE), _within(summary, _LONGEST_SUMMARY))


def _one_line(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def _within(text: str, most: int) -> str | None:
    return text if len(text) <= most and any(map(str.isalpha, text)) else None


def _pieces(text: str) -> list[str]:
    """Runs of digits, and runs of letters that have a case."""
    return list(_PIECE.findall(_THOUSANDS.sub("", text)))


class Said:
    """The words and numbers of a meeting, to check a reply against."""

    def __init__(self, talk: Talk, titler: Titler) -> None:
        names = (token for name in talk.transcript.speaker_names if name for token in split_word(name[:80]))
        forms = [form for form in (*talk.tokens.forms, *names) if len(form) <= LONGEST_WORD]
        grouped = (word for word in talk.transcript.words if "," in word[:-1] and len(word) <= LONGEST_WORD)
        self._titler, self._is_native = titler, talk.is_native
        self._pieces = {*_pieces(" ".join((*forms, *grouped)).casefold())}
        self._stems = {*map(self._stem, self._pieces)}

    def _stem(self, word: str) -> str | None:
        return self._titler.lexicon.stem(word) if self._is_native else word[:_STEM_LETTERS]

    def supports(self, text: str) -> bool:
        """Whether the text is fit to show: no swearing, and no name or number that nobody said."""
        return all(map(self._supports, _pieces(text)))

    def _supports(self, piece: str) -> bool:
        word = piece.casefold()
        if self._is_native and word in self._titler.lists.unfit_words:
            return False
        if word in self._pieces or piece.islower():
            return True
        if piece.isdigit():
            return NUMBER_WORDS.get(piece) in self._pieces
        # A capital may only open a sentence, or be a heading's style.
        return len(word) == 1 or self._stem(word) in self._stems or word in self._titler.glossary
