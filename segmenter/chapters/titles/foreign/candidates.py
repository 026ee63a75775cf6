"""The noun phrases of each chapter, best first."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Bools, Floats, Ints, owners, run_starts, running_total
from segmenter.chapters.titler import KEYWORDS
from segmenter.chapters.titles.foreign.spelling import spell
from segmenter.chapters.titles.foreign.weights import emphasis, word_weights
from segmenter.chapters.titles.foreign.words import Words
from segmenter.chapters.titles.phrases import extend_key

_MOST_WORDS, _MOST_CONTENT = 6, 4
_CANDIDATES = 20
# A phrase's worth is multiplied by these: for each extra word if it was said only once; if it is cut from a term.
_BY_CHANCE, _CUT = 0.7, 0.25
# With no cues, verbs cannot be told from nouns.
_BY_CHANCE_WITHOUT_CUES = 0.3
_LONE_WORD = 0.7
_OBLIQUE = 0.6


class Candidate(NamedTuple):
    text: str
    worth: float
    # Its content words.
    size: int


def list_candidates(words: Words, edges: Ints) -> Iterator[list[Candidate]]:
    """For each chapter, its few best phrases that share no stem. `edges` are words."""
    chapter = owners(edges)
    stress = emphasis(words, edges, chapter)
    weights = word_weights(words, chapter, stress)
    start, stop, key = _spans(words, edges)
    order = np.lexsort((start, key))
    start, stop, key = start[order], stop[order], key[order]
    # The uses of one phrase in one chapter lie together.
    is_first = run_starts(key) | run_starts(chapter[start])
    phrase, uses = np.cumsum(is_first) - 1, np.diff(np.flatnonzero(is_first), append=len(key))
    trust = np.bincount(phrase, _wholeness(words, start, stop)) / uses
    heard = np.bincount(phrase, stress[start])
    start, stop = start[is_first], stop[is_first]

    size, total = (np.subtract(*running_total(values)[[stop, start]]) for values in (words.is_content, weights))
    by_chance = _BY_CHANCE if words.language.cues else _BY_CHANCE_WITHOUT_CUES
    trust *= np.where(size == 1, _LONE_WORD, np.where(uses == 1, by_chance ** (size - 1), 1))
    worth = (total / size**0.3 * heard**0.3 * trust).round(6)
    order = np.lexsort((start, -worth, chapter[start]))
    limits = chapter[start[order]].searchsorted(np.arange(len(edges))).tolist()
    stems = np.where(words.is_content, words.stem, -1)
    for first, end in pairwise(limits):
        best = order[first : min(end, first + _CANDIDATES)]
        found, used = list[Candidate](), set[int]()
        for a, b, value, content in zip(*(column[best].tolist() for column in (start, stop, worth, size)), strict=True):
            own = {*stems[a:b].tolist()} - {-1}
            # With fewer stems than content words, it says a word twice.
            if len(found) < KEYWORDS and len(own) == content and used.isdisjoint(own) and (text := spell(words, a, b)):
                used |= own
                found.append(Candidate(text, value, len(own)))
        yield found


def _spans(words: Words, edges: Ints) -> tuple[Ints, Ints, Ints]:
    """Every use of a phrase, and a hash of its words. A phrase is one group about a noun, or two with a link."""
    joined = words.joined.copy()
    joined[edges] = False
    start, stop = _groups(words, joined)
    # Each group that a link follows, and where the second group would begin.
    row, first = np.nonzero(_link_lengths(words, joined)[:, stop])
    begins = stop[first] + row + 1
    low, high = start.searchsorted(begins), start.searchsorted(begins, "right")
    pairs = [(start, stop)]
    for rank in range(_MOST_CONTENT - 1):
        has = low + rank < high
        pairs.append((start[first[has]], stop[low[has] + rank]))
    start, stop = (np.concatenate(column) for column in zip(*pairs, strict=True))
    size, specific = (
        np.subtract(*running_total(chosen)[[stop, start]])
        for chosen in (words.is_content, words.is_content & ~words.is_vague)
    )
    kept = (stop - start <= _MOST_WORDS) & (size <= _MOST_CONTENT) & (specific > 0)
    start, stop = start[kept], stop[kept]
    key = np.zeros(len(start), np.uint64)
    for place in range(_MOST_WORDS):
        form = words.form[np.minimum(start + place, stop - 1)]
        key = np.where(start + place < stop, extend_key(key, form), key)
    return start, stop, key.view(np.int64)


def _groups(words: Words, joined: Bools) -> tuple[Ints, Ints]:
    """Runs of content words with a noun at their head, in order of their starts. None takes a part of a name."""
    in_name = np.append(words.is_name & words.follows(words.is_name & words.is_content) & words.is_content, False)
    goes_on = np.append(words.is_modifier, False) & joined
    start = np.flatnonzero((words.is_noun if words.style.noun_first else words.is_modifier) & ~in_name[:-1])
    is_letter = (words.talk.unspaced & (words.talk.letters == 1))[words.form]
    found = []
    for length in range(1, _MOST_CONTENT):
        stop = start + length
        whole = ~in_name[stop] & (words.is_noun[stop - 1] | words.style.noun_first)
        if words.language.is_unspaced:
            whole &= _holds_together(words, start, stop, is_letter)
        found.append((start[whole], stop[whole]))
        start = start[goes_on[stop]]
    start, stop = (np.concatenate(column) for column in zip(*found, strict=True))
    order = np.argsort(start, kind="stable")
    return start[order], stop[order]


def _holds_together(words: Words, start: Ints, stop: Ints, is_letter: Bools) -> Bools:
    """In Chinese and Japanese, a phrase may hold a verb or a lone character only in a recurring pair."""
    is_loose = (is_letter | ~words.is_noun) & ~words.in_term[1:] & ~(words.is_noun & words.in_term[:-1])
    loose = running_total(is_loose)
    return (loose[stop] == loose[start]) & ~(is_letter[start] & (stop - start == 1))


def _link_lengths(words: Words, joined: Bools) -> Bools:
    """Row n says whether a link of n + 1 words starts at each word, joined to both sides."""
    links = [link.split() for link in words.style.links]
    found = np.zeros((max(map(len, links), default=0), len(words) + 1), bool)
    number = words.talk.form_number
    for link in (link for link in links if {*link} <= number.keys()):
        at = np.flatnonzero(joined[:-1] & ~words.is_content)
        for place, form in enumerate(link):
            at = at[words.form[at + place] == number[form]]
            at = at[joined[at + place + 1]]
        found[len(link) - 1, at] = True
    return found


def _wholeness(words: Words, start: Ints, stop: Ints) -> Floats:
    """A factor for each use: low if it cuts a recurring pair of words, or has an oblique case."""
    trust = np.where(words.in_term[start] | words.in_term[stop], _CUT, 1.0)
    return trust * np.where(words.follows(words.among(words.style.oblique))[start], _OBLIQUE, 1)
