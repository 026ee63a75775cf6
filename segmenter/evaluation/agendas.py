"""How well agendas are followed: each meeting's own headings with two from other meetings, and a wrong agenda."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Ints
from segmenter.datasets.agendas import draw, items_of_units, planned_agenda, topic_titles, wrong_agenda
from segmenter.datasets.labelled import Labelled
from segmenter.errors import InputError
from segmenter.evaluation.markdown import markdown_table
from segmenter.features.meeting import Meeting
from segmenter.methods.base import Method
from segmenter.methods.model_file import Model, shipped_model
from segmenter.methods.outline import outline
from segmenter.schema import Options
from segmenter.training.agenda import fit_agenda, prepare_trials
from segmenter.training.progress import Progress

_HEADER = (
    "Corpus",
    "Meetings",
    "Words filed rightly",
    "Undiscussed found",
    "Pk with",
    "Pk without",
    "Pk of none",
    "Wrong agendas warned of",
    "Pk with a wrong one",
)


class _Followed(NamedTuple):
    right_words: int
    words: int
    undiscussed_found: int
    undiscussed: int
    warned: bool
    # With the agenda, with none, with no boundaries, and with the wrong agenda.
    pks: tuple[float, ...]


def _follow(
    labelled: Labelled, others: Sequence[Labelled], method: Method, weights: Mapping[str, float], seed: int
) -> _Followed:
    shown, random = replace(labelled, splitting=method.recipe.splitting), draw(labelled, seed)
    meeting, agenda = Meeting(shown.transcript, method.recipe), planned_agenda(shown, others, random)
    own, plain, wrong = (
        outline(meeting, method, Options(agenda=items), weights)
        for items in (agenda, None, wrong_agenda(shown, others, random))
    )
    lengths = np.diff(own.levels[0].breaks + 1, prepend=0, append=len(shown.transcript))
    found, right = (
        np.repeat(own.filed.items, lengths),
        items_of_units(shown, agenda),
    )
    undiscussed = np.setdiff1d(np.arange(len(agenda)), right)
    boundaries = (own.levels[0].breaks, plain.levels[0].breaks, np.zeros(0, np.int64), wrong.levels[0].breaks)
    return _Followed(
        int(meeting.sizes @ (found == right)),
        int(meeting.sizes.sum()),
        len(np.setdiff1d(undiscussed, found)),
        len(undiscussed),
        not wrong.filed.is_used,
        tuple(shown.reference().tally(breaks + 1).pk for breaks in boundaries),
    )


def agenda_table(meetings: Sequence[Labelled], model: Model, fold: Ints | None, seed: int, progress: Progress) -> str:
    """With folds, the agenda's weights are learned without each. The model's boundaries are used as they are."""
    weights = {0: model.agenda or shipped_model("rules").agenda or {}}
    parts = [0] * len(meetings) if fold is None else fold.tolist()
    if fold is not None:
        part_of = {(meeting.corpus, meeting.id): part for meeting, part in zip(meetings, parts, strict=True)}
        trials = prepare_trials(meetings, model.method, seed)
        for part in sorted(set(parts)):
            weights[part] = fit_agenda([one for one in trials if part_of[one.corpus, one.id] != part], seed, progress)
    groups: dict[str, list[_Followed]] = defaultdict(list)
    for meeting, part in zip(meetings, parts, strict=True):
        if topic_titles(meeting):
            groups[meeting.corpus].append(_follow(meeting, meetings, model.method, weights[part], seed))
    if not groups:
        raise InputError("bad_corpus", "--agenda needs meetings whose topics have titles.")
    rows = [*groups.items(), ("all", [one for group in groups.values() for one in group])]
    return markdown_table(_HEADER, (_row(*row) for row in rows))


def _row(name: str, group: Sequence[_Followed]) -> tuple[object, ...]:
    right, words, found, undiscussed, warned = np.sum([one[:5] for one in group], axis=0).tolist()
    *pks, wrong = (f"{pk:.1f}" for pk in 100 * np.mean([one.pks for one in group], axis=0))
    return (
        name,
        len(group),
        f"{right / max(words, 1):.0%}",
        f"{found / max(undiscussed, 1):.0%}",
        *pks,
        f"{warned / len(group):.0%}",
        wrong,
    )
