"""Out-of-fold measurement: everything that is learned or chosen is learned or chosen without the fold."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from segmenter.arrays import Ints, number
from segmenter.datasets.labelled import Labelled
from segmenter.errors import InputError
from segmenter.evaluation.markdown import markdown_table
from segmenter.evaluation.outcomes import outcome_of
from segmenter.features.registry import BREAK_SIGNALS
from segmenter.methods.base import Method
from segmenter.metrics import summarise
from segmenter.training.examples import Example, Progress
from segmenter.training.paper import fitting as paper
from segmenter.training.rules.inputs import FEATURES

Fit = Callable[[list[Example]], Method]


def by_corpus(meetings: Sequence[Labelled]) -> Ints:
    return number(meeting.corpus for meeting in meetings)[0]


def held_out(
    meetings: Sequence[Labelled], examples: Sequence[Example], fold: Ints, fit: Fit, progress: Progress
) -> Iterator[tuple[Labelled, Method]]:
    """Each meeting, with a model that has seen nothing of its fold."""
    folds = np.unique(fold).tolist()
    if len(folds) < 2:
        raise InputError("bad_corpus", "These meetings make only one fold. Add more, or another corpus.")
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
        fit: Fit = partial(paper.fit_paper, seed=seed, progress=quietly)
        return held_out(meetings, paper.prepare_examples(meetings), fold, fit, progress)
    from segmenter.training.rules import fitting as rules

    fit = partial(rules.fit_rules, seed=seed, progress=quietly, levels=1 + subtopics)
    return held_out(meetings, rules.prepare_examples(meetings), fold, fit, progress)


def ablation_table(meetings: Sequence[Labelled], fold: Ints, seed: int, progress: Progress) -> str:
    """Pk and F1 for each corpus, with all the features and then without each family in turn."""
    from segmenter.training.rules import fitting as rules

    progress(f"Measuring {len(meetings)} meetings")
    examples = rules.prepare_examples(meetings)
    corpora, rows = sorted({meeting.corpus for meeting in meetings}), []
    for family in (None, *dict.fromkeys(map(BREAK_SIGNALS.family, FEATURES))):
        progress(f"Without {family or 'nothing'}")
        fit = partial(rules.fit_rules, seed=seed, progress=quietly, without=family, levels=1)
        pairs = held_out(meetings, examples, fold, fit, quietly)
        outcomes = [outcome_of(*pair) for pair in pairs]
        summaries = (summarise([o.found for o in outcomes if o.corpus == corpus]) for corpus in corpora)
        rows.append([family or "nothing", *(f"{summary.pk:.1f}, {summary.f1:.2f}" for summary in summaries)])
        progress(" | ".join(rows[-1]))
    return markdown_table(["Left out", *corpora], rows)


def quietly(step: str) -> None:
    """Progress within a fold is not shown."""
