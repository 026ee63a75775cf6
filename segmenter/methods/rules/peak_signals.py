"""What the second stage sees of each peak: its rivals, and the whole segments that it would divide."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from segmenter.arrays import Bools, Floats, Ints, ratio
from segmenter.decoding.selection import PEAK_SPACING, Peaks, mass
from segmenter.features.cohesion import rarity
from segmenter.features.meeting import Meeting
from segmenter.features.speakers import jensen_shannon, words_so_far
from segmenter.methods.rule_set import Table

_REACH_SECONDS = 900
_NEIGHBOURS = int(_REACH_SECONDS / PEAK_SPACING) + 1
_LIKELY = 0.2
# Past these sizes stems share columns, which keeps memory linear in the meeting.
_MOST_STEMS = 2048
_MOST_CELLS = 4_000_000

_SPAN_WORDINGS = (
    "seconds since the last {} boundary",
    "seconds until the next {} boundary",
    "seconds to the nearest {} boundary",
    "words to the nearest {} boundary",
    "the lead in probability of the last {} boundary",
    "the lead in probability of the next {} boundary",
    "the likeness of the whole segments, out to {} boundaries",
    "the likeness of the whole segments, out to {} boundaries (0 is usual)",
    "the change in who speaks between the whole segments, out to {} boundaries",
)
PEAK_WORDINGS = (
    "the first stage's log-odds",
    "the break's share of the probability around it",
    "other probability within 60 s",
    "the probability relative to this meeting's best",
    "the meeting's words per turn",
    *(wording.format(rival) for rival in ("stronger", "likely") for wording in _SPAN_WORDINGS),
)


def log_odds(peaks: Peaks) -> Floats:
    result: Floats = logit(np.clip(peaks.mass, 1e-3, 0.98))
    return result


def peak_table(meeting: Meeting, probability: Floats, peaks: Peaks) -> Table:
    """One row for each of PEAK_WORDINGS and one column for each peak."""
    count, duration = len(peaks.breaks), meeting.transcript.duration
    if not count:
        return np.zeros((len(PEAK_WORDINGS), 0), np.float32)
    # Places are the meeting's start, each peak, and the meeting's end.
    times = np.concatenate(([0], meeting.times[peaks.breaks], [duration]))
    units = np.concatenate(([0], peaks.breaks + 1, [len(meeting.sizes)]))
    positions = meeting.transcript.token_offsets[units]
    strength = np.concatenate(([1], peaks.mass, [1]))
    best = np.sort(peaks.mass)[-max(1, int(duration / 600)) :].mean()
    rows = [
        log_odds(peaks),
        ratio(probability[peaks.breaks], peaks.mass),
        mass(meeting.times, probability, 60)[peaks.breaks] - peaks.mass,
        peaks.mass / max(best, 1e-9),
        np.full(count, meeting.sizes.mean()),
    ]
    stems, speakers = _stems_so_far(meeting, positions), words_so_far(meeting)[units]
    for least in (peaks.mass, np.minimum(peaks.mass, _LIKELY)):
        left, right = _rivals(times, strength, least)
        before, after = times[1:-1] - times[left], times[right] - times[1:-1]
        words_before, words_after = positions[1:-1] - positions[left] + 1, positions[right] - positions[1:-1] + 1
        likeness = _likeness(stems[1:-1] - stems[left], stems[right] - stems[1:-1])
        # Longer segments share more words by chance.
        adjusted = np.log(likeness + 0.02) - 0.2 * np.log(words_before * words_after)
        shares = (
            ratio(w, w.sum(axis=1, keepdims=True))
            for w in (speakers[1:-1] - speakers[left], speakers[right] - speakers[1:-1])
        )
        rows += [before, after, np.minimum(before, after), np.minimum(words_before, words_after)]
        rows += [strength[left] - peaks.mass, strength[right] - peaks.mass]
        rows += [likeness, adjusted - adjusted.mean(), jensen_shannon(*shares)]
    return np.array(rows, np.float32)


def _rivals(times: Floats, strength: Floats, least: Floats) -> tuple[Ints, Ints]:
    """For each peak, the nearest place on either side that is stronger than `least`, or out of reach."""
    here = np.arange(1, len(times) - 1)
    steps = np.arange(1, _NEIGHBOURS + 1)

    def nearest(places: Ints) -> Ints:
        ends: Bools = (strength[places] > least[:, None]) | (np.abs(times[places] - times[here, None]) > _REACH_SECONDS)
        ends[:, -1] = True
        result: Ints = places[here - 1, ends.argmax(axis=1)]
        return result

    return nearest(np.maximum(here[:, None] - steps, 0)), nearest(np.minimum(here[:, None] + steps, len(times) - 1))


def _stems_so_far(meeting: Meeting, positions: Ints) -> NDArray[np.float32]:
    """Row i holds each stem's weighted count before place i."""
    terms = meeting.terms
    width = max(1, min(terms.stem_count, _MOST_STEMS, _MOST_CELLS // len(positions)))
    cell = np.repeat(np.arange(1, len(positions)), np.diff(positions))[terms.position]
    counts = np.bincount(cell * width + terms.stem % width, rarity(meeting), len(positions) * width)
    return np.cumsum(counts.reshape(-1, width), axis=0, dtype=np.float32)


def _likeness(left: NDArray[np.float32], right: NDArray[np.float32]) -> Floats:
    """The cosine of the square roots of the counts."""
    return ratio(np.sqrt(left * right).sum(axis=1), np.sqrt(left.sum(axis=1) * right.sum(axis=1)).astype(np.float64))
