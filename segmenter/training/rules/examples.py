"""A labelled meeting in one view, measured once and ready to learn from."""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from joblib import Parallel, delayed

from segmenter.arrays import Bools, Floats, Ints
from segmenter.datasets.labelled import Identity, Labelled
from segmenter.datasets.views import VIEWS, lone_chapters, without
from segmenter.errors import InputError
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.features.registry import BREAK_SIGNALS
from segmenter.features.table import Table
from segmenter.metrics import Reference
from segmenter.training.rules.inputs import FEATURES, RECIPE, VIEW_CHANCES
from segmenter.transcript.nearby import NEAR_SECONDS, distance_to_nearest
from segmenter.transcript.splitting import Splitting

# Weights, relative to the meeting as labelled and read with `split_turns`.
_WHOLE_TURNS_WEIGHT = 0.5
_VIEWS_WEIGHT = 0.7
_EXCERPT_WEIGHT = 0.6
_MONOLOGUE_WEIGHT = 2.5
_ONE_SUBJECT_WEIGHT = 0.85
_NO_SPEAKERS_WEIGHT = 0.4
# Whole turns are a view of their own only if splitting multiplies the breaks by more than this.
_MORE_BREAKS = 1.15
# About this many meetings are rewritten in all, so a small corpus is seen in every view and a large one in a few.
_REWRITES = 600
_SPLIT_CHANCE = 0.6
_SNIPPET_CHANCE = 0.3
# A small corpus counts for more than its size, but no more than this many times.
_HEAVIEST_CORPUS = 2.0
# Soft labels: the labelled break keeps its own share, and the rest decays over so many seconds.
_SOFT_SECONDS = 6.0
_OWN_SHARE = 0.6
# Fewer than these are not worth starting processes for.
_FEW_MEETINGS = 20


@dataclass(frozen=True)
class Example(Identity):
    view: str
    weight: float
    meeting: Meeting
    table: Table
    # For levels 1 and 2, the boundaries of that level or a higher one.
    labels: Mapping[int, Reference]

    @property
    def is_original(self) -> bool:
        return self.view == "original"

    def reachable(self, level: int) -> Ints:
        """The break at each boundary. A boundary deep inside a long turn has none."""
        units, times = self.labels[level].units, self.labels[level].times
        near = np.abs(self.meeting.transcript.start[units] - times) <= NEAR_SECONDS
        return np.unique(units[near & (units > 0)]) - 1

    def hard_labels(self, level: int) -> Bools:
        """Whether each break stands for a boundary."""
        return np.isin(np.arange(len(self.meeting.times)), self.reachable(level))

    def soft_labels(self, level: int) -> Floats:
        """Most of each boundary lies at its break and the rest around it, since labellers differ by seconds."""
        times, target = self.meeting.times, np.zeros(len(self.meeting.times))
        for index in self.reachable(level):
            share = np.exp(-np.abs(times - times[index]) / _SOFT_SECONDS)
            share[share < 0.02] = 0
            target += share / share.sum() * (1 - _OWN_SHARE)
            target[index] += _OWN_SHARE
        return np.minimum(target, 1)

    def hit_labels(self, breaks: Ints, level: int) -> Floats:
        """One for each of these breaks that is the nearest of them to a boundary, and near enough."""
        target = np.zeros(len(breaks))
        if len(breaks):
            distance = np.abs(self.meeting.transcript.start[breaks + 1] - self.labels[level].times[:, None])
            target[distance.argmin(axis=1)[distance.min(axis=1) <= NEAR_SECONDS]] = 1
        return target

    def distance(self, level: int) -> Floats:
        """Each break's seconds from the nearest boundary."""
        return distance_to_nearest(self.meeting.transcript.start[1:], self.labels[level].times)


def _renderings(labelled: Labelled, splitting: Splitting, views: int) -> Iterator[tuple[str, float, Labelled]]:
    """The views to train on: each one's name, its weight, and the meeting as it shows it."""
    random = np.random.default_rng([zlib.crc32(labelled.id.encode()), 1])
    if not labelled.real_times:
        labelled = without(labelled, "start", "end")
    split = replace(labelled, splitting=splitting)
    yield "original", 1.0, split
    if len(split.transcript) > _MORE_BREAKS * len(labelled.transcript):
        yield "whole_turns", _WHOLE_TURNS_WEIGHT, labelled
    drawn = random.choice([*VIEW_CHANCES], views, replace=False, p=[*VIEW_CHANCES.values()]).tolist()
    short = "snippet" if random.random() < _SNIPPET_CHANCE else "excerpt"
    weights = dict.fromkeys(drawn, _VIEWS_WEIGHT / views) | {short: _EXCERPT_WEIGHT}
    if len(labelled.transcript.speaker_names) > 1:
        weights.setdefault("anonymous" if random.random() < 0.5 else "subtitles", _NO_SPEAKERS_WEIGHT)
    for view, weight in weights.items():
        shown = VIEWS[view](labelled)
        splits = shown.splitting or (view != "utterances" and random.random() < _SPLIT_CHANCE)
        yield view, weight, replace(shown, splitting=splitting if splits else None)
    # Where subtopics are not labelled, a monologue would seem to have none.
    if any(topic.level == 2 for topic in labelled.topics):
        monologues, discussions = lone_chapters(labelled)
        yield from (("monologue", _MONOLOGUE_WEIGHT, replace(part, splitting=splitting)) for part in monologues)
        if discussions:
            yield "one_subject", _ONE_SUBJECT_WEIGHT, replace(discussions[len(discussions) // 2], splitting=splitting)


def _examples_of(labelled: Labelled, recipe: Recipe, features: Sequence[str], views: int) -> list[Example]:
    examples = []
    for view, weight, shown in _renderings(labelled, recipe.splitting, views):
        if len(shown.transcript) > 1:
            # Only titles need the words as written and their times, and they are most of the memory.
            nothing = np.zeros(0)
            meeting = Meeting(replace(shown.transcript, words=[], word_start=nothing, word_end=nothing), recipe)
            table = BREAK_SIGNALS.measure(meeting.afresh(), features)
            labels = {level: replace(shown.reference((1, level)), transcript=meeting.transcript) for level in (1, 2)}
            names = (labelled.id, labelled.corpus, labelled.series, view)
            examples.append(Example(*names, weight * labelled.weight, meeting, table, labels))
    return examples


def prepare_examples(
    meetings: Sequence[Labelled],
    recipe: Recipe = RECIPE,
    features: Sequence[str] = FEATURES,
    most_views: int = len(VIEW_CHANCES),
) -> list[Example]:
    """Each meeting as labelled, as other transcribers would have written it, and in part."""
    views = int(np.clip(_REWRITES // len(meetings), 1, most_views))
    jobs = (delayed(_examples_of)(replace(meeting), recipe, features, views) for meeting in meetings)
    return [example for found in Parallel(-1 if len(meetings) > _FEW_MEETINGS else 1)(jobs) for example in found]


def require_labels(examples: Sequence[Example], least: int) -> None:
    if sum(example.is_original and len(example.reachable(1)) > 0 for example in examples) < least:
        amount = "a meeting that has" if least == 1 else f"at least {least} meetings that have"
        raise InputError("bad_corpus", f"Training needs {amount} two or more topics.")


def balanced_weights(examples: Sequence[Example]) -> Floats:
    """Each example's weight, raised if its corpus is smaller than the usual."""
    boundaries: Counter[str] = Counter()
    for example in examples:
        boundaries[example.corpus] += len(example.labels[1].units) * example.is_original
    counts = np.array([*boundaries.values()])
    usual = (counts**2).sum() / counts.sum()
    raised = np.minimum((usual / np.maximum([boundaries[e.corpus] for e in examples], 1)) ** 0.2, _HEAVIEST_CORPUS)
    return raised * [example.weight for example in examples]
