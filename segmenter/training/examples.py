"""A labelled meeting in one view, measured once and ready to learn from."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from joblib import Parallel, delayed

from segmenter.arrays import Bools, Floats, Ints
from segmenter.datasets.labelled import Labelled
from segmenter.datasets.views import VIEWS
from segmenter.errors import InputError
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.features.registry import BREAK_SIGNALS
from segmenter.features.table import Table
from segmenter.metrics import Reference
from segmenter.transcript.nearby import NEAR_SECONDS, distance_to_nearest

Progress = Callable[[str], None]

# A small corpus counts for more than its size, but no more than this many times.
_HEAVIEST_CORPUS = 4.0
_SOFT_SECONDS = 6.0
_FEW_MEETINGS = 20


@dataclass(frozen=True)
class Example:
    id: str
    corpus: str
    series: str
    view: str
    meeting: Meeting
    table: Table
    # For levels 1 and 2, the boundaries of that level or a higher one.
    labels: Mapping[int, Reference]

    def reachable(self, level: int) -> Ints:
        """The breaks that stand for the boundaries. One deep inside a long turn has none."""
        units, times = self.labels[level].units, self.labels[level].times
        near = np.abs(self.meeting.transcript.start[units] - times) <= NEAR_SECONDS
        return np.unique(units[near & (units > 0)]) - 1

    def hard_labels(self, level: int) -> Bools:
        """Whether each break stands for a boundary."""
        return np.isin(np.arange(len(self.meeting.times)), self.reachable(level))

    def soft_labels(self, level: int) -> Floats:
        """Half of each boundary lies at its break and half around it, since labellers differ by seconds."""
        times, target = self.meeting.times, np.zeros(len(self.meeting.times))
        for index in self.reachable(level):
            share = np.exp(-np.abs(times - times[index]) / _SOFT_SECONDS)
            share[share < 0.02] = 0
            target += share / share.sum() / 2
            target[index] += 0.5
        return np.minimum(target, 1)

    def distance(self, level: int) -> Floats:
        """Each break's seconds from the nearest boundary."""
        return distance_to_nearest(self.meeting.transcript.start[1:], self.labels[level].times)


def _examples_of(labelled: Labelled, views: Iterable[str], recipe: Recipe, features: Sequence[str]) -> list[Example]:
    examples, seen = [], []
    for view in views:
        shown = VIEWS[view](labelled)
        if len(shown.transcript) > 1 and (shown.turns, shown.splitting) not in seen:
            seen.append((shown.turns, shown.splitting))
            meeting = Meeting(replace(shown.transcript, words=[]), recipe)
            table = BREAK_SIGNALS.measure(meeting, features)
            meeting.memo.clear()
            labels = {n: replace(shown.reference((1, n)), transcript=meeting.transcript) for n in (1, 2)}
            examples.append(Example(labelled.id, labelled.corpus, labelled.series, view, meeting, table, labels))
    return examples


def prepare(
    meetings: Sequence[Labelled], views: Iterable[str], recipe: Recipe, features: Sequence[str]
) -> list[Example]:
    """Each meeting in each view that differs from the others."""
    jobs = (delayed(_examples_of)(meeting, list(views), recipe, features) for meeting in meetings)
    return [example for found in Parallel(-1 if len(meetings) > _FEW_MEETINGS else 1)(jobs) for example in found]


def require_labels(examples: Sequence[Example]) -> None:
    labelled = {(e.corpus, e.id) for e in examples if e.view == "original" and len(e.reachable(1))}
    if len(labelled) < 2:
        raise InputError("bad_corpus", "Training needs at least two meetings that have two or more topics.")


def corpus_weights(examples: Sequence[Example]) -> dict[str, float]:
    boundaries: Counter[str] = Counter()
    for example in examples:
        boundaries[example.corpus] += len(example.labels[1].units) * (example.view == "original")
    most = max(boundaries.values())
    return {name: min((most / max(count, 1)) ** 0.35, _HEAVIEST_CORPUS) for name, count in boundaries.items()}
