"""The built-in titler: it ranks a chapter's subjects, then its phrases, and lets a judge choose among titles."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from segmenter.arrays import Bools, Ints, run_starts
from segmenter.chapters.kinds import log_odds
from segmenter.chapters.titler import Heading, Source
from segmenter.chapters.titles.best_phrases import BestPhrases
from segmenter.chapters.titles.candidates import Candidates
from segmenter.chapters.titles.judge import Judge
from segmenter.chapters.titles.phrase_signals import PHRASE_SIGNALS
from segmenter.chapters.titles.phrase_titler import PhraseTitler, chances
from segmenter.chapters.titles.phrases import Phrases
from segmenter.chapters.titles.repeats import choose, is_echo
from segmenter.chapters.titles.spelling import capitalised
from segmenter.chapters.titles.subjects import SUBJECT_SIGNALS, Subjects
from segmenter.chapters.titles.talk import LONGEST_WORD, Talk
from segmenter.features.meeting import Meeting
from segmenter.methods.rule_set import RuleSet
from segmenter.schema import Kind

# Only so many of a chapter's subjects, the most promising, are put to the rules. The others get a small chance.
_SCORED, _SMALL_CHANCE = 24, 0.01
_ANCHORS, _BEST_PHRASES = 8, 14
_FIRST_TOKENS = 5


def is_promising(subjects: Subjects) -> Bools:
    return subjects.rank(subjects.promise) < _SCORED


def find_phrases(subjects: Subjects, rules: RuleSet) -> Phrases:
    chance, scored = np.full(len(subjects), _SMALL_CHANCE), np.flatnonzero(is_promising(subjects))
    chance[scored] = chances(rules, SUBJECT_SIGNALS.measure(subjects, rules.rows).at(scored))
    return Phrases(subjects, chance, _ANCHORS)


@dataclass(frozen=True, eq=False)
class JudgedTitler(PhraseTitler):
    judge: Judge

    def kinds_of(self, talk: Talk, edges: Ints) -> list[Kind]:
        return _in_order(super().kinds_of(talk, edges))

    def headings(self, meeting: Meeting, edges: Ints, kinds: Sequence[Kind]) -> list[Heading]:
        (talk, edges), kinds = self.read(meeting, edges), _in_order(kinds)
        if talk.is_native:
            return choose(self._judged(talk, edges, kinds))
        if talk.foreign:
            # Imported here, so that an English meeting never pays for it.
            from segmenter.chapters.titles.foreign.headings import foreign_options

            headings = choose(foreign_options(talk, talk.foreign, edges, kinds, is_echo))
        else:
            headings = choose(_keywords_as_titles(self._best_phrases(talk, edges)))
        return [
            heading if heading.title else _first_words(talk, *edges[chapter : chapter + 2])
            for chapter, heading in enumerate(headings)
        ]

    def candidates(self, talk: Talk, edges: Ints, kinds: Sequence[Kind]) -> Candidates:
        stretches = talk.stretches(edges)
        topic_odds, subject_scores = log_odds(stretches, self.kind_model)[0], self.lists.stock_words.scores(stretches)
        return Candidates(self._best_phrases(talk, edges), kinds, topic_odds, subject_scores)

    def _best_phrases(self, talk: Talk, edges: Ints) -> BestPhrases:
        phrases = find_phrases(Subjects(talk, self.glossary.describe(talk), edges), self.subject_rules)
        signals = PHRASE_SIGNALS.measure(phrases, PHRASE_SIGNALS.signals)
        worth = np.where(phrases.says_a_word_twice, 0, self.worth(phrases, signals))
        return BestPhrases(phrases, signals, worth, _BEST_PHRASES, worth > 0)

    def _judged(self, talk: Talk, edges: Ints, kinds: Sequence[Kind]) -> Iterator[Iterator[Heading]]:
        """Each chapter's headings, with the best expected grade first."""
        candidates = self.candidates(talk, edges, kinds)
        grade = self.judge.grade(candidates)
        order = np.lexsort((-grade, candidates.chapter))

        def options(chapter: int, places: Ints) -> Iterator[Heading]:
            keywords = candidates.best.keywords(chapter)
            for place in places.tolist() if edges[chapter + 1] > edges[chapter] else ():
                if title := candidates.title(place):
                    source: Source = "phrases" if candidates.better[place] >= 0 else "stock"
                    yield Heading(title, keywords, source, round(grade.item(place), 2))
            yield Heading(None, keywords)

        firsts = np.flatnonzero(run_starts(candidates.chapter[order]))
        return map(options, range(len(kinds)), np.split(order, firsts[1:]))

    def to_plain(self) -> dict[str, Any]:
        return {"grammar": "judged-phrases-1", **super().to_plain(), "judge": self.judge._asdict()}


def from_plain(plain: Mapping[str, Any]) -> JudgedTitler:
    return JudgedTitler.from_plain(plain, Judge(**plain["judge"]))


def _in_order(kinds: Sequence[Kind]) -> list[Kind]:
    """Only chatter comes before an opening or after a closing. Any other is a topic.

    >>> _in_order(["chatter", "opening", "opening", "closing", "closing"])
    ['chatter', 'opening', 'topic', 'topic', 'closing']
    """
    proper = [place for place, kind in enumerate(kinds) if kind != "chatter"]
    ends = {"opening": proper[:1], "closing": proper[-1:]}
    return [kind if kind not in ends or place in ends[kind] else "topic" for place, kind in enumerate(kinds)]


def _keywords_as_titles(best: BestPhrases) -> Iterator[list[Heading]]:
    """For a language of which nothing is known."""
    for keywords in map(best.keywords, range(len(best.edges) - 1)):
        yield [*(Heading(capitalised(keyword), keywords, "phrases") for keyword in keywords), Heading(None, keywords)]


def _first_words(talk: Talk, first: int, stop: int) -> Heading:
    """For a chapter with no phrase, in a language with no stock title for that."""
    if first == stop:
        return Heading(None, [])
    words = talk.transcript.words[talk.word[first] : talk.word[min(first + _FIRST_TOKENS, stop) - 1] + 1]
    text = " ".join(" ".join(word[:LONGEST_WORD] for word in words if word).split())
    return Heading(capitalised(text[:LONGEST_WORD].rstrip(" .,;:。，、")) + "…", [], "phrases")
