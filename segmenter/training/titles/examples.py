"""Labelled meetings as chapters with titles that are worth learning from."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Ints
from segmenter.chapters.titles.talk import Talk
from segmenter.chapters.titles.word_lists import WordLists
from segmenter.datasets.labelled import Identity, Labelled, Topic
from segmenter.text.lexicon import Lexicon
from segmenter.text.tokens import split_word
from segmenter.transcript.splitting import SPLITTING, split_long_turns

_MOST_TOKENS = 10
# A title that heads more of a corpus's chapters than this is a stock label or a tag.
_MOST_REPEATS = 4
_LEAST_SPOKEN = 0.5


class Target(NamedTuple):
    """A labeller's title, with its tokens numbered as the meeting numbers them."""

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
class Example(Identity):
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
    stem_of = cache(lexicon.stem)

    def level_of(meeting: Labelled, talk: Talk, level: int) -> Level:
        numbers = dict(zip(map(stem_of, talk.tokens.forms), talk.stem_of_form.tolist(), strict=True)) | {None: -1}
        units, topics = labelled_chapters(meeting, level)
        edges, targets = meeting.transcript.token_offsets[units], {}
        for chapter, topic in enumerate(topics):
            if topic and topic.title and topic.level == level and topic.kind in (None, "topic"):
                target = _read_title(topic.title, talk.form_number, lambda token: numbers.get(stem_of(token), -2))
                spoken = talk.stem[edges[chapter] : edges[chapter + 1]]
                if repeats[meeting.corpus, topic.title.casefold()] <= _MOST_REPEATS and _is_grounded(target, spoken):
                    targets[chapter] = target
        return Level(edges, topics, targets)

    examples = []
    for meeting in map(with_split_turns, meetings):
        talk = Talk(meeting.transcript, lexicon, lists)
        if talk.is_native and len(talk.content):
            depths = (1, 2) if any(topic.level == 2 for topic in meeting.topics) else (1,)
            levels = [level_of(meeting, talk, level) for level in depths]
            examples.append(Example(meeting.id, meeting.corpus, meeting.series, meeting.weight, talk, levels))
    return examples


def _is_grounded(target: Target, spoken: Ints) -> bool:
    """Whether a title is a short heading, mostly of words from its chapter."""
    content = [stem for stem in target.stems if stem != -1]
    return bool(content and len(target.stems) <= _MOST_TOKENS and np.isin(content, spoken).mean() >= _LEAST_SPOKEN)


def _read_title(title: str, form_number: Mapping[str, int], stem_number: Callable[[str], int]) -> Target:
    tokens: list[str] = []
    ends: list[bool] = []
    for word in title.split():
        parts = split_word(word)
        tokens += parts
        ends += [place == len(parts) and not word[-1].isalnum() for place in range(1, len(parts) + 1)]
    stems = [*map(stem_number, tokens)]
    ends = [end or following == -1 for end, following in zip(ends, [*stems[1:], -1], strict=False)]
    return Target([form_number.get(token, -1) for token in tokens], stems, ends)
