"""Learning the weights with which an agenda is followed: a structured support vector machine over paths."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from segmenter.arrays import Floats, Ints, heaviest_label, run_starts
from segmenter.datasets.agendas import draw, items_of_units, planned_agenda, topic_titles, untidy_agenda, wrong_agenda
from segmenter.datasets.labelled import Labelled
from segmenter.decoding.agenda import OFF, best_path, usage_of
from segmenter.errors import InputError
from segmenter.features.meeting import Meeting
from segmenter.methods.agenda.evidence import Evidence, spoken_evidence
from segmenter.methods.agenda.format_2 import signs_of_fit
from segmenter.methods.base import Method
from segmenter.training.progress import Progress

_EPOCHS = 6
_STEP = 0.6
# What a path loses, in the margin, for filing the whole meeting wrongly, and for each change of item that is wrong.
_WORDS_LOSS = 2.5
_CHANGE_LOSS = 0.45
# Each kind of agenda that is drawn for a meeting, and how much it counts.
_AGENDAS = ((planned_agenda, 1.0), (untidy_agenda, 0.5), (wrong_agenda, 0.15))


class Trial(NamedTuple):
    """A meeting with one agenda, and the right path through it."""

    id: str
    corpus: str
    series: str
    evidence: Evidence
    path: Ints
    weight: float


def prepare_trials(meetings: Sequence[Labelled], method: Method, seed: int) -> list[Trial]:
    trials = []
    for labelled in meetings:
        shown, random = replace(labelled, splitting=method.recipe.splitting), draw(labelled, seed + 1)
        if len(topic_titles(shown)) > 1 and len(shown.transcript) > 1:
            meeting = Meeting(shown.transcript, method.recipe)
            scores = method.score(meeting).rounded()
            for make, weight in _AGENDAS:
                if agenda := make(shown, meetings, random):
                    evidence = spoken_evidence(meeting, scores, agenda)
                    path = heaviest_label(items_of_units(shown, agenda), meeting.sizes, evidence.first)
                    trials.append(Trial(shown.id, shown.corpus, shown.series, evidence, path, weight))
    return trials


def fit_agenda(trials: Sequence[Trial], seed: int, progress: Progress) -> dict[str, float]:
    if not trials:
        raise InputError("bad_corpus", "Learning to follow agendas needs meetings with two or more titled topics.")
    progress(f"Learning from {len(trials)} agendas")
    right = [trial.evidence.totals(usage_of(trial.path, len(trial.evidence.wordings))) for trial in trials]
    names, random = [*right[0]], np.random.default_rng(seed)
    weights, squares, history = np.zeros(len(names)), np.full(len(names), 1e-6), []
    for index in np.concatenate([random.permutation(len(trials)) for _ in range(_EPOCHS)]).tolist():
        trial = trials[index]
        path = _worst_rival(trial, dict(zip(names, weights.tolist(), strict=True)))
        rival = trial.evidence.totals(usage_of(path, len(trial.evidence.wordings)))
        slope = trial.weight * np.array([right[index][name] - rival[name] for name in names])
        # AdaGrad, since the features' sizes differ a hundredfold.
        squares += slope**2
        weights = weights + _STEP * slope / np.sqrt(squares)
        history.append(weights)
    learned = dict(zip(names, np.mean(history[len(history) // 2 :], axis=0).round(4).tolist(), strict=True))
    return learned | _fit_weights(trials, learned)


def _fit_weights(trials: Sequence[Trial], weights: Mapping[str, float]) -> dict[str, float]:
    """A logistic regression for whether an agenda is the meeting's own. A wrong one counts double, to even them out."""
    signs = [signs_of_fit(one.evidence, weights, best_path(one.evidence.route(weights)), False) for one in trials]
    table, is_own = np.array([[*row.values()] for row in signs]), np.array([(one.path != OFF).any() for one in trials])

    def loss(slopes: Floats) -> float:
        losses = np.logaddexp(0, np.where(is_own, -1, 1) * (table @ slopes))
        return float(np.where(is_own, 1, 2) @ losses + slopes @ slopes / 20)

    return dict(zip(signs[0], minimize(loss, np.zeros(table.shape[1])).x.round(3).tolist(), strict=True))


def _worst_rival(trial: Trial, weights: Mapping[str, float]) -> Ints:
    """The path that is best once its mistakes are counted in its favour."""
    evidence, path = trial.evidence, trial.path
    route, is_wrong = evidence.route(weights), path[:, None] != np.arange(len(evidence.wordings))
    loss = _WORDS_LOSS * evidence.sizes[:, None] / max(evidence.sizes.sum(), 1)
    stay = route.stay + loss * (is_wrong * 1.0 - (path != OFF)[:, None])
    enter = route.enter + _CHANGE_LOSS * np.where(is_wrong, 1, -1 * run_starts(path)[:, None])
    return best_path(route._replace(stay=stay, enter=enter))
