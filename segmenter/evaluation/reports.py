"""The tables of `segmenter evaluate`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from segmenter.datasets.labelled import Labelled
from segmenter.datasets.views import VIEWS
from segmenter.evaluation.markdown import accuracy_cells, markdown_table, table_of
from segmenter.evaluation.outcomes import Outcome, outcome_of
from segmenter.methods.base import Method
from segmenter.schema import Options

_HEADER = ("Corpus", "View", "Meetings", "Pk", "WindowDiff", "F1", "F1@5", "Count ratio", "Under 1 min", "Pk of none")
_BINS = {"probability": (0, 0.01, 0.03, 0.1, 0.2, 0.4, 0.6, 1), "confidence": (0, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1)}


def accuracy_table(outcomes: Iterable[Outcome], pools: Mapping[str, Collection[str]]) -> str:
    """In each view, a row for each pool of corpora, each corpus, and each type of meeting in a corpus."""
    groups: dict[tuple[int, bool, str], list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        own = [outcome.corpus, f"{outcome.corpus}: {outcome.type}"] if outcome.type else [outcome.corpus]
        for name in (*own, *(pool for pool, corpora in pools.items() if outcome.corpus in corpora)):
            groups[list(VIEWS).index(outcome.view), name not in pools, name].append(outcome)
    return table_of([_accuracy_row(name, group) for (*_, name), group in sorted(groups.items())], _HEADER)


def _accuracy_row(name: str, group: Sequence[Outcome]) -> dict[str, object]:
    cells = accuracy_cells([outcome.found for outcome in group], [outcome.baseline for outcome in group])
    is_short = np.concatenate([outcome.seconds for outcome in group]) < 60
    return cells | {"Corpus": name, "View": group[0].view, "Under 1 min": f"{is_short.mean():.0%}"}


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


@dataclass(frozen=True)
class Report:
    """What to measure and show."""

    views: Sequence[str] = ("original",)
    split_turns: bool = False
    subtopics: bool = False
    reliability: bool = False
    pools: Mapping[str, Collection[str]] = field(default_factory=dict)

    def of(self, pairs: Iterable[tuple[Labelled, Method]]) -> str:
        topics: list[Outcome] = []
        both_levels: list[Outcome] = []
        for labelled, method in pairs:
            options = Options(split_turns=self.split_turns)
            topics += [outcome_of(labelled, method, view, options) for view in self._views_of(labelled)]
            if self.subtopics and any(topic.level == 2 for topic in labelled.topics):
                options = Options(split_turns=self.split_turns, subtopics=True)
                both_levels.append(outcome_of(labelled, method, self.views[0], options))
        tables = [accuracy_table(topics, self.pools)]
        if self.subtopics:
            tables.append("Levels 1 and 2 together, where subtopics are labelled:")
            tables.append(accuracy_table(both_levels, self.pools))
        if self.reliability and topics:
            tables.append(reliability_table(topics))
        return "\n\n".join(tables)

    def _views_of(self, labelled: Labelled) -> list[str]:
        """Among other views, ICSI's protocol is shown for ICSI alone."""
        is_idle = len(self.views) > 1 and labelled.corpus != "icsi"
        return [view for view in self.views if not (view == "paper_protocol" and is_idle)]
