"""Talk by the people whom an agenda's items name, as in "Budget (Ana, 10 min)" or just "Ana"."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Bools, Floats, Ints, owners
from segmenter.features.meeting import Meeting
from segmenter.text.agenda_items import stock_kind
from segmenter.text.tokens import split_word

_MOST_NAME_WORDS = 4
_BESIDE_NAME = frozenset(("update", "updates", "report"))


class People(NamedTuple):
    """The items that are only a person's name."""

    is_speaker: Bools
    # It looks like a name, and at least half of the items are speakers' names, but it is no speaker's.
    is_absent: Bools
    # A row for each block and a column for each item.
    words: Floats


def words_by_owners(meeting: Meeting, agenda: Sequence[str], first: Ints) -> Floats:
    """A row for each block of units, given the first of each, and a column for each item."""
    items = [set(split_word(item)) for item in agenda]
    names = [set(filter(meeting.lexicon.stem, name)) for name in _names(meeting)]
    owns = np.array([[not name.isdisjoint(item) for item in items] for name in names], np.float64)
    # What most of the speakers are called, such as "Speaker", names nobody.
    owns *= owns.sum(axis=0) <= max(len(owns) / 2, 1)
    return _words_by_speakers(meeting, first) @ owns


def find_people(meeting: Meeting, wordings: Sequence[str], first: Ints) -> People:
    """Of two speakers who share a name, an item means the one who has more of its words."""
    items = [{word.removesuffix("'s") for word in split_word(wording)} - _BESIDE_NAME for wording in wordings]
    names, lengths = _names(meeting), np.array([*map(len, items)])
    shared = np.array([[len(name & item) for item in items] for name in names])
    spoken, is_title = set[str]().union(*names), np.array([*map(str.istitle, wordings)])
    # "Ana Ruiz" is the speaker "Ana" too.
    is_name = np.array([item <= spoken for item in items]) | (is_title & (lengths == 2))
    owns = is_name & (shared > 0) & (shared == shared.max(axis=0))
    is_speaker = owns.any(axis=0)
    is_like_name = is_title & (lengths <= 2) & [not stock_kind(wording) for wording in wordings]
    is_absent = ~is_speaker & is_like_name & (is_speaker.mean() >= 0.5)
    return People(is_speaker, is_absent, _words_by_speakers(meeting, first) @ owns)


def _names(meeting: Meeting) -> list[set[str]]:
    return [set(split_word(name or "")[:_MOST_NAME_WORDS]) for name in meeting.transcript.speaker_names]


def _words_by_speakers(meeting: Meeting, first: Ints) -> Floats:
    transcript = meeting.transcript
    spoken = np.zeros((len(first), len(transcript.speaker_names)))
    np.add.at(spoken, (owners(np.append(first, len(transcript))), transcript.speaker), meeting.sizes)
    return spoken
