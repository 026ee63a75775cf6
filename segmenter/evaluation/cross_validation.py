"""Out-of-fold measurement: everything that is learned or chosen is learned or chosen without the fold.

The method `rules` is imported only where it is trained, since nothing else needs LightGBM.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

import numpy as np

from segmenter.arrays import Ints
from segmenter.datasets.labelled import Identity, Labelled
from segmenter.errors import InputError
from segmenter.evaluation.markdown import markdown_table
from segmenter.evaluation.outcomes import outcome_of
from segmenter.features.registry import BREAK_SIGNALS
from segmenter.methods.base import Method
from segmenter.methods.model_file import Model
from segmenter.metrics import summarise
from segmenter.schema import Options
from segmenter.training.paper import fitting as paper
from segmenter.training.progress import Progress
from segmenter.training.rules.inputs import FEATURES
from segmenter.training.train import adapt

Example = TypeVar("Example", bound=Identity)
Fitted = TypeVar("Fitted")

# The fold of meetings that are always trained on, and never tested.
_NO_FOLD = -1


def by_corpus(meetings: Sequence[Labelled], left_out: Sequence[Sequence[str]] = ()) -> Ints:
    """A fold for each group of corpora that is named, or else for each corpus."""
    groups = left_out or [[corpus] for corpus in dict.fromkeys(meeting.corpus for meeting in meetings)]
    fold_of = {corpus: fold for fold, group in enumerate(groups) for corpus in group}
    return np.array([fold_of.get(meeting.corpus, _NO_FOLD) for meeting in meetings])


def held_out(
    meetings: Sequence[Labelled],
    examples: Sequence[Example],
    fold: Ints,
    fit: Callable[[list[Example]], Fitted],
    progress: Progress,
) -> Iterator[tuple[Labelled, Fitted]]:
    """Each meeting, with a model that has seen nothing of its fold."""
    if len(np.unique(fold)) < 2:
        raise InputError("bad_corpus", "These meetings make only one fold. Add more, or another corpus.")
    folds = np.unique(fold[fold != _NO_FOLD]).tolist()
    for count, held in enumerate(folds, 1):
        progress(f"Fold {count} of {len(folds)}")
        tested = [meeting for meeting, its_fold in zip(meetings, fold, strict=True) if its_fold == held]
        unseen = {(meeting.corpus, meeting.id) for meeting in tested}
        method = fit([example for example in examples if (example.corpus, example.id) not in unseen])
        yield from ((meeting, method) for meeting in tested)


def retrained(
    meetings: Sequence[Labelled], fold: Ints, method: str, seed: int, progress: Progress, subtopics: bool
) -> Iterator[tuple[Labelled, Method]]:
    """`held_out` for one of the trained methods."""
    progress(f"Measuring {len(meetings)} meetings")
    if method == "paper":
        fit_paper = partial(paper.fit_paper, seed=seed, progress=quietly)
        return held_out(meetings, paper.prepare_examples(meetings), fold, fit_paper, progress)
    from segmenter.training.rules import fitting as rules

    fit_rules = partial(rules.fit_rules, seed=seed, progress=quietly, levels=1 + subtopics)
    return held_out(meetings, rules.prepare_examples(meetings), fold, fit_rules, progress)


def adapted(
    meetings: Sequence[Labelled], fold: Ints, base: Model, seed: int, progress: Progress
) -> Iterator[tuple[Labelled, Method]]:
    """`held_out` for a model that is adapted to the other folds."""
    return held_out(meetings, meetings, fold, lambda rest: adapt(base, rest, seed, quietly).method, progress)


def ablation_table(meetings: Sequence[Labelled], fold: Ints, seed: int, progress: Progress, split_turns: bool) -> str:
    """Pk and F1 for each corpus, with all the features and then without each family in turn."""
    from segmenter.training.rules import fitting as rules

    progress(f"Measuring {len(meetings)} meetings")
    examples, options = rules.prepare_examples(meetings), Options(split_turns=split_turns)
    corpora, rows = sorted({meetings[index].corpus for index in np.flatnonzero(fold != _NO_FOLD).tolist()}), []
    for family in (None, *dict.fromkeys(map(BREAK_SIGNALS.family, FEATURES))):
        progress(f"Without {family or 'nothing'}")
        fit = partial(rules.fit_rules, seed=seed, progress=quietly, without=family, levels=1)
        outcomes = [outcome_of(*pair, options=options) for pair in held_out(meetings, examples, fold, fit, quietly)]
        summaries = (summarise([o.found for o in outcomes if o.corpus == corpus]) for corpus in corpora)
        rows.append([family or "nothing", *(f"{summary.pk:.1f}, {summary.f1:.2f}" for summary in summaries)])
        progress(" | ".join(rows[-1]))
    return markdown_table(["Left out", *corpora], rows)


def quietly(step: str) -> None:
    """Progress within a fold is not shown."""
