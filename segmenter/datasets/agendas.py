"""Agendas for a labelled meeting: the one that it has or one made of its headings, and variations on that."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from segmenter.arrays import Ints
from segmenter.datasets.labelled import Labelled, Topic
from segmenter.decoding.agenda import OFF
from segmenter.schema import MOST_AGENDA_ITEMS
from segmenter.text.languages.english import STOP_WORDS
from segmenter.transcript.units import Transcript

_UNDISCUSSED = 2
_FEWEST_PEOPLE = 3
_OPENING_TOKENS = 40


class Item(NamedTuple):
    text: str
    # The `agenda_item` of its topics or, in a meeting with no agenda, their title. None if it has no topic.
    key: int | str | None


def own_agenda(meeting: Labelled) -> list[Item]:
    if meeting.agenda:
        return [Item(text, index) for index, text in enumerate(meeting.agenda)]
    titles = dict.fromkeys(topic.title for topic in _titled_topics(meeting) if topic.title)
    return [Item(title, title) for title in titles][:MOST_AGENDA_ITEMS]


def _titled_topics(meeting: Labelled) -> list[Topic]:
    return [topic for topic in meeting.topics if topic.level == 1 and topic.kind in (None, "topic") and topic.title]


def items_of_units(meeting: Labelled, agenda: Sequence[Item]) -> Ints:
    """For each unit, the item that it was filed under."""
    index: dict[int | str | None, int] = {item.key: place for place, item in enumerate(agenda) if item.key is not None}
    topics = sorted(
        (meeting.unit_of(topic), index.get(topic.title, index.get(topic.agenda_item, OFF)))
        for topic in meeting.topics
        if topic.level == 1
    )
    starts, items = np.array([(-1, OFF), *topics]).T
    return items[starts.searchsorted(np.arange(len(meeting.transcript)), "right") - 1]


def draw(meeting: Labelled, seed: int) -> Generator:
    return np.random.default_rng([zlib.crc32(meeting.id.encode()), seed])


def planned_agenda(meeting: Labelled, others: Sequence[Labelled], random: Generator) -> list[Item]:
    """Its agenda as typed, or else its headings with two of other meetings' added as undiscussed items."""
    return _with_undiscussed(meeting, others, random, 0 if meeting.agenda else _UNDISCUSSED)


def untidy_agenda(meeting: Labelled, others: Sequence[Labelled], random: Generator) -> list[Item]:
    """For a meeting that skipped an item, took one out of turn, and talked of one that was not planned."""
    agenda = _with_undiscussed(meeting, others, random, 1 if meeting.agenda else _UNDISCUSSED)
    if len(own := [item for item in agenda if item.key is not None]) > 2:
        unplanned, moved = (own[place] for place in random.permutation(len(own))[:2])
        agenda.remove(unplanned)
        if not meeting.agenda:
            agenda.remove(moved)
            agenda.insert(random.integers(len(agenda) + 1), moved)
    return agenda


def announced_agenda(meeting: Labelled, others: Sequence[Labelled], random: Generator) -> list[Item]:
    """An untidy agenda that words each discussed item as the two most distinctive words at the start of its talk."""
    agenda, tokens = untidy_agenda(replace(meeting, agenda=()), others, random), meeting.transcript.tokens
    item = np.repeat(items_of_units(meeting, agenda), np.diff(meeting.transcript.token_offsets))
    is_content, uses = ~tokens.among(STOP_WORDS), np.bincount(tokens.form)

    def announced(place: int) -> str:
        said = tokens.form[item == place]
        forms = np.unique(said[:_OPENING_TOKENS])
        worth = is_content[forms] * np.bincount(said)[forms] ** 2 / uses[forms]
        return " ".join(tokens.forms[form] for form in forms[np.argsort(-worth, kind="stable")[:2]].tolist())

    return [Item(announced(place) or " ".join(text.split()[:2]), key) for place, (text, key) in enumerate(agenda)]


def wordless_agenda(meeting: Labelled, others: Sequence[Labelled], random: Generator) -> list[Item]:
    """A typed agenda of which only the order and the count are left."""
    return [Item("?", index) for index in range(len(meeting.agenda))]


def names_agenda(meeting: Labelled, others: Sequence[Labelled], random: Generator) -> list[Item]:
    """For a meeting in which each topic has another main speaker, as a stand-up does: their names, in any order."""
    topics, transcript = _titled_topics(meeting), meeting.transcript
    if not _FEWEST_PEOPLE <= len(topics) <= len(transcript.speaker_names):
        return []
    item = items_of_units(meeting, [Item("", topic.title) for topic in topics])
    sizes = np.diff(transcript.token_offsets)
    main = (np.bincount(transcript.speaker, sizes * (item == place)).argmax() for place in range(len(topics)))
    names = [(transcript.speaker_names[speaker] or "?").split()[0] for speaker in main]
    if len({*names}) < len(names):
        return []
    agenda = [Item(name, topic.title) for name, topic in zip(names, topics, strict=True)]
    # One person is away.
    return [[*agenda, Item("Nobody", None)][place] for place in random.permutation(len(names) + 1).tolist()]


def wrong_agenda(meeting: Labelled, others: Sequence[Labelled], random: Generator) -> list[Item]:
    """Another meeting's, typed if this one's is, without any item that they share."""
    alike = (other for other in others if bool(other.agenda) == bool(meeting.agenda))
    usable = [texts for other in alike if len(texts := _not_shared(other, meeting)) > 1]
    return [Item(text, None) for text in usable[random.integers(len(usable))]] if usable else []


def _with_undiscussed(meeting: Labelled, others: Sequence[Labelled], random: Generator, count: int) -> list[Item]:
    agenda = own_agenda(meeting)
    texts = sorted({text for other in others if other.corpus == meeting.corpus for text in _not_shared(other, meeting)})
    for choice in random.permutation(len(texts))[:count].tolist():
        agenda.insert(random.integers(len(agenda) + 1), Item(texts[choice], None))
    return agenda[:MOST_AGENDA_ITEMS]


def _not_shared(other: Labelled, meeting: Labelled) -> list[str]:
    own = {item.text.casefold() for item in own_agenda(meeting)}
    return [item.text for item in own_agenda(other) if item.text.casefold() not in own]


def without_an_item(transcript: Transcript, item: Ints, random: Generator) -> tuple[Transcript, Ints]:
    """The transcript and its units' items, with the talk on one item cut out. That is never the first item."""
    later = np.setdiff1d(item, [OFF, item[0]])
    is_kept = ~np.isin(transcript.turn, transcript.turn[item == random.choice(later)] if len(later) > 1 else [])
    gap = np.cumsum(np.diff(transcript.start, append=transcript.start[-1]) * ~is_kept)
    rest = replace(transcript, start=transcript.start - gap, end=transcript.end - gap).select(np.flatnonzero(is_kept))
    return rest.without_absent_speakers(), item[is_kept]
