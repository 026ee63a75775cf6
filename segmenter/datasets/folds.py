"""Dealing meetings into folds, so that no model is tested on people and subjects that it has met."""

import re
from collections.abc import Sequence

import numpy as np

from segmenter.arrays import Ints, grouped
from segmenter.datasets.labelled import Identity

# An AMI id, an ICSI id, and a name before a date.
_SERIES = re.compile(r"([A-Z]{2}\d{4})[a-z]|(B[a-z]{2})\d{3}|(.+?)-\d{4}-\d\d-\d\d.*")


def series_of(meeting_id: str) -> str:
    """
    >>> [*map(series_of, ("ES2002a", "Bmr001", "standup-2026-03-09", "kickoff"))]
    ['ES2002', 'Bmr', 'standup', 'kickoff']
    """
    found = _SERIES.fullmatch(meeting_id)
    return found[found.lastindex or 0] if found else meeting_id


def assign_folds(meetings: Sequence[Identity], folds: int, seed: int) -> Ints:
    """A fold for each meeting. Each corpus is spread as evenly as its series allow.

    A series stays together, across corpora too, unless it is its corpus's only one.
    """
    series_in = grouped({(meeting.corpus, meeting.series) for meeting in meetings})

    def group_of(meeting: Identity) -> tuple[str, ...]:
        is_alone = len(series_in[meeting.corpus]) == 1 or meeting.series == meeting.id
        return (meeting.corpus, meeting.id) if is_alone else (meeting.series,)

    groups = grouped((group_of(meeting), index) for index, meeting in enumerate(meetings))
    corpus = np.unique([meeting.corpus for meeting in meetings], return_inverse=True)[1]
    members = [indices for _, indices in sorted(groups.items())]
    shuffled = [members[place] for place in np.random.default_rng(seed).permutation(len(members))]
    fold_of, filled = np.zeros(len(meetings), np.int64), np.zeros((len(series_in), folds))
    # The largest first, so that the small ones can even out what is left.
    for indices in sorted(shuffled, key=len, reverse=True):
        fold_of[indices] = fold = np.lexsort((filled.sum(axis=0), filled[corpus[indices]].sum(axis=0)))[0]
        np.add.at(filled[:, fold], corpus[indices], 1)
    return fold_of
