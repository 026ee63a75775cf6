"""Titles and kinds against a labeller's, for the chapters that the labeller marked."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Ints, grouped
from segmenter.chapters.kinds import KINDS
from segmenter.chapters.titler import Titler, load_titler
from segmenter.datasets.labelled import Labelled, Topic
from segmenter.errors import InputError
from segmenter.evaluation.cross_validation import held_out
from segmenter.evaluation.markdown import markdown_table
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.methods.model_file import load_model, shipped_model
from segmenter.metrics import resamples
from segmenter.schema import Kind
from segmenter.text.lexicon import Lexicon
from segmenter.text.tokens import split_word
from segmenter.training.progress import Progress
from segmenter.training.titles.examples import labelled_chapters, with_split_turns
from segmenter.training.titles.fitting import fit_titler

_stem = cache(Lexicon().stem)


class Titled(NamedTuple):
    """A labelled chapter, and what a titler made of it."""

    meeting: Labelled
    place: int
    label: Topic
    kind: Kind
    title: str | None


def title_f1(ours: str | None, theirs: str) -> float:
    """The overlap of the stems of their content words.

    >>> title_f1("Battery cost and suppliers", "The costs of the battery")
    0.8
    """
    one, other = ({*map(_stem, split_word(text))} - {None} for text in (ours or "", theirs))
    return 2 * len(one & other) / max(len(one) + len(other), 1)


def title_chapters(meetings: Iterable[Labelled], titler: Titler) -> Iterator[Titled]:
    for meeting in map(with_split_turns, meetings):
        edges, labels = labelled_chapters(meeting, 1)
        read = Meeting(meeting.transcript, Recipe())
        kinds = titler.kinds(read, edges)
        for place, heading in enumerate(titler.headings(read, edges, kinds)):
            if label := labels[place]:
                yield Titled(meeting, place, label, kinds[place], heading.title)


def out_of_fold(meetings: Sequence[Labelled], fold: Ints, seed: int, progress: Progress) -> Iterator[Titled]:
    """Meetings of fold -1 are only trained on."""
    for meeting, titler in held_out(meetings, meetings, fold, lambda rest: fit_titler(rest, seed, progress), progress):
        # The shipped titler cannot stand in, since it may have met these meetings.
        if not titler:
            raise InputError("bad_corpus", "There are too few titles to train on without each fold. Leave out --folds.")
        yield from title_chapters([meeting], titler)


def with_model(meetings: Sequence[Labelled], path: Path | None, warn: Progress) -> Iterator[Titled]:
    """By the titler of this file, or else the shipped one."""
    own = load_model(path) if path else None
    model = own if own and own.titler else shipped_model("rules")
    if seen := sum(model.was_trained_on(meeting.transcript.words) for meeting in meetings):
        warn(f"warning: the titler was trained on {seen} of these meetings, so the figures flatter it. Use --folds.")
    return title_chapters(meetings, load_titler(model.titler or {}))


def title_table(chapters: Iterable[Titled], pools: Mapping[str, Sequence[str]]) -> str:
    groups = dict(sorted(grouped((chapter.meeting.corpus, chapter) for chapter in chapters).items()))
    # A pool may name a corpus that was only trained on.
    groups |= {name: [c for corpus in corpora for c in groups.get(corpus, [])] for name, corpora in pools.items()}
    rows = []
    for name, group in groups.items():
        titled = [chapter for chapter in group if chapter.label.title]
        topics = [chapter for chapter in titled if chapter.label.kind in (None, "topic")]
        known = [chapter for chapter in group if chapter.label.kind in KINDS]
        kinds = (_kind_f1(known, [c.kind != "topic" for c in known]), _kind_f1(known, [c.place == 0 for c in known]))
        rows.append((name, len(titled), _mean_f1(titled), _mean_f1(topics), *kinds))
    return markdown_table(("Corpus", "Titles", "Title F1", "Topics only", "Kind F1", "First is an opening"), rows)


def _mean_f1(chapters: Sequence[Titled]) -> str:
    """With its 95% interval, from resampling the meetings."""
    if not chapters:
        return "-"
    meeting = np.unique([f"{c.meeting.corpus}/{c.meeting.id}" for c in chapters], return_inverse=True)[1]
    total = np.bincount(meeting, [title_f1(chapter.title, chapter.label.title or "") for chapter in chapters])
    drawn = resamples(len(total))
    low, high = np.quantile(total[drawn].sum(axis=1) / np.bincount(meeting)[drawn].sum(axis=1), (0.025, 0.975))
    return f"{total.sum() / len(chapters):.3f} ({low:.2f}–{high:.2f})"


def _kind_f1(chapters: Sequence[Titled], found: Sequence[bool]) -> str:
    """For telling the other kinds from topics."""
    wanted = [chapter.label.kind != "topic" for chapter in chapters]
    hits = sum(one and other for one, other in zip(wanted, found, strict=True))
    return f"{2 * hits / (sum(wanted) + sum(found)):.2f}" if any(wanted) else "-"
