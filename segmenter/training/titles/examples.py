"""Labelled meetings as chapters with titles that are worth learning from."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Ints
from segmenter.chapters.titles.talk import Talk
from segmenter.chapters.titles.word_lists import WordLists
from segmenter.datasets.labelled import Labelled, Topic
from segmenter.text.lexicon import Lexicon
from segmenter.text.tokens import split_word
from segmenter.transcript.splitting import SPLITTING, split_long_turns

_MOST_TOKENS = 10
# A title that heads more of a corpus's chapters than this is a stock label or a tag.
_MOST_REPEATS = 4
_LEAST_SPOKEN = 0.5


class Target(NamedTuple):
    """A labeller's title, in the numbers of its meeting."""

    # Each token's form, or -1 if nobody said it.
    forms: list[int]
    # Each token's stem: -1 for a stop word, and -2 if nobody said it.
    stems: list[int]
    # Whether each token is the last of a phrase.
    ends: list[bool]


class Level(NamedTuple):
    """One level's chapters: their edges in tokens, their labels, and by chapter the titles to learn."""

    edges: Ints
    topics: list[Topic | None]
    targets: dict[int, Target]


@dataclass(frozen=True)
class Example:
    id: str
    corpus: str
    series: str
    weight: float
    talk: Talk
    levels: list[Level]


def labelled_chapters(meeting: Labelled, level: int) -> tuple[Ints, list[Topic | None]]:
    """The edges, in units, of the chapters down to this level, and the deepest label of each."""
    topics = sorted((topic for topic in meeting.topics if topic.level <= level), key=lambda topic: topic.level)
    at_unit = {meeting.unit_of(topic): topic for topic in topics}
    edges = np.unique([0, *at_unit, len(meeting.transcript)])
    return edges, [at_unit.get(unit) for unit in edges[:-1].tolist()]


def with_split_turns(meeting: Labelled) -> Labelled:
    """So that a chapter can start inside a turn."""
    if meeting.splitting:
        return meeting
    split = replace(meeting, splitting=SPLITTING)
    # This fills the cache, and saves tokenising the meeting again.
    vars(split)["transcript"] = split_long_turns(meeting.transcript, SPLITTING)
    return split


def prepare_examples(meetings: Sequence[Labelled], lexicon: Lexicon, lists: WordLists) -> list[Example]:
    """Those meetings that are in the language of the word lists."""
    repeats = Counter((m.corpus, topic.title.casefold()) for m in meetings for topic in m.topics if topic.title)
    examples, stem_of = [], cache(lexicon.stem)
    for meeting in map(with_split_turns, meetings):
        talk = Talk(meeting.transcript, lexicon, lists)
        if not talk.is_native or not len(talk.content):
            continue
        reader, levels = _TitleReader(talk, stem_of), []
        for level in (1, 2) if any(topic.level == 2 for topic in meeting.topics) else (1,):
            units, topics = labelled_chapters(meeting, level)
            edges, targets = meeting.transcript.token_offsets[units], {}
            for chapter, topic in enumerate(topics):
                if not (topic and topic.title and topic.level == level and topic.kind in (None, "topic")):
                    continue
                target = reader.read(topic.title)
                spoken = talk.stem[edges[chapter] : edges[chapter + 1]]
                if repeats[meeting.corpus, topic.title.casefold()] <= _MOST_REPEATS and _is_grounded(target, spoken):
                    targets[chapter] = target
            levels.append(Level(edges, topics, targets))
        examples.append(Example(meeting.id, meeting.corpus, meeting.series, meeting.weight, talk, levels))
    return examples


def _is_grounded(target: Target, spoken: Ints) -> bool:
    """Whether a title is a short heading, mostly of words from its chapter."""
    content = [stem for stem in target.stems if stem != -1]
    return bool(content and len(target.stems) <= _MOST_TOKENS and np.isin(content, spoken).mean() >= _LEAST_SPOKEN)


class _TitleReader:
    def __init__(self, talk: Talk, stem_of: Callable[[str], str | None]) -> None:
        self._stem_of, self._forms = stem_of, talk.form_number
        self._stems = dict(zip(map(stem_of, talk.tokens.forms), talk.stem_of_form.tolist(), strict=True))
        self._stems[None] = -1

    def read(self, title: str) -> Target:
        tokens: list[str] = []
        ends: list[bool] = []
        for word in title.split():
            parts = split_word(word)
            tokens += parts
            ends += [place == len(parts) and not word[-1].isalnum() for place in range(1, len(parts) + 1)]
        stems = [self._stems.get(self._stem_of(token), -2) for token in tokens]
        ends = [end or following == -1 for end, following in zip(ends, [*stems[1:], -1], strict=False)]
        return Target([self._forms.get(token, -1) for token in tokens], stems, ends)
