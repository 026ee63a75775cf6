"""Where the words of an agenda's items are said, however a recogniser spelt them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from segmenter.arrays import Floats, Ints, number, offsets_of, ranges, run_starts
from segmenter.features.meeting import Meeting
from segmenter.text.lexicon import Lexicon
from segmenter.text.tokens import Tokens

if TYPE_CHECKING:
    from scipy import sparse

_MOST_ITEM_WORDS = 20
_LONGEST_WORD = 30
# A word this long may be misspelt, if the spellings are this alike, out of 100.
_SHORTEST_MISSPELT = 5
_LIKENESS = 78
_MOST_COMPARED = 10_000
_SLICES = 24
_STRIDE = 1 << 32


@dataclass(frozen=True)
class Mentions:
    """A key is a stem of the agenda that is said in the meeting."""

    # Ascending: each mention's key times _STRIDE, plus its position.
    places: Ints
    uses: Ints
    # A row for each item and a column for each key: how well the key marks out the item.
    weight: "sparse.csr_matrix"
    # For each item, the weight of all its words, said or not.
    total: Floats

    def before(self, positions: Ints) -> Ints:
        """A row for each key: its mentions before each position, plus a constant."""
        return self.places.searchsorted(np.arange(len(self.uses))[:, None] * _STRIDE + np.maximum(positions, 0))

    def surplus(self, edges: Ints) -> Floats:
        """A row for each key: its mentions between each two edges, less what an even spread would give."""
        return np.diff(self.before(edges), axis=1) - self.uses[:, None] * np.diff(edges) / max(edges[-1], 1)


def find_mentions(meeting: Meeting, items: Sequence[str]) -> Mentions:
    from scipy import sparse

    lexicon, size = meeting.lexicon, len(meeting.transcript.tokens)
    spelt = [[word for word in meeting.split(item) if _key(lexicon, word)][:_MOST_ITEM_WORDS] for item in items]
    words = list(dict.fromkeys(chain.from_iterable(spelt)))
    key_of_word, keys = number(_key(lexicon, word) for word in words)
    word, position = np.hstack([_whole(meeting, words), _in_two(meeting.transcript.tokens, words)])
    places = np.unique(key_of_word[word] * _STRIDE + position)
    key, position = np.divmod(places, _STRIDE)
    slices = np.bincount(key[run_starts(key * _SLICES + position * _SLICES // max(size, 1))], minlength=len(keys))
    column = dict(zip(words, key_of_word.tolist(), strict=True))
    holds = np.zeros((len(items), len(keys)))
    for row, item in zip(holds, spelt, strict=True):
        row[[column[word] for word in item]] = 1
    # A word marks out its item if it is rare in the meeting, and in the agenda.
    weight = holds * np.log((_SLICES + 4) / np.maximum(slices, 2)) / np.maximum(holds.sum(axis=0), 1) ** 0.7
    said = np.flatnonzero(slices)
    return Mentions(
        said.searchsorted(key) * _STRIDE + position,
        np.bincount(key, minlength=len(keys))[said],
        sparse.csr_matrix(weight[:, said]),
        weight.sum(axis=1),
    )


def _key(lexicon: Lexicon, word: str) -> str | None:
    """Numbers name items too."""
    if len(word) > _LONGEST_WORD:
        return None
    return word if word.isdigit() and len(word) > 1 else lexicon.stem(word)


def _whole(meeting: Meeting, words: Sequence[str]) -> Ints:
    """Two rows: a word's number, and the position of a token that has its stem or nearly its spelling."""
    from rapidfuzz import fuzz, process

    tokens, lexicon = meeting.transcript.tokens, meeting.lexicon
    # Sorted by count, so that what is left out of a vast vocabulary is what was said least.
    uses = np.bincount(tokens.form, minlength=len(tokens.forms))
    commonest = np.argsort(-uses, kind="stable")[:_MOST_COMPARED].tolist()
    keys = {form: key for form in commonest if (key := _key(lexicon, tokens.forms[form]))}
    forms, (numbers, _) = np.array([*keys], np.int64), number([*keys.values(), *(_key(lexicon, w) for w in words)])
    alike = numbers[len(keys) :, None] == numbers[: len(keys)]
    if alike.size:
        is_long = np.array([len(word) >= _SHORTEST_MISSPELT and word.isalpha() for word in words])
        likeness = process.cdist(words, [tokens.forms[form] for form in keys], scorer=fuzz.ratio, dtype=np.uint8)
        # A word that is said again and again as written has not been misheard.
        is_rare = alike @ uses[forms] < 5
        best = likeness * ~alike
        alike |= (is_long & is_rare)[:, None] & (best >= _LIKENESS) & (best == best.max(axis=1, keepdims=True))
    word, place = np.nonzero(alike)
    form = forms[place]
    # A form stands for a few words at most, or a crafted agenda could multiply the whole meeting.
    order = np.argsort(form, kind="stable")
    kept = order[np.arange(len(order)) - form[order].searchsorted(form[order]) < 4]
    word, form = word[kept], form[kept]
    positions = np.argsort(tokens.form, kind="stable")[ranges(offsets_of(uses)[form], uses[form])]
    return np.array([np.repeat(word, uses[form]), positions])


def _in_two(tokens: Tokens, words: Sequence[str]) -> Ints:
    """The same, for words that were heard as two: "light house"."""
    form_of, size = {form: number for number, form in enumerate(tokens.forms)}, len(tokens.forms)
    pairs = {
        form_of[word[:cut]] * size + form_of[word[cut:]]: index
        for index, word in enumerate(words)
        for cut in range(2, len(word) - 1)
        if word[:cut] in form_of and word[cut:] in form_of
    }
    heard = tokens.form[:-1] * size + tokens.form[1:]
    positions = np.flatnonzero(np.isin(heard, [*pairs]))
    return np.array([[pairs[pair] for pair in heard[positions].tolist()], positions], np.int64)
