"""Subjects: the stems of each chapter that its title might hold, and what is measured of them."""

from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from segmenter.arrays import Floats, Ints, owners, ratio, run_starts, running_total
from segmenter.chapters.signals import TitleSignals
from segmenter.chapters.titles.glossary import CUE_WINDOWS
from segmenter.chapters.titles.talk import Talk
from segmenter.chapters.titles.word_lists import Role
from segmenter.features.meeting import shared
from segmenter.features.table import Table

# A stem that comes once, and later than this, is almost never in a title.
_OPENING_TOKENS = 160
_TRAITS = "spread title_lift form_lift title_end noun action modifier predicate capital letters vague alone"


class Subjects:
    """Arrays have an entry for each stem in each chapter. `edges` are tokens, and `traits` are the glossary's."""

    def __init__(self, talk: Talk, traits: Table, edges: Ints) -> None:
        self.talk, self.traits, self.edges = talk, traits, edges
        self.memo: dict[tuple[Any, ...], Any] = {}
        self.chapter_of_token = owners(edges)
        position = talk.content
        stem, chapter = talk.stem[position], self.chapter_of_token[position]
        heads = np.flatnonzero(run_starts(stem * len(edges) + chapter))
        count = np.diff(heads, append=len(position))
        kept = (count > 1) | (position[heads] - edges[chapter[heads]] < _OPENING_TOKENS)
        self.in_meeting = np.bincount(stem)[stem[heads[kept]]]
        # Every use, sorted by subject and then by position. `heads` gives each subject's first use.
        self.position = position[np.repeat(kept, count)]
        self.count = count[kept]
        self.heads = np.cumsum(self.count) - self.count
        self.first = self.position[self.heads]
        self.stem, self.chapter = talk.stem[self.first], self.chapter_of_token[self.first]
        self.start, self.size = edges[self.chapter], np.diff(edges)[self.chapter]
        # Where its first and last uses are in `talk.content`.
        self.first_use, self.last_use = heads[kept], heads[kept] + self.count - 1

    def __len__(self) -> int:
        return len(self.count)

    def mean(self, of_uses: ArrayLike) -> Floats:
        return np.add.reduceat(of_uses, self.heads, dtype=np.float64) / self.count

    def most(self, of_uses: ArrayLike) -> Floats:
        return np.maximum.reduceat(of_uses, self.heads, dtype=np.float64)

    def on_tokens(self, values: ArrayLike) -> Floats:
        """Each token's subject's value, or zero."""
        result = np.zeros(len(self.talk))
        result[self.position] = np.repeat(values, self.count)
        return result

    def rank(self, values: Floats) -> Ints:
        """Each subject's place in its chapter, from 0 for the greatest value."""
        return rank_within(self.chapter, values)

    @cached_property
    def forms(self) -> Ints:
        return self.talk.form[self.position]

    @cached_property
    def elapsed(self) -> Ints:
        """For each use, the tokens since its chapter began."""
        return np.asarray(self.position - np.repeat(self.start, self.count))

    @cached_property
    def cue(self) -> Floats:
        """For each use, how well the words around it announce a subject."""
        score, size = np.zeros(len(self.position)), len(self.talk)
        for name, (first, stop) in CUE_WINDOWS.items():
            total = running_total(self.traits[name][self.talk.form])
            score += total[np.minimum(np.maximum(self.position + stop, 0), size)]
            score -= total[np.minimum(np.maximum(self.position + first, 0), size)]
        return score

    @cached_property
    def salience(self) -> Floats:
        """Frequent here, and rare in the rest of the meeting and in other meetings."""
        rarity = 1.05 - np.sqrt(self.mean(self.traits["spread"][self.forms]))
        return np.sqrt(self.count * self.count / self.in_meeting) * rarity

    @cached_property
    def early(self) -> Floats:
        """Its count of uses, in which those far from the chapter's start count for less."""
        return self.count * self.mean(1 / (1 + (self.elapsed / 80) ** 2))

    @cached_property
    def best_cue(self) -> Floats:
        return self.most(self.cue - np.sqrt(self.elapsed) / 20)

    @cached_property
    def promise(self) -> Floats:
        """A hand-made score relative to the chapter's best. It multiplies signals, which trees cannot do."""
        lift = self.mean(self.traits["form_lift"][self.forms] + self.traits["title_lift"][self.forms])
        cue = np.maximum(1 + self.best_cue / 4, 0.3)
        guess = self.count / np.sqrt(np.sqrt(self.in_meeting)) * np.sqrt(self.early + 0.15) * lift * cue * cue
        best = np.zeros(len(self.edges))
        np.maximum.at(best, self.chapter, guess)
        return np.sqrt(ratio(guess, best[self.chapter]))


def rank_within(group: Ints, values: Floats) -> Ints:
    """
    >>> rank_within(np.array([0, 1, 0]), np.array([0.2, 0.1, 0.7]))
    array([1, 0, 0])
    """
    order, sizes = np.lexsort((-values, group)), np.bincount(group)
    rank = np.empty(len(order), np.int64)
    rank[order] = np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return rank


SUBJECT_SIGNALS: TitleSignals[Subjects] = TitleSignals(len)
_define = SUBJECT_SIGNALS.define


def _nearest_elsewhere(subjects: Subjects, step: int) -> Ints:
    """Tokens between the chapter's edge and the stem's nearest use beyond it."""
    talk, use = subjects.talk, (subjects.first_use if step < 0 else subjects.last_use) + step
    position = talk.content[use % len(talk.content)]
    distance = step * (position - subjects.start - (subjects.size if step > 0 else 0))
    return np.where((talk.stem[position] == subjects.stem) & (use >= 0) & (use < len(talk.content)), distance, 10**6)


@shared
def _neighbour_salience(subjects: Subjects) -> Floats:
    salience, joined = np.append(subjects.on_tokens(subjects.promise), 0), subjects.talk.joined
    at = subjects.position
    return np.maximum(salience[at - 1] * joined[at], salience[at + 1] * joined[at + 1])


def _pair_uses(subjects: Subjects) -> Floats:
    uses, at = subjects.talk.pair_uses, subjects.position
    return subjects.most(np.maximum(uses[at], uses[at + 1]))


@shared
def _announced(subjects: Subjects) -> Floats:
    """Its uses, each counting for more if it is early and well announced."""
    return subjects.count * subjects.mean(np.maximum(1 + subjects.cue / 4, 0.3) ** 4 / (1 + subjects.elapsed / 150))


def _promise_share(subjects: Subjects) -> Floats:
    promise = subjects.promise**2
    return ratio(promise, np.bincount(subjects.chapter, promise)[subjects.chapter])


def _late(subjects: Subjects) -> Floats:
    left = np.repeat(subjects.size, subjects.count) - subjects.elapsed
    return subjects.count * subjects.mean(1 / (1 + (left / 80) ** 2))


def _by_opener(subjects: Subjects) -> Floats:
    speaker = subjects.talk.speaker
    return subjects.mean(speaker[subjects.position] == np.repeat(speaker[subjects.start], subjects.count))


@shared
def _company(subjects: Subjects) -> Floats:
    """For each use, the salience of the words around it. A title's words are often said close together."""
    salience, at = subjects.on_tokens(subjects.promise**2), subjects.position
    total = running_total(salience)
    return total[np.minimum(at + 5, len(salience))] - total[np.maximum(at - 4, 0)] - salience[at]


def _trait(name: str, subjects: Subjects) -> Floats:
    return subjects.mean(subjects.traits[name][subjects.forms])


_define("count", "its uses in the chapter", lambda s: s.count)
_define("chapter_size", "the chapter's tokens", lambda s: s.size)
_define("rate", "its share of the chapter's tokens", lambda s: s.count / s.size)
_define("share", "the chapter's share of its uses", lambda s: s.count / s.in_meeting)
_define("surplus", "its uses beyond the chapter's due", lambda s: s.count - s.in_meeting * s.size / len(s.talk))
_define("first", "tokens before its first use", lambda s: s.first - s.start)
_define("first_share", "the share of the chapter before its first use", lambda s: (s.first - s.start) / s.size)
_define("reach", "the share of the chapter that it spans", lambda s: (s.talk.content[s.last_use] - s.first) / s.size)
_define("since", "tokens since its use in an earlier chapter", lambda s: _nearest_elsewhere(s, -1))
_define("until", "tokens until its use in a later chapter", lambda s: _nearest_elsewhere(s, 1))
_define("first_cue", "how its first use is announced", lambda s: s.cue[s.heads])
_define("mean_cue", "how it is usually announced", lambda s: s.mean(s.cue))
_define("early", "its uses, fading from the start", lambda s: s.early)
_define("best_cue", "how it is best announced", lambda s: s.best_cue)
_define("promise", "its promise", lambda s: s.promise)
_define("promise_rank", "its rank by promise", lambda s: s.rank(s.promise))
_define("salience", "its salience", lambda s: s.salience)
_define("best_company", "the most salience around a use", lambda s: s.most(_company(s)))
_define("first_neighbours", "the salience beside its first use", lambda s: _neighbour_salience(s)[s.heads])
_define("count_rank", "its rank by uses", lambda s: s.rank(1.0 * s.count))
_define("order", "the subjects that come before it", lambda s: s.rank(-1.0 * s.first))
_define("neighbours", "the salience of the words beside it", lambda s: s.mean(_neighbour_salience(s)))
_define("best_neighbour", "the most salience beside a use", lambda s: s.most(_neighbour_salience(s)))
_define("first_company", "the salience around its first use", lambda s: _company(s)[s.heads])
_define("in_meeting", "its uses in the meeting", lambda s: s.in_meeting)
_define("promise_share", "its share of the chapter's promise", _promise_share)
_define("announced", "its uses, by how they are announced", _announced)
_define("announced_rank", "its rank by those uses", lambda s: s.rank(_announced(s)))
_define("pair_uses", "the meeting's uses of its most used pair", _pair_uses)
_define("late", "its uses, fading from the end", _late)
_define("by_opener", "the share of its uses by whoever opens the chapter", _by_opener)
_define(
    "modified", "how often a content word comes before", lambda s: s.mean(s.talk.before[s.position] == Role.CONTENT)
)
_define("best_lift", "how often titles hold its best form", lambda s: s.most(s.traits["form_lift"][s.forms]))
for _name in _TRAITS.split():
    _define(_name, f"its trait {_name}", partial(_trait, _name))
