"""Titles for a meeting in two languages."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from segmenter.arrays import Ints
from segmenter.features.meeting import Meeting
from segmenter.methods.speech import in_second_language

Entry = TypeVar("Entry")


def by_language(describe: Callable[..., list[Entry]], meeting: Meeting, edges: Ints, *others: object) -> list[Entry]:
    """Call a titler's method. In a mixed meeting, each chapter is read in the language of most of its words."""
    if not meeting.transcript.second_language:
        return describe(meeting, edges, *others)
    second, is_second = in_second_language(meeting)
    leads = np.add.reduceat(np.where(is_second, meeting.sizes, -meeting.sizes), edges[:-1])
    entries = zip(describe(meeting, edges, *others), describe(second, edges, *others), leads, strict=True)
    return [in_second if lead > 0 else in_first for in_first, in_second, lead in entries]
