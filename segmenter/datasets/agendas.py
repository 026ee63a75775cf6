"""Agendas made from a labelled meeting's headings, as they might have been sent beforehand."""

import zlib
from collections.abc import Sequence

import numpy as np

from segmenter.arrays import Ints
from segmenter.datasets.labelled import Labelled
from segmenter.decoding.agenda import OFF
from segmenter.schema import MOST_AGENDA_ITEMS

_UNDISCUSSED = 2


def topic_titles(meeting: Labelled) -> list[str]:
    return list(dict.fromkeys(topic.title for topic in meeting.topics if topic.level == 1 and topic.title))


def items_of_units(meeting: Labelled, agenda: Sequence[str]) -> Ints:
    """For each unit, the item that it was filed under."""
    index = {item: place for place, item in enumerate(agenda)}
    topics = sorted((meeting.unit_of(t), index.get(t.title or "", OFF)) for t in meeting.topics if t.level == 1)
    starts, items = np.array([(-1, OFF), *topics]).T
    result: Ints = items[starts.searchsorted(np.arange(len(meeting.transcript)), "right") - 1]
    return result


def draw(meeting: Labelled, seed: int) -> np.random.Generator:
    return np.random.default_rng([zlib.crc32(meeting.id.encode()), seed])


def planned_agenda(meeting: Labelled, others: Sequence[Labelled], random: np.random.Generator) -> list[str]:
    """Its own headings, with two from other meetings of its corpus at random places."""
    agenda = topic_titles(meeting)
    own = {item.casefold() for item in agenda}
    foreign = sorted(
        {
            h
            for other in others
            if other.corpus == meeting.corpus
            for h in topic_titles(other)
            if h.casefold() not in own
        }
    )
    for choice in random.permutation(len(foreign))[:_UNDISCUSSED].tolist():
        agenda.insert(random.integers(len(agenda) + 1), foreign[choice])
    return agenda[:MOST_AGENDA_ITEMS]


def untidy_agenda(meeting: Labelled, others: Sequence[Labelled], random: np.random.Generator) -> list[str]:
    """The same, for a meeting that took one item out of turn and talked of one that was not planned."""
    agenda = planned_agenda(meeting, others, random)
    if len(own := topic_titles(meeting)[: len(agenda) - _UNDISCUSSED]) > 2:
        unplanned, moved = (own[place] for place in random.permutation(len(own))[:2])
        agenda = [item for item in agenda if item not in (unplanned, moved)]
        agenda.insert(random.integers(len(agenda) + 1), moved)
    return agenda


def wrong_agenda(meeting: Labelled, others: Sequence[Labelled], random: np.random.Generator) -> list[str]:
    """Another meeting's headings, without any that this one shares."""
    own = {item.casefold() for item in topic_titles(meeting)}
    agendas = ([item for item in topic_titles(other) if item.casefold() not in own] for other in others)
    usable = [agenda[:MOST_AGENDA_ITEMS] for agenda in agendas if len(agenda) > 1]
    return usable[random.integers(len(usable))] if usable else []
