"""Following an agenda: the evidence for each item at each place, weighed by learned weights."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from segmenter.arrays import Bools, Floats, Ints, run_starts
from segmenter.decoding.agenda import OFF, STEPS, Route, best_path, count_steps
from segmenter.decoding.scores import Scores
from segmenter.decoding.selection import pick
from segmenter.features.meeting import Meeting
from segmenter.features.mentions import find_mentions
from segmenter.features.owners import words_by_owners
from segmenter.text.agenda_items import is_opening, item_wordings

# The path may change item at the likeliest break of each stretch of this many seconds, in at most so many places.
_BLOCK_SECONDS = 12.0
_MOST_BLOCKS = 3000
# The windows around a block's start, in tokens, in which an item may be announced.
_ANNOUNCED = {
    "just_before": (-25, 0),
    "at_once": (0, 15),
    "soon": (0, 45),
    "later": (0, 150),
    "long_before": (-200, -25),
}
_WEIGHT_NAMES = (
    *STEPS,
    *(f"{kind}_{window}" for window in _ANNOUNCED for kind in ("share", "weight")),
    *"""
    words_on_items words_on_unsaid_items words_on_much_said_items words_on_distinct_items words_behind_time
    words_ahead_of_time words_on_long_agendas words_on_owned_items words_by_owners mentions first_mentions
    share_of_mentions log_probability confidence peak at_start opening_at_start long_agenda said_at_all named_in_full
    named_at_a_boundary named_in_opening_words leaving_log_probability leaving_confidence leaving_peak
    words_before_items opening_words fit fit_gain fit_gain_per_item fit_mentions fit_named fit_length
    """.split(),
)


def read_weights(plain: Mapping[str, float]) -> dict[str, float]:
    """A model file's agenda weights. Raises `LookupError` if one is missing, `ValueError` if one is not a number."""
    weights = {name: plain[name] for name in _WEIGHT_NAMES}
    if not all(isinstance(weight, int | float) and math.isfinite(weight) for weight in weights.values()):
        raise ValueError("an agenda weight is not a finite number")
    return weights


@dataclass(frozen=True)
class Evidence:
    """Features by name. Each is a matrix of blocks by items, or a column that is the same for every item."""

    # The unit with which each block begins, and its tokens.
    first: Ints
    sizes: Ints
    items: int
    stay: Mapping[str, Floats]
    enter: Mapping[str, Floats]
    leave: Mapping[str, Floats]
    wait: Mapping[str, Floats]

    def route(self, weights: Mapping[str, float]) -> Route:
        def total(features: Mapping[str, Floats], columns: int) -> Floats:
            return sum(
                (weights[name] * values for name, values in features.items()), np.zeros((len(self.first), columns))
            )

        steps = {step: weights[step] for step in STEPS}
        return Route(
            total(self.stay, self.items),
            total(self.enter, self.items),
            total(self.leave, 1)[:, 0],
            total(self.wait, 1)[:, 0],
            steps,
        )

    def totals(self, path: Ints) -> dict[str, float]:
        """Each feature's sum along a path, whose worth is these times the weights."""
        changes, is_on = run_starts(np.append(OFF, path))[1:], path != OFF
        groups = (
            (self.stay, is_on),
            (self.enter, changes & is_on),
            (self.leave, changes & ~is_on),
            (self.wait, ~is_on.cumsum().astype(bool)),
        )
        return count_steps(path) | {
            name: float(values[blocks, np.clip(path[blocks], 0, values.shape[1] - 1)].sum())
            for features, blocks in groups
            for name, values in features.items()
        }


def gather_evidence(meeting: Meeting, scores: Scores, agenda: Sequence[str]) -> Evidence:
    items = item_wordings(agenda, meeting.transcript.speaker_names)
    times, span = meeting.times, (0.0, meeting.transcript.duration)
    rank = scores.probability + scores.is_peak
    breaks = pick(times, rank, np.ones(len(times), bool), span, _BLOCK_SECONDS, _MOST_BLOCKS)
    first = np.append(0, breaks + 1)
    edges = meeting.transcript.token_offsets[np.append(first, len(meeting.transcript))]
    sizes, mentions = np.diff(edges), find_mentions(meeting, items)
    whole = np.maximum(mentions.total, 1e-9)

    def of_items(of_keys: Floats | Bools) -> Floats:
        result: Floats = (mentions.weight @ of_keys).T
        return result

    def of_breaks(values: Floats, at_start: float) -> Floats:
        return np.append(at_start, values[breaks])[:, None]

    surplus = np.diff(mentions.before(edges), axis=1) - mentions.uses[:, None] * sizes / max(edges[-1], 1)
    hundreds = sizes[:, None] / 100
    said = of_items(np.ones((len(mentions.uses), 1))) / whole
    # How far through the meeting each block is, and how far through the agenda each item.
    progress = of_breaks(times, 0) / max(meeting.transcript.horizon, 1.0)
    planned = np.arange(len(items)) / len(items)
    owned, crowding = words_by_owners(meeting, agenda, first) / 100, np.log(len(items)) / 2
    mentioned = of_items(surplus / np.sqrt(mentions.uses)[:, None]) / np.sqrt(whole)
    stay = {
        "words_on_items": hundreds,
        "words_on_unsaid_items": hundreds * (1 - said),
        "words_on_much_said_items": hundreds * np.log1p(of_items(mentions.uses[:, None] * 1e4 / max(edges[-1], 1))) / 4,
        "words_on_distinct_items": hundreds * np.log1p(mentions.total) / 2,
        "words_behind_time": hundreds * np.maximum(progress - planned - 1 / len(items), 0),
        "words_ahead_of_time": hundreds * np.maximum(planned - progress, 0),
        "words_on_long_agendas": hundreds * crowding,
        "words_on_owned_items": hundreds * owned.any(axis=0),
        "words_by_owners": owned - hundreds * owned.sum(axis=0) / max(hundreds.sum(), 1e-9),
        "mentions": mentioned,
        "first_mentions": np.tanh(mentioned),
        "share_of_mentions": of_items(surplus / mentions.uses[:, None]) / whole * 4,
    }
    of_change = {
        "log_probability": of_breaks(np.log(scores.probability + 1e-4) / 4, 0),
        "confidence": of_breaks(scores.confidence, 0.5),
        "peak": of_breaks(scores.confidence * scores.is_peak, 0.5),
    }
    at_start = of_breaks(np.zeros(len(times)), 1)
    enter = {
        **of_change,
        "at_start": at_start,
        "opening_at_start": at_start * [is_opening(item, meeting.foreign) for item in items],
        "long_agenda": np.full((len(first), 1), crowding),
        "said_at_all": np.repeat(said, len(first), axis=0),
    }
    for name, (start, stop) in _ANNOUNCED.items():
        heard = of_items(mentions.before(edges[:-1] + stop) > mentions.before(edges[:-1] + start))
        enter |= {f"share_{name}": heard / whole, f"weight_{name}": np.minimum(heard, 8) / 4}
    share, weight = (np.maximum(enter[f"{kind}_just_before"], enter[f"{kind}_soon"]) for kind in ("share", "weight"))
    enter |= {
        "named_in_full": 1.0 * (share > 0.95),
        "named_at_a_boundary": weight * of_change["confidence"],
        # As when the chair reads the agenda out.
        "named_in_opening_words": share * (edges[1:, None] < 300),
    }
    leave = {f"leaving_{name}": values for name, values in of_change.items()}
    wait = {"words_before_items": hundreds, "opening_words": np.diff(np.minimum(edges, 400))[:, None] / 100}
    return Evidence(first, sizes, len(items), stay, enter, leave, wait)


def signs_of_fit(evidence: Evidence, weights: Mapping[str, float], path: Ints, unfinished: bool) -> dict[str, float]:
    """What tells the meeting's own agenda from another's. A meeting that goes on answers only for the items so far."""
    followed, ignored = evidence.totals(path), evidence.totals(np.full(len(path), OFF))
    gain = max(sum(weights[name] * (total - ignored[name]) for name, total in followed.items()), 0)
    due = min(int(path.max()) + 2, evidence.items) if unfinished else evidence.items
    named = np.maximum(evidence.enter["share_just_before"], evidence.enter["share_soon"]).max(axis=0)
    return {
        "fit": 1.0,
        "fit_gain": float(np.log(gain + 0.2)),
        "fit_gain_per_item": float(np.log(gain / due + 0.05)),
        "fit_mentions": float(np.log(max(followed["mentions"], 0) / due + 0.05)),
        "fit_named": float(named[:due].mean()),
        # Chance finds more in a long meeting. The limits are those of the meetings that this is learned from.
        "fit_length": float(np.log(np.clip(evidence.sizes.sum(), 4000, 16_000) / 10_000)),
    }


def follow_agenda(meeting: Meeting, scores: Scores, agenda: Sequence[str], weights: Mapping[str, float]) -> Ints | None:
    """For each unit, its item or OFF. None if the talk does not bear the agenda out."""
    evidence = gather_evidence(meeting, scores, agenda)
    path = best_path(evidence.route(weights))
    signs = signs_of_fit(evidence, weights, path, meeting.transcript.unfinished)
    if (path == OFF).all() or sum(weights[name] * value for name, value in signs.items()) < 0:
        return None
    return np.repeat(path, np.diff(evidence.first, append=len(meeting.transcript)))
