"""Each chapter's few best phrases, which its title and keywords are made of."""

import numpy as np

from segmenter.arrays import Bools, Floats, Ints
from segmenter.chapters.titler import KEYWORDS
from segmenter.chapters.titles.phrases import Phrases
from segmenter.chapters.titles.spelling import Speller
from segmenter.chapters.titles.subjects import rank_within
from segmenter.chapters.titles.word_lists import Role
from segmenter.features.table import Table

_KEPT = 14


class BestPhrases:
    """An entry for each, by chapter and then best first. `signals` and `worth` have one for each of `phrases`."""

    def __init__(self, phrases: Phrases, signals: Table, worth: Floats) -> None:
        talk = phrases.talk
        self.phrases, self.talk, self.edges = phrases, talk, phrases.subjects.edges
        self._speller = Speller(talk, phrases.traits["known"] > 0)
        stems = np.sort(np.where(phrases.counted, talk.stem[phrases.tokens], -1), axis=0)
        says_a_word_twice = ((stems[1:] == stems[:-1]) & (stems[1:] >= 0)).any(axis=0)
        worth = np.where(says_a_word_twice, 0, worth)
        rank = rank_within(phrases.chapter, worth)
        kept = np.flatnonzero((rank < _KEPT) & (worth > 0))
        # Their places in `phrases`.
        self.place = kept = kept[np.lexsort((rank[kept], phrases.chapter[kept]))]
        self.signals, self.worth, self.rank, self._stems = signals.at(kept), worth[kept], rank[kept], stems[:, kept]
        self.start, self.stop, self.tokens = phrases.start[kept], phrases.stop[kept], phrases.tokens[:, kept]
        # Where each chapter's phrases start, and then where the last one's end.
        self.offsets: Ints = phrases.chapter[kept].searchsorted(np.arange(len(self.edges)))
        opens_word = (np.arange(len(self.tokens))[:, None] < self.stop - self.start) & ~talk.glued[self.tokens]
        self.words: Ints = (opens_word & (talk.role[self.tokens] <= Role.NUMBER)).sum(axis=0)
        self._is_linked: Bools = np.logical_or.reduce(opens_word & (phrases.link[self.tokens] > 0))

    def __len__(self) -> int:
        return len(self.place)

    def can_pair(self, one: Ints, other: Ints, most_words: int) -> Bools:
        """Whether each two are short, share no stem, and have no link such as "of"."""
        mine, theirs = self._stems[:, None, one], self._stems[:, other]
        clash = ((mine == theirs) & (theirs >= 0)).any(axis=(0, 1)) | self._is_linked[one] | self._is_linked[other]
        return ~clash & (self.words[one] + self.words[other] <= most_words)

    def spell(self, phrase: int) -> str:
        return self._speller.spell(self.start.item(phrase), self.stop.item(phrase))

    def keywords(self, chapter: int) -> list[str]:
        """The best phrases that share no stem."""
        first, stop = self.offsets[chapter : chapter + 2].tolist()
        chosen, used = [], set[int]()
        for phrase, stems in enumerate(self._stems[:, first:stop].T.tolist(), first):
            if used.isdisjoint(stems):
                used |= {*stems} - {-1}
                chosen.append(phrase)
        return [*map(self.spell, chosen[:KEYWORDS])]
