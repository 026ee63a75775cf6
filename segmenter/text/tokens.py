"""Words as written, in any script, to lower-case tokens."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain, islice, repeat

import numpy as np
import regex
from numpy.typing import NDArray

from segmenter.arrays import Bools, Ints, number, offsets_of, ranges
from segmenter.text.word_cache import WordCache

# Marks on a token, from the spelling of its word.
CAPITAL = 1
ENDS_SENTENCE = 2
ENDS_QUESTION = 4
ENDS_CLAUSE = 8

# Where a script has no spaces, this many tokens count as one word.
TOKENS_PER_WORD = 2

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--{UNSPACED}]"
# Scripts with no spaces are cut into overlapping pairs of characters, which needs no dictionary.
_TOKEN = regex.compile(
    rf"(?=({UNSPACED}{{2}}))(?:..(?!{UNSPACED})|.)|({UNSPACED}|{_LETTER}++(?:'{_LETTER}++){{0,2}})",
    regex.V1,
)
UNSPACED_LETTER = regex.compile(UNSPACED)
_SPELLING = str.maketrans({"’": "'", "_": None})
_CLOSERS = "\"'”’)]»」』 "
# Kana and Han. Whisper writes ASCII commas between them, and some recognisers write no punctuation at all.
_CJK = "[\u3040-\u30ff\u3400-\u9fff]"
_CLAUSE_END = regex.compile(
    rf"(?:[。！？，；、]|(?<={_CJK})[.!?,;])[。！？，；、.!?,;\"'”’)\]»」』）】》〉]*+|{_CJK}{{60}}(?={_CJK})"
)
# From the first full-width mark onwards. Curly quotes and accents come before it.
_FULL_WIDTH = re.compile("[^\0-\u3000]")
_MOST_MARKS = 64
_MANY_MARKS = regex.compile(rf"(\p{{M}}{{{_MOST_MARKS}}})")
_FINAL_MARKS = {
    **dict.fromkeys("?？؟", ENDS_SENTENCE | ENDS_QUESTION),
    **dict.fromkeys(".!。！।۔", ENDS_SENTENCE),
    **dict.fromkeys(",;:…—–-，、،", ENDS_CLAUSE),
}
_ABBREVIATIONS = frozenset({"mr.", "mrs.", "ms.", "dr.", "prof.", "hon.", "vs.", "e.g.", "i.e."})


@dataclass(frozen=True)
class Tokens:
    """A text's tokens, each a number into `forms`."""

    forms: list[str]
    form: Ints
    marks: NDArray[np.uint8]
    # Word i holds the tokens from of_word[i] to of_word[i + 1].
    of_word: Ints

    def __len__(self) -> int:
        return len(self.form)

    def marked(self, mark: int) -> Bools:
        result: Bools = self.marks & mark > 0
        return result

    def look_up(self, table: Mapping[str, int], default: int = 0) -> Ints:
        """For each form, its entry in the table."""
        return np.fromiter(map(table.get, self.forms, repeat(default)), np.int64, len(self.forms))

    def among(self, words: Set[str]) -> Bools:
        """For each form, whether it is one of these."""
        return np.fromiter(map(words.__contains__, self.forms), bool, len(self.forms))

    def select(self, words: Ints) -> "Tokens":
        """The tokens of these words, in this order."""
        sizes = np.diff(self.of_word)[words]
        places = ranges(self.of_word[words], sizes)
        return Tokens(self.forms, self.form[places], self.marks[places], offsets_of(sizes))


class Tokeniser:
    """A way to cut words into tokens. Model files record its name, so what it does never changes."""

    # Whether tokens are a better count of words than white space is.
    counts_words = False

    def __init__(self, name: str, read: Callable[[str], tuple[tuple[str, ...], bytes]]) -> None:
        self.name = name
        self._words = WordCache(read)

    def fold(self, text: str) -> str:
        """The text in the spelling that its tokens have, but for case."""
        return text

    def split(self, text: str) -> tuple[str, ...]:
        """The tokens of a word or a phrase."""
        return tuple(form for word in text.split() for form in self._words[word][0])

    def tokenise(self, words: Sequence[str]) -> Tokens:
        """Tokenise each distinct word once, then lay the results out in the order of the text."""
        word_numbers, distinct = number(words)
        parts = list(map(self._words.__getitem__, distinct))
        spellings, marks = zip(*parts, strict=True) if parts else ((), ())
        form_numbers, forms = number(chain.from_iterable(spellings))
        offsets = offsets_of(np.fromiter(map(len, spellings), np.int64))
        mark_array = np.frombuffer(b"".join(marks), np.uint8)
        return Tokens(forms, form_numbers, mark_array, offsets).select(word_numbers)


def split_word(word: str) -> tuple[str, ...]:
    """The tokens of one word or phrase.

    >>> split_word("Let’s follow-up, L_C_D_!"), split_word("電池価格")
    (("let's", 'follow', 'up', 'lcd'), ('電池', '池価', '価格'))
    """
    if word.isascii() and (bare := word.rstrip(".,?!")).isalnum():
        return (bare.lower(),)
    plain = _composed(word).casefold().translate(_SPELLING)
    return tuple(pair or whole for pair, whole in _TOKEN.findall(plain))


def _composed(word: str) -> str:
    """Normalising sorts each run of combining marks in quadratic time, so a run longer than any script's is parted."""
    parts = _MANY_MARKS.split(word) if len(word) > _MOST_MARKS else (word,)
    return "".join(unicodedata.normalize("NFC", part) for part in parts)


def split_text(text: str, most: int) -> list[str]:
    """A text's words, as `word` counts them. After `most` of them, the rest is left as one.

    >>> split_text("好的。「下一题？」预算，Q3 plan", 9)
    ['好的。', '「下一题？」', '预算，', 'Q3', 'plan']
    """
    if not text.isascii() and _FULL_WIDTH.search(text):
        text = _CLAUSE_END.sub(r"\g<0> ", text, most + 1)
    return text.split(None, most)


def count_tokens(text: str, most: int) -> int:
    """How many tokens a text has, counted no further than `most`."""
    return sum(1 for _ in islice(_TOKEN.finditer(text), most))


def ends_sentence(word: str) -> bool:
    return bool(final_mark(word) & ENDS_SENTENCE)


def final_mark(word: str) -> int:
    return 0 if word.lower() in _ABBREVIATIONS else _FINAL_MARKS.get(word.rstrip(_CLOSERS)[-1:], 0)


def read_word(word: str) -> tuple[tuple[str, ...], bytes]:
    tokens = split_word(word)
    marks = bytearray(len(tokens))
    if tokens:
        marks[0] = CAPITAL * word[0].isupper()
        marks[-1] |= final_mark(word)
    return tokens, bytes(marks)


WORDS_1 = Tokeniser("words-1", read_word)
TOKENISERS = {tokeniser.name: tokeniser for tokeniser in (WORDS_1,)}
