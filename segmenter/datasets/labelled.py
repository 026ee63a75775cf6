"""A meeting and its labelled topics."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field

from segmenter.metrics import Reference
from segmenter.schema import Time, Turn
from segmenter.text.languages.language import Language
from segmenter.transcript.building import build_transcript
from segmenter.transcript.splitting import Splitting, split_long_turns
from segmenter.transcript.units import Transcript


class Topic(BaseModel, frozen=True):
    """Where a topic begins: at a time, at a turn or a word of it, or both."""

    turn: Annotated[int, Field(ge=0)] | None = None
    word: Annotated[int, Field(ge=0)] | None = None
    start: Time | None = None
    level: Annotated[int, Field(ge=1)] = 1
    kind: str | None = None
    title: str | None = None
    # An index into the meeting's agenda.
    agenda_item: Annotated[int, Field(ge=0)] | None = None


@dataclass(frozen=True)
class Identity:
    """Which meeting this is, or was made from."""

    id: str
    corpus: str
    series: str


@dataclass(frozen=True)
class Labelled(Identity):
    turns: list[Turn]
    topics: list[Topic]
    # How to split long turns. None leaves them whole.
    splitting: Splitting | None = None
    # How much it counts in training.
    weight: float = 1.0
    # Training ignores times that were made up.
    real_times: bool = True
    # None is the language of whichever model reads it.
    language: Language | None = None
    # The kind of meeting, such as `standup`.
    type: str | None = None
    # As its organiser typed it.
    agenda: Sequence[str] = ()

    @cached_property
    def transcript(self) -> Transcript:
        whole = build_transcript(self.turns, "s", recogniser=lambda _: self.language)
        return split_long_turns(whole, self.splitting) if self.splitting else whole

    def unit_of(self, topic: Topic) -> int:
        """The unit, in time order, that the topic begins with."""
        transcript = self.transcript
        in_turn = transcript.turn == topic.turn
        # Go by time if there is no turn, or if the label and the transcript disagree on whether turns are split.
        by_time = topic.turn is None or bool(topic.word) != bool(self.splitting)
        if topic.start is not None and transcript.timed and by_time:
            return int((np.abs(transcript.start - topic.start) - 1e-6 * in_turn).argmin())
        return int(np.where(in_turn, np.abs(transcript.first_word - (topic.word or 0)), np.inf).argmin())

    def time_of(self, topic: Topic) -> float:
        if topic.start is not None and self.transcript.timed:
            return topic.start
        return float(self.transcript.start[self.unit_of(topic)])

    def reference(self, levels: Sequence[int] = (1,)) -> Reference:
        """The boundaries of these levels. The opening topic is no boundary."""
        ordered = sorted(self.topics, key=self.time_of)
        if self.unit_of(ordered[0]) == 0 or self.time_of(ordered[0]) <= self.transcript.start[0]:
            ordered = ordered[1:]
        topics = [topic for topic in ordered if topic.level in levels]
        units, times = np.array([*map(self.unit_of, topics)], np.int64), np.array([*map(self.time_of, topics)])
        return Reference(self.transcript, units, times)

    def with_turns(self, turns: list[Turn]) -> "Labelled":
        """Another rendering of the same timed meeting: topics keep their times and find new turns."""
        topics = [t.model_copy(update={"turn": None, "word": None, "start": self.time_of(t)}) for t in self.topics]
        first = min(range(len(topics)), key=lambda index: topics[index].start or 0.0)
        if self.unit_of(self.topics[first]) == 0:
            topics[first] = topics[first].model_copy(update={"turn": 0, "start": None})
        return replace(self, turns=turns, topics=topics)
