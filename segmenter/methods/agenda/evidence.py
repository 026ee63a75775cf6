"""The evidence for each item of an agenda at each place in a meeting."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from segmenter.arrays import Bools, Floats, Ints
from segmenter.decoding.agenda import STEPS, Route, Usage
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
# The features that an item's own words give, where the others come from order, count and boundaries.
FROM_WORDS = (
    *("mentions", "first_mentions", "share_of_mentions", "named_in_full", "named_at_a_boundary"),
    *(f"{kind}_{window}" for kind in ("share", "weight") for window in _ANNOUNCED),
    *("share_in_naming_chapter", "related_words", "related_soon", "person", "person_speaks", "share_by_person"),
)


@dataclass(frozen=True)
class Evidence:
    """Features by name. Each is a matrix of blocks by items, or a column that holds for every item."""

    # The unit with which each block begins, its time and its tokens.
    first: Ints
    times: Floats
    sizes: Ints
    duration: float
    unfinished: bool
    wordings: Sequence[str]
    # One for each field of a `Route`.
    stay: dict[str, Floats]
    enter: dict[str, Floats]
    leave: dict[str, Floats]
    wait: dict[str, Floats]

    @property
    def named(self) -> Floats:
        """How much of each item is said around the start of each block, from 0 to 1."""
        return np.maximum(self.enter["share_just_before"], self.enter["share_soon"])

    @property
    def spoken(self) -> float:
        """From 0 for an agenda whose words nobody says, to 1 for one whose items are announced word for word."""
        heard = np.maximum(self.enter["weight_just_before"], self.enter["weight_soon"]).max(axis=0)
        # A speaker's name is as sure a sign.
        heard = np.maximum(heard, self.enter["person"][0])
        return float(np.clip(2 * heard.sum() / max(sum(map(bool, self.wordings)), 1) - 1, 0, 1))

    def route(self, weights: Mapping[str, float]) -> Route:
        def total(features: Mapping[str, Floats], columns: int) -> Floats:
            zeros = np.zeros((len(self.first), columns))
            return sum((weights[name] * values for name, values in features.items()), zeros)

        # A pasted heading is no item.
        barred = np.array([0 if wording else -np.inf for wording in self.wordings])
        stay, enter = total(self.stay, len(barred)), total(self.enter, len(barred))
        steps = {step: weights[step] for step in STEPS}
        return Route(stay, enter + barred, total(self.leave, 1)[:, 0], total(self.wait, 1)[:, 0], steps)

    def totals(self, usage: Usage) -> dict[str, float]:
        """Each feature's sum over the choices made. A path's worth is these times the weights."""
        groups = (self.stay, self.enter, self.leave, self.wait)
        uses = (usage.stay, usage.enter, usage.leave[:, None], usage.wait[:, None])
        return dict(usage.steps) | {
            name: float((values * used).sum())
            for features, used in zip(groups, uses, strict=True)
            for name, values in features.items()
        }


def spoken_evidence(meeting: Meeting, scores: Scores, agenda: Sequence[str]) -> Evidence:
    """Where the items' own words are said. Models of format 2 have weights for these features alone."""
    items = item_wordings(agenda, meeting.transcript.speaker_names)
    times, span = meeting.times, (0.0, meeting.transcript.duration)
    rank = scores.probability + scores.is_peak
    breaks = pick(times, rank, np.ones(len(times), bool), span, _BLOCK_SECONDS, _MOST_BLOCKS)
    first = np.append(0, breaks + 1)
    edges = meeting.transcript.token_offsets[np.append(first, len(meeting.transcript))]
    sizes, mentions = np.diff(edges), find_mentions(meeting, items)
    whole = np.maximum(mentions.total, 1e-9)

    def of_items(of_keys: Floats | Bools) -> Floats:
        return (mentions.weight @ of_keys).T

    def of_breaks(values: Floats, at_start: float) -> Floats:
        return np.append(at_start, values[breaks])[:, None]

    surplus = mentions.surplus(edges)
    hundreds = sizes[:, None] / 100
    said = of_items(np.ones((len(mentions.uses), 1))) / whole
    # How far through the meeting each block is, and how far through the agenda each item.
    progress = of_breaks(times, 0) / max(meeting.transcript.horizon, 1.0)
    planned = np.arange(len(items)) / len(items)
    owned, agenda_length = words_by_owners(meeting, agenda, first) / 100, np.log(len(items)) / 2
    mentioned = of_items(surplus / np.sqrt(mentions.uses)[:, None]) / np.sqrt(whole)
    stay = {
        "words_on_items": hundreds,
        "words_on_unsaid_items": hundreds * (1 - said),
        "words_on_much_said_items": hundreds * np.log1p(of_items(mentions.uses[:, None] * 1e4 / max(edges[-1], 1))) / 4,
        "words_on_distinct_items": hundreds * np.log1p(mentions.total) / 2,
        "words_behind_time": hundreds * np.maximum(progress - planned - 1 / len(items), 0),
        "words_ahead_of_time": hundreds * np.maximum(planned - progress, 0),
        "words_on_long_agendas": hundreds * agenda_length,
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
        "long_agenda": np.full((len(first), 1), agenda_length),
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
    unfinished = meeting.transcript.unfinished
    return Evidence(first, np.append(0, times[breaks]), sizes, span[1], unfinished, items, stay, enter, leave, wait)
