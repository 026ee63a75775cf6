"""Talk by the people whom an agenda's items name, as in "Budget (Ana, 10 min)"."""

from collections.abc import Sequence

import numpy as np

from segmenter.arrays import Floats, Ints, owners
from segmenter.features.meeting import Meeting
from segmenter.text.tokens import split_word

_MOST_NAME_WORDS = 4


def words_by_owners(meeting: Meeting, agenda: Sequence[str], first: Ints) -> Floats:
    """A row for each block of units, given the first of each, and a column for each item."""
    transcript, items = meeting.transcript, [set(split_word(item)) for item in agenda]
    names = [
        {word for word in split_word(name or "")[:_MOST_NAME_WORDS] if meeting.lexicon.stem(word)}
        for name in transcript.speaker_names
    ]
    owns = np.array([[not name.isdisjoint(item) for item in items] for name in names], np.float64)
    # What most of the speakers are called, such as "Speaker", names nobody.
    owns *= owns.sum(axis=0) <= max(len(names) / 2, 1)
    spoken = np.zeros((len(first), len(names)))
    np.add.at(spoken, (owners(np.append(first, len(transcript))), transcript.speaker), meeting.sizes)
    return spoken @ owns
