"""Placing a corpus's timed topic labels on turns."""

from collections.abc import Iterable

import numpy as np

from segmenter.datasets.labelled import Topic
from segmenter.schema import Turn


def place_topics(marks: Iterable[tuple[float, int, str | None]], turns: list[Turn]) -> list[Topic]:
    """Topics from (start, level, title), each at the turn that starts nearest. A turn opens one topic at most."""
    starts = np.array([turn["start"] for turn in turns], np.float64)
    topics: dict[int, Topic] = {}
    for start, level, title in sorted(marks, key=lambda mark: mark[:2]):
        turn = int(np.abs(starts - start).argmin())
        start = float(starts[0]) if turn == 0 else start
        if turn not in topics or level < topics[turn].level:
            topics[turn] = Topic(turn=turn, start=start, level=level, title=title)
    return list(topics.values())
