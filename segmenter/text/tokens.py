"""Words as written, in any script, to lower-case tokens."""

import re
import unicodedata
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import islice, repeat
from operator import itemgetter

import numpy as np
import regex
from numpy.typing import NDArray

from segmenter.arrays import Bools, Ints, number, offsets_of, ranges
from segmenter.text.stemmers import stem_forms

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
# `_TOKEN` in quick steps, for scripts with spaces: each finds characters that separate tokens.
_WIDE_SIGN = regex.compile(r"[^\0-\x7f\p{L}\p{M}\p{N}]")
_BLANK_ASCII_SIGNS = re.sub(rb"[^\0'0-9a-z\x80-\xff]", b" ", bytes(range(256)))
_OUTER_APOSTROPHE = re.compile("'(?:(?<![^ ']')|(?![^ ']))")
_THIRD_APOSTROPHE = re.compile("('[^ ']++'[^ ']++)'")
_CLOSERS = "\"'”’)]»」』 "
# Kana and Han. Whisper writes ASCII commas between them, and some recognisers write no punctuation at all.
_CJK = "[\u3040-\u30ff\u3400-\u9fff]"
_CLAUSE_END = regex.compile(
    rf"(?:[。！？，；、]|(?<={_CJK})[.!?,;])[。！？，；、.!?,;\"'”’)\]»」』）】》〉]*+|{_CJK}{{60}}(?={_CJK})"
)
# From the first full-width mark onwards. Curly quotes and accents come before it.
_FULL_WIDTH = re.compile("[^\0-\u3000]")
_MANY_MARKS = regex.compile(r"(\p{M}{64})")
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
    # Shared by all `Tokens` that have these forms.
    _stems: dict[str, list[str]] = field(default_factory=dict, repr=False, compare=False)

    def __len__(self) -> int:
        return len(self.form)

    def marked(self, mark: int) -> Bools:
        return self.marks & mark > 0

    def look_up(self, table: Mapping[str, int], default: int = 0) -> Ints:
        """For each form, its entry in the table."""
        return np.fromiter(map(table.get, self.forms, repeat(default)), np.int64, len(self.forms))

    def among(self, words: Set[str]) -> Bools:
        """For each form, whether it is one of these."""
        return np.fromiter(map(words.__contains__, self.forms), bool, len(self.forms))

    def stems(self, stemmer: str) -> list[str]:
        """For each form. Boundaries and titles share the result, which goes when the meeting does."""
        if stemmer not in self._stems:
            self._stems[stemmer] = stem_forms(stemmer, self.forms)
        return self._stems[stemmer]

    def select(self, words: Ints) -> "Tokens":
        """The tokens of these words, in this order."""
        sizes = np.diff(self.of_word)[words]
        places = ranges(self.of_word[words], sizes)
        return Tokens(self.forms, self.form[places], self.marks[places], offsets_of(sizes), self._stems)


class Tokeniser:
    """A way to cut words into tokens. Model files record its name, so what it does never changes."""

    # Whether tokens are a better count of words than white space is.
    counts_words = False

    def __init__(self, name: str) -> None:
        self.name = name

    def fold(self, text: str) -> str:
        """The text in the spelling that its tokens have, but for case."""
        return text

    def split(self, text: str) -> tuple[str, ...]:
        """The tokens of a word or a phrase."""
        return tuple(self._spell([text]).split())

    def tokenise(self, words: Sequence[str]) -> Tokens:
        """Tokenise the distinct words together, then lay the results out in the order of the text."""
        numbers, distinct = number(words)
        return self._read(distinct).select(numbers)

    def _read(self, words: Sequence[str]) -> Tokens:
        # Number 0 is the NUL before each word and after the last.
        numbers, forms = number(f"\0 {self._spell(words)} \0".split())
        of_word = np.flatnonzero(numbers == 0)[: len(words) + 1] - np.arange(len(words) + 1)
        return Tokens(forms[1:], numbers[numbers > 0] - 1, _marks(words, of_word), of_word)

    def _spell(self, words: Sequence[str]) -> str:
        """What `split_word` gives, as one text with spaces between the tokens and a NUL between the words."""
        text = _folded(" \0 ".join(map(str.replace, words, repeat("\0"), repeat(" "))))
        if not text.isascii():
            if UNSPACED_LETTER.search("".join(set(text))):
                return " \0 ".join(" ".join(split_word(word)) for word in words)
            text = _WIDE_SIGN.sub(" ", text)
        text = text.encode().translate(_BLANK_ASCII_SIGNS).decode()
        return _THIRD_APOSTROPHE.sub(r"\1 ", _OUTER_APOSTROPHE.sub(" ", text))


def _marks(words: Sequence[str], of_word: Ints) -> NDArray[np.uint8]:
    """A word's capital goes on its first token, and its `final_mark` on its last."""
    capital = np.frombuffer(bytes(map(str.isupper, map(itemgetter(slice(1)), words))), np.uint8)
    last_letters = map(itemgetter(slice(-1, None)), map(str.rstrip, words, repeat(_CLOSERS)))
    final = np.frombuffer(bytearray(map(_FINAL_MARKS.get, last_letters, repeat(0))), np.uint8)
    final[[word for word in np.flatnonzero(final).tolist() if words[word].lower() in _ABBREVIATIONS]] = 0
    marks, spoken = np.zeros(of_word[-1], np.uint8), np.flatnonzero(of_word[1:] > of_word[:-1])
    marks[of_word[spoken]] = CAPITAL * capital[spoken]
    marks[of_word[spoken + 1] - 1] |= final[spoken]
    return marks


def split_word(word: str) -> tuple[str, ...]:
    """The tokens of one word or phrase.

    >>> split_word("Let’s follow-up, L_C_D_!"), split_word("電池価格")
    (("let's", 'follow', 'up', 'lcd'), ('電池', '池価', '価格'))
    """
    if word.isascii() and (bare := word.rstrip(".,?!")).isalnum():
        return (bare.lower(),)
    return tuple(pair or whole for pair, whole in _TOKEN.findall(_folded(word)))


def _folded(text: str) -> str:
    text = text.replace("’", "'")
    # Normalising sorts a run of combining marks in quadratic time, so a run longer than any script's is cut up.
    parts = (text,) if text.isascii() else _MANY_MARKS.split(text)
    return "".join(unicodedata.normalize("NFC", part) for part in parts).casefold().replace("_", "")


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


WORDS_1 = Tokeniser("words-1")
TOKENISERS = {tokeniser.name: tokeniser for tokeniser in (WORDS_1,)}
