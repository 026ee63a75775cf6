"""Turn times: checked, put in seconds, and estimated where they are missing."""

from dataclasses import dataclass

import numpy as np

from segmenter.arrays import Floats, running_total
from segmenter.errors import InputError, Notice
from segmenter.schema import TimeUnit
from segmenter.transcript.restarts import find_restarts

WORDS_PER_SECOND = 2.5

# Aligners round, so an end may fall this many seconds before its start.
END_SLACK = 1.0
# Speech takes about 0.4 s a word, or 400 in milliseconds. Nobody takes a minute.
_SLOWEST_WORD = 60.0
# As epoch seconds this is the year 5138; as milliseconds, 1973.
_LATEST_EPOCH_SECOND = 1e11
_FEWEST_STEPS = 3


@dataclass(frozen=True)
class Times:
    """Starts and ends in seconds, in the caller's order."""

    start: Floats
    end: Floats
    timed: bool
    warnings: list[Notice]


def resolve_times(start: Floats, end: Floats, words: Floats, unit: TimeUnit | None) -> Times:
    """`start` and `end` are NaN where absent; `words` is how many words each turn has."""
    spoken = words / WORDS_PER_SECOND
    no_start = np.isnan(start)
    if no_start.all():
        clock = running_total(spoken)
        message = "No turn has a start, so times are null and durations assume 150 words a minute."
        return Times(clock[:-1], clock[1:], False, [{"code": "no_times", "message": message}])
    if no_start.any():
        raise InputError(
            "missing_start",
            "This turn has no start, but others have. Give every turn a start, or none.",
            ["turns", int(no_start.argmax()), "start"],
        )
    if unit is None:
        refuse_milliseconds(start, end, words)
    if unit == "ms":
        start, end = start / 1000, end / 1000
    backwards = end < start - END_SLACK
    if backwards.any():
        raise InputError(
            "end_before_start",
            "This turn ends before it starts. Send the time at which it ends, not its duration, or no end.",
            ["turns", int(backwards.argmax()), "end"],
        )
    no_end = np.isnan(end)
    warnings: list[Notice] = []
    if len(restarts := find_restarts(start)):
        message = (
            f"The times start again at turn {restarts[0]:,}, and turns are put in order of start. If these are "
            "parts of one meeting, add to each part's times the length of those before it."
        )
        warnings.append({"code": "clock_restarts", "message": message})
    if no_end.any():
        later_starts = np.append(np.sort(start), np.inf)
        next_start = later_starts[np.searchsorted(later_starts, start, "right")]
        end = np.where(no_end, np.minimum(start + spoken, next_start), end)
        message = f"{no_end.sum():,} of {len(end):,} turns have no end, so it was estimated from their words."
        warnings.append({"code": "no_end_times", "message": message})
    return Times(start, np.maximum(start, end), True, warnings)


def seconds_per_word(start: Floats, end: Floats, words: Floats) -> float | None:
    """The typical time a word takes, judged inside turns so that silences do not count."""
    measured = (end > start) & (words > 0)
    if measured.any():
        return float(np.median((end - start)[measured] / words[measured]))
    order = np.argsort(start, kind="stable")
    steps, spoken = np.diff(start[order]), words[order][:-1]
    measured = (steps > 0) & (spoken > 0)
    if measured.sum() < _FEWEST_STEPS:
        return None
    # From start to start includes the silence, so the quickest steps are the truest.
    return float(np.quantile(steps[measured] / spoken[measured], 0.25))


def refuse_milliseconds(start: Floats, end: Floats, words: Floats) -> None:
    too_slow = (seconds_per_word(start, end, words) or 0.0) > _SLOWEST_WORD
    if too_slow or (np.abs(start) > _LATEST_EPOCH_SECOND).any():
        raise InputError(
            "times_in_milliseconds",
            "These times look like milliseconds: as seconds, they are far too large for speech. "
            "Set the option time_unit to 'ms', or to 's' if they really are seconds.",
            ["turns"],
        )
