"""Titles for a meeting in two languages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from segmenter.arrays import Ints
from segmenter.chapters.titler import Heading, Titler
from segmenter.features.meeting import Meeting
from segmenter.methods.speech import in_second_language
from segmenter.schema import Kind

Entry = TypeVar("Entry")


@dataclass(frozen=True)
class Bilingual:
    """A titler that reads each chapter in the language of most of its words."""

    titler: Titler

    def kinds(self, meeting: Meeting, edges: Ints) -> list[Kind]:
        return _by_language(meeting, edges, lambda reading: self.titler.kinds(reading, edges))

    def headings(self, meeting: Meeting, edges: Ints, kinds: Sequence[Kind]) -> list[Heading]:
        return _by_language(meeting, edges, lambda reading: self.titler.headings(reading, edges, kinds))


def _by_language(meeting: Meeting, edges: Ints, describe: Callable[[Meeting], list[Entry]]) -> list[Entry]:
    if not meeting.transcript.second_language:
        return describe(meeting)
    second, is_second = in_second_language(meeting)
    leads = np.add.reduceat(np.where(is_second, meeting.sizes, -meeting.sizes), edges[:-1])
    entries = zip(describe(meeting), describe(second), leads, strict=True)
    return [in_second if lead > 0 else in_first for in_first, in_second, lead in entries]
