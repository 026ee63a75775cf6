"""Labelled meetings: reading them, and dealing them into folds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Protocol

import numpy as np
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json

from segmenter.arrays import Floats, Ints
from segmenter.errors import InputError, from_validation
from segmenter.files import write_atomically
from segmenter.json_input import parse_json
from segmenter.schema import Time, Turn, Turns
from segmenter.transcript.building import build_transcript
from segmenter.transcript.splitting import split_long_turns
from segmenter.transcript.units import Transcript

_AMI_SERIES = re.compile(r"([A-Z]{2}\d{4})[a-z]")
_DATED_SERIES = re.compile(r"(.+?)-\d{4}-\d\d-\d\d.*")


class Topic(BaseModel, frozen=True):
    """Where a topic begins: at a time, at a turn, or both."""

    turn: Annotated[int, Field(ge=0)] | None = None
    start: Time | None = None
    level: Annotated[int, Field(ge=1)] = 1
    title: str | None = None


class _LabelledFile(BaseModel):
    id: str | None = None
    series: str | None = None
    topics: Annotated[list[Topic], Field(min_length=1, fail_fast=True)]
    turns: Turns


@dataclass(frozen=True)
class Labelled:
    """A meeting and its topics."""

    id: str
    corpus: str
    series: str
    turns: list[Turn]
    topics: list[Topic]
    split_turns: bool = False

    @cached_property
    def transcript(self) -> Transcript:
        whole = build_transcript(self.turns, "s")
        return split_long_turns(whole) if self.split_turns else whole

    def unit_of(self, topic: Topic) -> int:
        """The unit, in time order, that the topic begins with."""
        transcript = self.transcript
        if topic.start is not None and transcript.timed and (topic.turn is None or self.split_turns):
            return int(np.abs(transcript.start - topic.start).argmin())
        return int((transcript.turn == topic.turn).argmax())

    def time_of(self, topic: Topic) -> float:
        if topic.start is not None and self.transcript.timed:
            return topic.start
        return float(self.transcript.start[self.unit_of(topic)])

    def boundaries(self, levels: Sequence[int] = (1,)) -> tuple[Ints, Floats]:
        """The unit and the time of each boundary of these levels. The opening topic is no boundary."""
        ordered = sorted(self.topics, key=self.time_of)
        if self.unit_of(ordered[0]) == 0 or self.time_of(ordered[0]) <= self.transcript.start[0]:
            ordered = ordered[1:]
        topics = [topic for topic in ordered if topic.level in levels]
        return np.array([*map(self.unit_of, topics)], np.int64), np.array([*map(self.time_of, topics)])

    def with_turns(self, turns: list[Turn]) -> "Labelled":
        """Another rendering of the same timed meeting: topics keep their times and find new turns."""
        topics = [t.model_copy(update={"turn": None, "start": self.time_of(t)}) for t in self.topics]
        first = min(range(len(topics)), key=lambda index: topics[index].start or 0.0)
        if self.unit_of(self.topics[first]) == 0:
            topics[first] = topics[first].model_copy(update={"turn": 0})
        return replace(self, turns=turns, topics=topics)


def series_of(meeting_id: str) -> str:
    """Meetings of one series share people and subjects, so they must share a fold.

    >>> series_of("ES2002a"), series_of("standup-2026-03-09"), series_of("Bmr001")
    ('ES2002', 'standup', 'Bmr001')
    """
    found = _AMI_SERIES.fullmatch(meeting_id) or _DATED_SERIES.fullmatch(meeting_id)
    return found[1] if found else meeting_id


def read_labelled(path: Path) -> Labelled:
    try:
        return _checked(parse_json(path.read_bytes()), path)
    except InputError as error:
        raise InputError("bad_corpus", f"{path}: {error}") from None


def write_labelled(path: Path, meeting_id: str, topics: Sequence[Topic], turns: Sequence[Turn]) -> None:
    write_atomically(path, to_json({"id": meeting_id, "topics": topics, "turns": turns}) + b"\n")


def _checked(document: Any, path: Path) -> Labelled:
    try:
        parsed = _LabelledFile.model_validate(document)
    except ValidationError as error:
        raise from_validation(error) from None
    name = parsed.id or path.stem
    corpus = path.resolve().parent.name
    meeting = Labelled(name, corpus, parsed.series or series_of(name), parsed.turns, parsed.topics)
    transcript = build_transcript(parsed.turns)
    for index, topic in enumerate(parsed.topics):
        if topic.turn is not None and topic.turn >= len(parsed.turns):
            raise InputError("bad_topic", "There is no such turn. Turns count from 0.", ["topics", index])
        if topic.turn is None and (topic.start is None or not transcript.timed):
            raise InputError("bad_topic", "Give a `turn`, or a `start` if turns have times.", ["topics", index])
        if topic.turn is None and meeting.time_of(topic) > transcript.end.max():
            raise InputError("bad_topic", "This starts after the meeting ends. Use seconds.", ["topics", index])
    return meeting


def load_corpora(paths: Iterable[Path]) -> list[Labelled]:
    """Each path is a labelled file, a folder of them (a corpus), or a folder of corpora."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = [path] if path.is_file() else sorted([*path.glob("*.json"), *path.glob("*/*.json")])
        if not found:
            raise InputError("bad_corpus", f"{path}: there are no labelled meetings (*.json) here.")
        files.update({file.resolve(): file for file in found})
    meetings: dict[tuple[str, str], Labelled] = {}
    for file in files.values():
        meeting = read_labelled(file)
        if meetings.setdefault((meeting.corpus, meeting.id), meeting) is not meeting:
            raise InputError("bad_corpus", f"{file}: another meeting of this corpus has the same id.")
    return list(meetings.values())


class Grouped(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def corpus(self) -> str: ...
    @property
    def series(self) -> str: ...


def assign_folds(meetings: Sequence[Grouped], folds: int, seed: int) -> Ints:
    """A fold for each meeting. Each corpus is spread evenly, and a series stays together unless it is the only one."""
    one_series = len({(meeting.corpus, meeting.series) for meeting in meetings}) == 1
    by_corpus: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, meeting in enumerate(meetings):
        by_corpus[meeting.corpus][meeting.id if one_series else meeting.series].append(index)
    random = np.random.default_rng(seed)
    fold_of, overall = np.zeros(len(meetings), np.int64), np.zeros(folds)
    for corpus in sorted(by_corpus):
        groups = [members for _, members in sorted(by_corpus[corpus].items())]
        filled = np.zeros(folds)
        for group in random.permutation(len(groups)):
            fold = np.lexsort((overall, filled))[0]
            fold_of[groups[group]] = fold
            filled[fold] += len(groups[group])
            overall[fold] += len(groups[group])
    return fold_of
