"""Phrases: the runs of spoken words that might name each chapter."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from segmenter.arrays import Bools, Floats, Ints, run_starts, running_total
from segmenter.chapters.titles.grammar import Grammar
from segmenter.chapters.titles.subjects import Subjects
from segmenter.chapters.titles.word_lists import Role

_MOST_TOKENS = 6
_MOST_FOREIGN_TOKENS = 4
_HASH_BASE = np.uint64(0x9E3779B97F4A7C15)


class Phrases:
    """Each distinct phrase of each chapter. Arrays have an entry for each, unless they say otherwise.

    `chance` is the probability that each subject is in its chapter's title. Every phrase holds one of the
    chapter's `anchors` likeliest subjects.
    """

    def __init__(self, subjects: Subjects, chance: Floats, anchors: int) -> None:
        self.subjects, self.talk, self.traits = subjects, subjects.talk, subjects.traits
        # These are for each token.
        self.chance = subjects.on_tokens(chance)
        self.is_content: Bools = self.talk.role == Role.CONTENT
        self.link = (self.talk.tokens.look_up(self.talk.lists.link_words) * self.talk.is_native)[self.talk.form]
        self.chapter_chance = np.bincount(subjects.chapter, chance, len(subjects.edges) - 1)

        self.grammar = Grammar(self.talk, self.traits)
        start, stop, key = self._spans(subjects.on_tokens(1.0 * (subjects.rank(chance) < anchors)))
        order = np.lexsort((start, key))
        start, stop, key = start[order], stop[order], key[order]
        # Every use, sorted by phrase and then by position. `heads` gives each phrase's first use.
        self.use_start, self.use_stop = start, stop
        self.heads = np.flatnonzero(run_starts(key) | run_starts(subjects.chapter_of_token[start]))
        self.count = np.diff(self.heads, append=len(start))
        self.start, self.stop = start[self.heads], stop[self.heads]
        self.chapter = subjects.chapter_of_token[self.start]

    def __len__(self) -> int:
        return len(self.heads)

    def _spans(self, anchor: Floats) -> tuple[Ints, Ints, Ints]:
        """The start, stop and hash of every use of a phrase: whole content words, with at most one link ("of")."""
        talk, link, is_content, grammar = self.talk, self.link, self.is_content, self.grammar
        inside = ~grammar.barred & (is_content | (talk.role == Role.NUMBER) | talk.glued[1:] | talk.glued[:-1])
        link = np.where(inside, 0, link)
        goes_on = np.append((inside | (link > 0)) & talk.joined[:-1], False)
        goes_on[self.subjects.edges] = False
        # A link comes after a noun, and a verb goes inside no phrase.
        goes_on[1:-1] &= np.where(link[1:] > 0, grammar.can_end[:-1] | (link[:-1] > 0), grammar.can_continue[1:])
        goes_on[1:-1] &= talk.form[1:] != talk.form[:-1]
        links = [0, *(_link_number(words, talk.lists.link_words) for words in talk.lists.links)]
        is_link = np.zeros(max(links) + 2, bool)
        is_link[links] = True
        anchors, specifics = running_total(anchor), running_total(is_content & ~talk.vague[talk.form])

        start = np.flatnonzero(inside & (is_content | talk.glued[1:]) & grammar.can_start)
        key, linked = np.zeros(len(start), np.uint64), np.zeros(len(start), np.int64)
        found = []
        for length in range(1, 1 + (_MOST_TOKENS if talk.is_native else _MOST_FOREIGN_TOKENS)):
            last = start + length - 1
            key = extend_key(key, talk.form[last])
            # `linked` encodes the link words so far, as `_link_number` does. A second link puts it out of range.
            apart = np.where((linked > 0) & (link[last - 1] == 0), len(is_link), linked)
            linked = np.where(link[last] > 0, apart * (len(talk.lists.link_words) + 1) + link[last], linked)
            whole = inside[last] & grammar.can_end[last] & is_link[np.minimum(linked, len(is_link) - 1)]
            whole &= (anchors[last + 1] > anchors[start]) & (specifics[last + 1] > specifics[start])
            found.append((start[whole], last[whole] + 1, key[whole]))
            alive = goes_on[last + 1]
            start, key, linked = start[alive], key[alive], linked[alive]
        starts, stops, keys = zip(*found, strict=True)
        return np.concatenate(starts), np.concatenate(stops), np.concatenate(keys).view(np.int64)

    def mean(self, of_uses: Floats | Bools) -> Floats:
        """Over each phrase's uses."""
        return np.add.reduceat(of_uses, self.heads, dtype=np.float64) / self.count

    @cached_property
    def tokens(self) -> Ints:
        """A row for each place in a phrase. A short phrase repeats its last token."""
        return np.minimum(self.start + np.arange(_MOST_TOKENS)[:, None], self.stop - 1)

    @cached_property
    def counted(self) -> Bools:
        """Which of `tokens` are content words, and not repeats."""
        return self.is_content[self.tokens] & (np.arange(_MOST_TOKENS)[:, None] < self.stop - self.start)

    @cached_property
    def size(self) -> Ints:
        """How many content words each has."""
        return self.counted.sum(axis=0)

    @cached_property
    def head(self) -> Ints:
        """The last content token."""
        return (self.tokens * self.counted).max(axis=0)

    @cached_property
    def total_chance(self) -> Floats:
        return (self.chance[self.tokens] * self.counted).sum(axis=0)

    @cached_property
    def stems(self) -> Ints:
        """For each of `tokens`: its stem if it is `counted`, and otherwise -1."""
        return np.where(self.counted, self.talk.stem[self.tokens], -1)

    @property
    def says_a_word_twice(self) -> Bools:
        stems = np.sort(self.stems, axis=0)
        return np.logical_or.reduce((stems[1:] == stems[:-1]) & (stems[1:] >= 0))

    def least(self, values: Floats) -> Floats:
        """The least value among each phrase's content words. `values` is shaped like `tokens`."""
        return np.where(self.counted, values, np.inf).min(axis=0)


def extend_key(key: NDArray[np.uint64], form: Ints) -> NDArray[np.uint64]:
    """The hash of each phrase, with one more form."""
    return (key + form.astype(np.uint64) + np.uint64(1)) * _HASH_BASE


def _link_number(link: str, numbers: dict[str, int]) -> int:
    total = 0
    for word in link.split():
        total = total * (len(numbers) + 1) + numbers[word]
    return total
