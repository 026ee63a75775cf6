"""How well agendas are followed: each meeting's own, as typed or made of its headings, and another meeting's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from segmenter.arrays import Ints, grouped
from segmenter.datasets.agendas import draw, items_of_units, own_agenda, planned_agenda, wrong_agenda
from segmenter.datasets.labelled import Labelled
from segmenter.decoding.agenda import OFF
from segmenter.errors import InputError
from segmenter.evaluation.markdown import markdown_table
from segmenter.features.meeting import Meeting
from segmenter.methods.base import Method
from segmenter.methods.model_file import Model, shipped_model
from segmenter.methods.outline import outline
from segmenter.schema import Options
from segmenter.training.agenda import fit_agenda, prepare_trials
from segmenter.training.progress import Progress

# For each column, a numerator and a denominator. Each is summed over meetings.
Ratios = dict[str, tuple[float, float]]


def _measure(
    labelled: Labelled, others: Sequence[Labelled], method: Method, weights: Mapping[str, float], seed: int
) -> Ratios:
    shown, random = replace(labelled, splitting=method.recipe.splitting), draw(labelled, seed)
    meeting, agenda = Meeting(shown.transcript, method.recipe), planned_agenda(shown, others, random)
    own, plain, wrong = (
        outline(meeting, method, Options(agenda=[item.text for item in items]), weights)
        for items in (agenda, [], wrong_agenda(shown, others, random))
    )
    lengths = np.diff(own.levels[0].breaks + 1, prepend=0, append=len(shown.transcript))
    found, right = np.repeat(own.filed.items, lengths), items_of_units(shown, agenda)
    is_discussed, is_denied = np.isin(np.arange(len(agenda)), right), own.filed.seconds == 0
    reference, is_right = shown.reference(), found == right
    tallies = {name: reference.tally(plan.levels[0].breaks + 1) for name, plan in (("with", own), ("without", plain))}
    return {
        "Talk on items filed rightly": (meeting.sizes @ (is_right & (right != OFF)), meeting.sizes @ (right != OFF)),
        "All talk filed rightly": (meeting.sizes @ is_right, meeting.sizes.sum()),
        "Discussed items denied": (is_denied[is_discussed].sum(), is_discussed.sum()),
        "Undiscussed items found": (is_denied[~is_discussed].sum(), (~is_discussed).sum()),
        "Brier score of confidence": (((own.filed.confidence - is_discussed) ** 2).sum(), len(agenda)),
        **{f"F1 {name}": (2 * tally.hits, tally.found + tally.labelled) for name, tally in tallies.items()},
        **{f"Pk {name}": (tally.pk, 1) for name, tally in tallies.items()},
        "Pk of none": (reference.tally(np.zeros(0, np.int64)).pk, 1),
        "Wrong agendas refused": (not wrong.filed.is_used, 1),
        "Or warned of": (not wrong.filed.is_used or wrong.filed.is_by_order, 1),
    }


def agenda_table(meetings: Sequence[Labelled], model: Model, fold: Ints | None, seed: int, progress: Progress) -> str:
    """With folds, the agenda's weights are learned without each. The model's boundaries are used as they are."""
    weights = {0: model.agenda or shipped_model("rules").agenda or {}}
    parts = [0] * len(meetings) if fold is None else fold.tolist()
    if fold is not None:
        part_of = dict(zip(map(id, meetings), parts, strict=True))
        trials = prepare_trials(meetings, model.method, seed)
        for part in sorted(set(parts)):
            weights[part] = fit_agenda([one for one in trials if part_of[id(one.labelled)] != part], seed, progress)
    groups = grouped(
        (one.corpus + ", as typed" * bool(one.agenda), _measure(one, meetings, model.method, weights[part], seed))
        for one, part in zip(meetings, parts, strict=True)
        if own_agenda(one)
    )
    if not groups:
        raise InputError("bad_corpus", "--agenda needs meetings that have an agenda, or titled topics.")
    groups["all"] = [one for group in groups.values() for one in group]
    header = ("Corpus", "Meetings", *(f"{column}, %" for column in groups["all"][0]))
    return markdown_table(header, (_row(*row) for row in groups.items()))


def _row(name: str, group: Sequence[Ratios]) -> tuple[object, ...]:
    sums = np.sum([[*ratios.values()] for ratios in group], axis=0)
    return (name, len(group), *(f"{100 * part / whole:.1f}" if whole else "" for part, whole in sums))
