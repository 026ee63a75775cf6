"""Learning to follow agendas: a conditional random field over paths, then two logistic regressions on its output."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from segmenter.arrays import Ints, heaviest_label
from segmenter.datasets import agendas
from segmenter.datasets.labelled import Labelled
from segmenter.decoding.agenda import OFF, expected_usage, usage_of
from segmenter.errors import InputError
from segmenter.features.meeting import Meeting
from segmenter.methods.agenda.evidence import Evidence
from segmenter.methods.agenda.following import IF_SPOKEN, item_inputs, read
from segmenter.methods.agenda.unspoken import gather_evidence
from segmenter.methods.base import Method
from segmenter.training.logistic import fit_logistic
from segmenter.training.progress import Progress

_EPOCHS = 6
_STEP = 0.3
# Each kind of agenda that is drawn for a meeting, and how much it counts: if made of headings, and if typed.
_AGENDAS = (
    (agendas.planned_agenda, 1.0, 3.0),
    (agendas.untidy_agenda, 0.8, 1.2),
    (agendas.announced_agenda, 0.0, 1.5),
    (agendas.wordless_agenda, 0.0, 0.5),
    (agendas.names_agenda, 4.0, 4.0),
    (agendas.wrong_agenda, 0.5, 0.3),
)
_SKIPPED_ITEM_WEIGHT = 0.4


class Trial(NamedTuple):
    """A meeting with one agenda, and the right path through it."""

    labelled: Labelled
    evidence: Evidence
    path: Ints
    weight: float


def prepare_trials(meetings: Sequence[Labelled], method: Method, seed: int) -> list[Trial]:
    usable = [one for one in meetings if len(agendas.own_agenda(one)) > 1 and len(one.turns) > 1]
    return [trial for labelled in usable for trial in _trials(labelled, usable, method, seed)]


def _trials(labelled: Labelled, others: Sequence[Labelled], method: Method, seed: int) -> Iterator[Trial]:
    shown, random = replace(labelled, splitting=method.recipe.splitting), agendas.draw(labelled, seed + 1)
    drawn = [(make(shown, others, random), typed if shown.agenda else made) for make, made, typed in _AGENDAS]
    cases = [(agenda, agendas.items_of_units(shown, agenda), weight) for agenda, weight in drawn if agenda and weight]
    planned, item, weight = cases[0]
    shortened, item = agendas.without_an_item(shown.transcript, item, random)
    for transcript, group in ((shown.transcript, cases), (shortened, [(planned, item, weight * _SKIPPED_ITEM_WEIGHT)])):
        if len(transcript) > 1:
            meeting = Meeting(transcript, method.recipe)
            scores = method.score(meeting).rounded()
            for agenda, item, weight in group:
                evidence = gather_evidence(meeting, scores, [one.text for one in agenda])
                path = heaviest_label(item, meeting.sizes, evidence.first)
                yield Trial(labelled, evidence, path, weight * labelled.weight)


def fit_agenda(trials: Sequence[Trial], seed: int, progress: Progress) -> dict[str, float]:
    is_own = [bool((trial.path != OFF).any()) for trial in trials]
    if not any(is_own):
        raise InputError("bad_corpus", "Learning to follow agendas needs meetings with two or more titled topics.")
    progress(f"Learning from {len(trials)} agendas")
    weights = _path_weights([trial for trial, own in zip(trials, is_own, strict=True) if own], seed)
    readings = [read(trial.evidence, weights) for trial in trials]
    fits = [reading.fit_inputs for reading in readings]
    weights |= _regression(fits, is_own, [trial.weight for trial in trials])
    items, discussed, counts = [], [], []
    for (_, evidence, path, weight), reading, own in zip(trials, readings, is_own, strict=True):
        items.append(item_inputs(evidence, reading, weights))
        discussed += [item in path for item in range(len(evidence.wordings))]
        # Callers send another meeting's agenda far less often than training draws one.
        counts += [weight if own else weight / 10] * len(evidence.wordings)
    return weights | _regression(items, discussed, counts)


def _path_weights(trials: Sequence[Trial], seed: int) -> dict[str, float]:
    """Averaged AdaGrad, since the features' sizes differ a hundredfold."""
    right = [trial.evidence.totals(usage_of(trial.path, len(trial.evidence.wordings))) for trial in trials]
    names, random = [*right[0]], np.random.default_rng(seed)
    weights, squares, history = np.zeros((2, len(names))), np.full((2, len(names)), 0.01), []
    for index in np.concatenate([random.permutation(len(trials)) for _ in range(_EPOCHS)]).tolist():
        trial = trials[index]
        blend = np.array([1, trial.evidence.spoken])
        route = trial.evidence.route(dict(zip(names, (blend @ weights).tolist(), strict=True)))
        expected = trial.evidence.totals(expected_usage(route))
        surplus = [right[index][name] - expected[name] for name in names]
        slope = trial.weight * np.outer(blend, surplus) - weights / len(trials)
        squares += slope**2
        weights = weights + _STEP * slope / np.sqrt(squares)
        history.append(weights)
    learned = np.mean(history[len(history) // 2 :], axis=0).round(4).ravel().tolist()
    return dict(zip([*names, *(name + IF_SPOKEN for name in names)], learned, strict=True))


def _regression(parts: Sequence[Mapping[str, ArrayLike]], truth: list[bool], counts: list[float]) -> dict[str, float]:
    """Each part holds the inputs, by name, of one case or several."""
    rows = csr_array(np.vstack([np.column_stack([*part.values()]) for part in parts]))
    slopes = fit_logistic(rows, 1.0 * np.c_[truth], np.zeros(1), penalty=0.1, steps=1000, counts=np.c_[counts])
    return dict(zip(parts[0], slopes[:, 0].round(3).tolist(), strict=True))
