"""From the chances of all paths through an agenda to one filing of the talk, and how far to trust it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Floats, Ints, expit, logit
from segmenter.decoding.agenda import OFF, Usage, expected_usage
from segmenter.decoding.selection import clear_of, pick
from segmenter.methods.agenda.evidence import FROM_WORDS, Evidence
from segmenter.transcript.nearby import NEAR_SECONDS, mass

# Each feature of a path has a weight, and a second with this suffix, which is multiplied by `Evidence.spoken`.
IF_SPOKEN = "_if_spoken"
_SHORTEST_SECONDS = 20.0
# The item may change where the chance of that is this high: for an agenda that nobody says aloud, and a spoken one.
_LEAST_CHANGE = (0.2, 0.4)
# Talk is on no item if that is this many times likelier than any item, since denying an item is the worse mistake.
_OFF_ODDS = 2.0
# The weights of two logistic regressions: whether the agenda is this meeting's, and whether each item was discussed.
REGRESSION_NAMES = (
    *("fit", "fit_words", "fit_words_per_item", "fit_said", "fit_wordy", "fit_length", "fit_count"),
    *("discussed", "discussed_on_paths", "discussed_found", "discussed_terse", "discussed_fit"),
)


class Reading(NamedTuple):
    usage: Usage
    # For each block, its item or OFF.
    path: Ints
    # The inputs of the regression for whether the agenda is this meeting's.
    fit_inputs: dict[str, float]


def follow(evidence: Evidence, weights: Mapping[str, float]) -> tuple[Ints, Floats]:
    """Each block's item, and each item's chance of having been discussed."""
    reading = read(evidence, weights)
    fit = float(_chance(reading.fit_inputs, weights))
    path = reading.path if fit >= 0.5 else np.full(len(reading.path), OFF)
    return path, _chance(item_inputs(evidence, reading, weights), weights)


def read(evidence: Evidence, weights: Mapping[str, float]) -> Reading:
    spoken = evidence.spoken
    weights = {name: weight + spoken * weights.get(name + IF_SPOKEN, 0) for name, weight in weights.items()}
    usage = expected_usage(evidence.route(weights))
    path, totals, chapters = _choose_path(evidence, usage), evidence.totals(usage), evidence.enter["boundary"].sum()
    # An unfinished meeting is judged only on the items up to the next one.
    due = max(sum(map(bool, evidence.wordings[: path.max() + 2 if evidence.unfinished else None])), 1)
    from_words = sum(weights[name] * totals[name] for name in FROM_WORDS)
    inputs = {
        "fit": 1.0,
        "fit_words": np.arcsinh(from_words),
        "fit_words_per_item": np.arcsinh(from_words / due),
        "fit_said": evidence.enter["said_at_all"][0, :due].mean(),
        "fit_wordy": np.log(np.mean([len(wording.split()) for wording in evidence.wordings]) + 0.1),
        # In a long meeting, any words are said somewhere.
        "fit_length": np.log(np.clip(evidence.sizes.sum(), 4000, 16_000) / 4000),
        "fit_count": abs(np.log(due / chapters)) * evidence.enter["terse_item"].mean(),
    }
    return Reading(usage, path, inputs)


def item_inputs(evidence: Evidence, reading: Reading, weights: Mapping[str, float]) -> dict[str, Floats]:
    """The inputs of the regression for whether each item was discussed."""
    ones, fit = np.ones(len(evidence.wordings)), _chance(reading.fit_inputs, weights)
    return {
        "discussed": ones,
        "discussed_on_paths": logit(reading.usage.enter.sum(axis=0).clip(0.01, 0.99)),
        "discussed_found": 1.0 * np.isin(np.arange(len(ones)), reading.path) * (fit >= 0.5),
        "discussed_terse": ones * evidence.enter["terse_item"].mean(),
        "discussed_fit": ones * np.log(fit + 0.01),
    }


def _chance(inputs: Mapping[str, float | Floats], weights: Mapping[str, float]) -> Floats:
    return expit(np.array([weights[name] for name in inputs]) @ np.array([*inputs.values()]))


def _choose_path(evidence: Evidence, usage: Usage) -> Ints:
    """Cut where the item is likely to change, and at our own boundaries. Each piece takes its likeliest item."""
    times, changing = evidence.times, usage.enter.sum(axis=1) + usage.leave
    changing[0] = 0
    is_likely = mass(times, changing, NEAR_SECONDS) >= np.interp(evidence.spoken, (0, 1), _LEAST_CHANGE)
    cuts = pick(times, changing, is_likely, (0.0, evidence.duration), _SHORTEST_SECONDS)
    own = np.flatnonzero(evidence.enter["boundary"][:, 0] * clear_of(times, cuts, NEAR_SECONDS))
    starts = np.unique([0, *cuts, *own])
    chances = np.column_stack(((1 - usage.stay.sum(axis=1)) / _OFF_ODDS, usage.stay))
    best = np.add.reduceat(chances * (evidence.sizes[:, None] + 1), starts).argmax(axis=1) - 1
    return np.repeat(best, np.diff(starts, append=len(times)))
