"""Each chapter's candidate titles: frames of stock words, filled with none, one or two of its best phrases."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import Literal, NamedTuple

import numpy as np

from segmenter.arrays import Floats, Matrix, heaviest_label, offsets_of, owners, ratio
from segmenter.chapters.titles.best_phrases import BestPhrases
from segmenter.chapters.titles.repeats import is_echo
from segmenter.chapters.titles.spelling import capitalised
from segmenter.chapters.titles.stock import kind_frame, kind_titles
from segmenter.chapters.titles.talk import Talk
from segmenter.schema import Kind

Shape = Literal["phrase", "pair", "subject", "subject_frame", "speaker", "kind", "kind_frame", "last_resort"]

# How many of a chapter's best phrases are tried alone or in pairs, and with stock words; and how many stock subjects.
_PHRASES, _FRAMED, _SUBJECTS = 8, 3, 3
_MOST_WORDS, _MOST_NAME_WORDS = 6, 3
# A round of updates has at least so many people and chapters.
_FEWEST_IN_A_ROUND = 3


class Frame(NamedTuple):
    chapter: int
    shape: Shape
    # With `{}` for each phrase, and `NAME` for the main speaker.
    wording: str
    # Two measures of the evidence for the wording. The function that makes each shape says what they are.
    support: float = 0.0
    contrast: float = 0.0
    name: str = ""

    def fillings(self) -> Sequence[tuple[int, int]]:
        """The ranks of the better and the worse phrase in each title. A lone phrase is both, and none is -1."""
        if self.shape == "pair":
            return [*combinations(range(_PHRASES), 2)]
        ranks = range(_PHRASES if self.shape == "phrase" else _FRAMED) if "{}" in self.wording else [-1]
        return [*zip(ranks, ranks, strict=True)]


class Candidates:
    """Arrays have an entry for each candidate. `kinds` and `topic_odds` have one for each chapter."""

    def __init__(self, best: BestPhrases, kinds: Sequence[Kind], topic_odds: Floats, subject_scores: Matrix) -> None:
        self.best, self.subject_scores = best, subject_scores
        self.frames = [
            *_phrase_frames(best.talk, len(kinds)),
            *_subject_frames(best.talk, subject_scores),
            *_speaker_frames(best),
            *_kind_frames(best, kinds, topic_odds),
        ]
        fillings = [frame.fillings() for frame in self.frames]
        frame = owners(offsets_of([*map(len, fillings)]))
        chapter = np.array([frame.chapter for frame in self.frames])[frame]
        ranks = np.array([rank for some in fillings for filling in some for rank in filling]).reshape(-1, 2).T
        places = np.where(ranks < 0, -1, best.offsets[chapter] + ranks)
        kept = np.flatnonzero(places[1] < best.offsets[chapter + 1])
        pairs = kept[places[0, kept] != places[1, kept]]
        kept = np.setdiff1d(kept, pairs[~best.can_pair(places[0, pairs], places[1, pairs], _MOST_WORDS)], True)
        # Places in `frames` and in `best`.
        self.frame, self.chapter, (self.better, self.worse) = frame[kept], chapter[kept], places[:, kept]

    def __len__(self) -> int:
        return len(self.frame)

    def title(self, place: int) -> str | None:
        """None if its parts echo each other."""
        frame, best = self.frames[self.frame[place]], self.best
        # A lone word reads better last.
        order = sorted({self.better.item(place), self.worse.item(place)} - {-1}, key=lambda p: (best.words[p] == 1, p))
        phrases, wording = [*map(best.spell, order)], frame.wording.replace("NAME", frame.name)
        if any(is_echo(*parts) for parts in combinations((*phrases, wording), 2)):
            return None
        return capitalised(wording.format(*phrases))


def _phrase_frames(talk: Talk, chapters: int) -> Iterator[Frame]:
    for chapter in range(chapters):
        yield Frame(chapter, "phrase", "{}")
        yield Frame(chapter, "pair", f"{{}} {talk.lists.conjunction} {{}}")
        yield from (Frame(chapter, "last_resort", title) for title, _ in talk.lists.stock_titles["topic"])


def _subject_frames(talk: Talk, scores: Matrix) -> Iterator[Frame]:
    """The support is a subject's score, and the contrast how far that is above its mean in the meeting."""
    contrasts = scores - scores.mean(axis=1, keepdims=True)
    for chapter, subjects in enumerate(np.argsort(-scores, axis=0, kind="stable")[:_SUBJECTS].T.tolist()):
        for subject in subjects:
            support, contrast = scores.item(subject, chapter), contrasts.item(subject, chapter)
            for wording in talk.lists.stock_subjects[subject]["titles"] if support else ():
                yield Frame(chapter, "subject_frame" if "{}" in wording else "subject", wording, support, contrast)


def _speaker_frames(best: BestPhrases) -> Iterator[Frame]:
    """The support is the main speaker's share of the chapter, and the contrast the chapter's share of their talk."""
    talk, chapter_of_token = best.talk, best.phrases.subjects.chapter_of_token
    chapters = np.flatnonzero(sizes := np.diff(best.edges))
    if min(len(chapters), len(talk.speaker_names)) < _FEWEST_IN_A_ROUND:
        return
    main = np.zeros(len(sizes), np.int64)
    main[chapters] = heaviest_label(talk.speaker, np.ones(len(talk), np.int64), best.edges[chapters])
    said = np.bincount(chapter_of_token, talk.speaker == main[chapter_of_token], len(sizes))
    supports, contrasts = ratio(said, sizes), ratio(said, np.bincount(talk.speaker)[main])
    for chapter in chapters.tolist():
        name = " ".join(talk.speaker_names[main[chapter]].split())
        for wording, _ in talk.lists.stock_titles["speaker"] if _is_persons_name(talk, name) else ():
            yield Frame(chapter, "speaker", wording, supports.item(chapter), contrasts.item(chapter), name)


def _is_persons_name(talk: Talk, name: str) -> bool:
    words = name.lower().replace("-", "").replace("'", "").split()
    is_plain = 0 < len(words) <= _MOST_NAME_WORDS and all(map(str.isalpha, words))
    return is_plain and name[0].isupper() and not name.isupper() and talk.lists.no_names.isdisjoint(words)


def _kind_frames(best: BestPhrases, kinds: Sequence[Kind], topic_odds: Floats) -> Iterator[Frame]:
    """The support is the log-odds against a topic, and the contrast the chapter's tokens."""
    for chapter, kind in enumerate(kinds):
        tokens = range(*best.edges[chapter : chapter + 2])
        evidence = (0.0, 0.0) if kind == "topic" else (-topic_odds.item(chapter), len(tokens))
        if wording := kind_frame(best.talk, kind, tokens):
            yield Frame(chapter, "kind_frame", wording, *evidence)
        for title in islice(kind_titles(best.talk, kind, tokens, chapter == 0), 2) if kind != "topic" else ():
            yield Frame(chapter, "kind", title, *evidence)
