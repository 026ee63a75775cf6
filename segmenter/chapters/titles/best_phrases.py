"""Each chapter's few best phrases, which its title and keywords are made of."""

import numpy as np

from segmenter.arrays import Bools, Floats, Ints
from segmenter.chapters.titler import KEYWORDS
from segmenter.chapters.titles.phrases import Phrases
from segmenter.chapters.titles.spelling import Speller
from segmenter.chapters.titles.subjects import rank_within
from segmenter.chapters.titles.word_lists import Role
from segmenter.features.table import Table


class BestPhrases:
    """At most `most` a chapter, of those `allowed`. Arrays have an entry for each, by chapter and then best first."""

    def __init__(self, phrases: Phrases, signals: Table, worth: Floats, most: int, allowed: Bools) -> None:
        talk = phrases.talk
        self.phrases, self.talk, self.edges = phrases, talk, phrases.subjects.edges
        self.speller = Speller(talk, phrases.traits["known"] > 0)
        rank = rank_within(phrases.chapter, worth)
        kept = np.flatnonzero((rank < most) & allowed)
        # Their places in `phrases`.
        self.place = kept = kept[np.lexsort((rank[kept], phrases.chapter[kept]))]
        self.signals, self.worth, self.rank = signals.at(kept), worth[kept], rank[kept]
        self.start, self.stop = phrases.start[kept], phrases.stop[kept]
        self.tokens, self.stems = phrases.tokens[:, kept], phrases.stems[:, kept]
        # Where each chapter's phrases start, and then where the last one's end.
        self.offsets: Ints = phrases.chapter[kept].searchsorted(np.arange(len(self.edges)))
        opens_word = (np.arange(len(self.tokens))[:, None] < self.stop - self.start) & ~talk.glued[self.tokens]
        self.words: Ints = (opens_word & (talk.role[self.tokens] <= Role.NUMBER)).sum(axis=0)
        self.is_linked: Bools = np.logical_or.reduce(opens_word & (phrases.link[self.tokens] > 0))

    def can_pair(self, one: Ints, other: Ints, most_words: int) -> Bools:
        """Whether each pair of phrases is short, shares no stem, and has no link such as "of"."""
        mine, theirs = self.stems[:, None, one], self.stems[:, other]
        clash = ((mine == theirs) & (theirs >= 0)).any(axis=(0, 1)) | self.is_linked[one] | self.is_linked[other]
        return ~clash & (self.words[one] + self.words[other] <= most_words)

    def spell(self, phrase: int) -> str:
        return self.speller.spell(self.start.item(phrase), self.stop.item(phrase))

    def keywords(self, chapter: int) -> list[str]:
        """The best phrases that share no stem."""
        first, stop = self.offsets[chapter : chapter + 2].tolist()
        chosen, used = [], set[int]()
        for phrase, stems in enumerate(self.stems[:, first:stop].T.tolist(), first):
            if used.isdisjoint(stems):
                used |= {*stems} - {-1}
                chosen.append(phrase)
        return [*map(self.spell, chosen[:KEYWORDS])]
