"""Running a method on labelled meetings, and the tables that report it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from segmenter.arrays import Floats, Ints
from segmenter.datasets.corpora import Labelled
from segmenter.datasets.views import VIEWS
from segmenter.decoding.boundaries import find_boundaries
from segmenter.decoding.selection import NEAR_SECONDS, distance_to_nearest
from segmenter.features.meeting import Meeting
from segmenter.methods.base import Method
from segmenter.metrics import Score, score, summarise
from segmenter.schema import Options

_BINS = {"probability": (0, 0.01, 0.03, 0.1, 0.2, 0.4, 0.6, 1), "confidence": (0, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1)}


@dataclass(frozen=True)
class Outcome:
    """One meeting in one view. Each forecast has a row of predictions and a row of what came true."""

    corpus: str
    view: str
    found: Score
    baseline: Score
    forecasts: dict[str, Floats]


def score_units(labelled: Labelled, units: Ints, levels: Sequence[int] = (1,)) -> Score:
    return score(*labelled.boundaries(levels), units, labelled.transcript.start, labelled.transcript.timed)


def measure_meeting(
    labelled: Labelled, method: Method, views: Sequence[str], subtopics: bool = False
) -> Iterator[Outcome]:
    """With `subtopics`, both levels are scored together."""
    levels = (1, 2) if subtopics else (1,)
    for view in views:
        shown = VIEWS[view](labelled)
        if view == "paper_protocol" and shown is labelled and len(views) > 1 and labelled.corpus != "icsi":
            continue
        found = find_boundaries(Meeting(shown.transcript, method.recipe), method, Options(subtopics=subtopics))
        units, times = shown.boundaries()
        starts, scores = shown.transcript.start[1:], found[0].scores
        near = distance_to_nearest(starts, times) <= NEAR_SECONDS
        forecasts = {
            "probability": np.array([scores.probability, np.isin(np.arange(len(starts)) + 1, units)]),
            "confidence": np.array([scores.confidence, near]),
        }
        forecasts["confidence of boundaries"] = forecasts["confidence"][:, found[0].breaks]
        chosen = np.concatenate([level.breaks for level in found]) + 1
        yield Outcome(
            shown.corpus, view, score_units(shown, chosen, levels), score_units(shown, chosen[:0], levels), forecasts
        )


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def accuracy_table(outcomes: Iterable[Outcome]) -> str:
    groups: dict[tuple[int, str], list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        groups[list(VIEWS).index(outcome.view), outcome.corpus].append(outcome)
    rows = []
    for _, group in sorted(groups.items()):
        found, nothing = summarise([o.found for o in group]), summarise([o.baseline for o in group])
        figures = (f"{found.pk:.1f}", f"{found.window_diff:.1f}", f"{found.f1:.3f}", f"{found.count_ratio:.2f}")
        rows.append(
            (group[0].corpus, group[0].view, len(group), *figures, f"{nothing.pk:.1f} / {nothing.window_diff:.1f}")
        )
    header = ("Corpus", "View", "Meetings", "Pk", "WindowDiff", "F1", "Count ratio", "No boundaries: Pk / WindowDiff")
    return markdown_table(header, rows)


def reliability_table(outcomes: Sequence[Outcome]) -> str:
    """For the first view alone, so that no meeting counts twice."""
    rows = []
    for name in outcomes[0].forecasts:
        predicted, happened = np.hstack([o.forecasts[name] for o in outcomes if o.view == outcomes[0].view])
        edges = _BINS[name.split()[0]]
        bins = np.digitize(predicted, edges[1:-1])
        for index in np.unique(bins).tolist():
            inside = bins == index
            means = (f"{values[inside].mean():.3f}" for values in (predicted, happened))
            rows.append((name, f"{edges[index]} to {edges[index + 1]}", inside.sum(), *means))
    return markdown_table(("Score", "Range", "Breaks", "Predicted", "Observed"), rows)


def report(pairs: Iterable[tuple[Labelled, Method]], views: Sequence[str], subtopics: bool, reliability: bool) -> str:
    topics: list[Outcome] = []
    both_levels: list[Outcome] = []
    for labelled, method in pairs:
        topics += measure_meeting(labelled, method, views)
        if subtopics and any(topic.level == 2 for topic in labelled.topics):
            both_levels += measure_meeting(labelled, method, views[:1], subtopics=True)
    tables = [accuracy_table(topics)]
    if subtopics:
        tables.append(f"Levels 1 and 2 together, where subtopics are labelled:\n\n{accuracy_table(both_levels)}")
    if reliability and topics:
        tables.append(reliability_table(topics))
    return "\n\n".join(tables)
