"""From people's lists of chapter times to a meeting's topics."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from segmenter.datasets.agreement import Agreement, Mark, cluster, cochrans_q, median_time
from segmenter.datasets.labelled import Topic
from segmenter.errors import InputError
from segmenter.formats.clock import format_clock, parse_time
from segmenter.formats.readers.source import Source, at_line
from segmenter.limits import Limits
from segmenter.schema import Turn
from segmenter.transcript.building import build_transcript
from segmenter.transcript.nearby import NEAR_SECONDS
from segmenter.transcript.splitting import SPLITTING, split_long_turns

_MOST_MARKS = 300
_CLOCK = r"\d{1,3}(?::\d\d){1,2}(?:[.,]\d{1,9})?"
_AMOUNT = r"(?:\d{1,5} ?(?:h|min|m|s)(?![a-z]) ?){1,3}|\d{1,10}(?:[.,]\d{1,9})?"
_EDGE = " \t,;|:–—-\"'"
_LAYOUTS = (
    # A list's bullet or number may come first, and an end time may follow the start.
    re.compile(
        rf"(?:[-*•]|\d{{1,3}}[.),;\t])?\s?[\"\[(]?(?P<time>{_CLOCK})(?:\s?(?:-|–|-->)\s?{_CLOCK})?[\])]?(?P<title>\D.*|)"
    ),
    re.compile(rf"(?P<title>.{{1,200}}?)[\s,;\"\[(](?P<time>{_CLOCK})[\])\",;]*"),
    re.compile(rf"\"?(?P<time>{_AMOUNT})(?P<title>[\s,;\"].*|(?<= ).*|)"),
)


def read_marks(data: bytes, labeller: int, last: float) -> list[Mark]:
    """A line for each chapter: its time, and a title if there is one. `last` is when the meeting ends."""
    lines = [(n, line) for n, line in enumerate(Source(data, None, Limits()).lines, 1) if line.strip(_EDGE)]
    lines = [(number, line) for number, line in lines if not line.startswith("#")]
    if len(lines) > _MOST_MARKS:
        raise InputError("bad_marks", f"There are {len(lines):,} lines, and the limit is {_MOST_MARKS}.")
    layout = max(_LAYOUTS, key=lambda layout: sum(layout.fullmatch(line) is not None for _, line in lines))
    marks: list[Mark] = []
    for number, line in lines:
        found = layout.fullmatch(line) or _LAYOUTS[0].fullmatch(line)
        time = found and parse_time(found["time"])
        if found is None or time is None:
            if marks or re.match(r"\d+:", line):
                raise at_line(number, "there is no time here. Write it as `12:30 Title`.")
        elif time > last:
            raise at_line(number, "this is after the meeting ends. Write M:SS, H:MM:SS or seconds.")
        else:
            marks.append(Mark(time, labeller, found["title"].strip(_EDGE) or None))
    if not marks:
        raise InputError("bad_marks", "There are no chapter times. Write a line for each, as `12:30 Title`.")
    if len(marks) > 2 and 0 < max(mark.time for mark in marks) < last / 50:
        raise InputError("bad_marks", "All the times are at the very start. Write them as M:SS or H:MM:SS.")
    return marks


class Labelling(NamedTuple):
    topics: list[Topic]
    agreement: Agreement | None
    # A sentence for each mark that was merged with another or dropped.
    changes: list[str]


def label_meeting(turns: list[Turn], files: Sequence[Path]) -> Labelling:
    transcript = split_long_turns(build_transcript(turns, "s"), SPLITTING)
    if not transcript.timed:
        raise InputError("no_times", "The transcript has no times, so chapter times cannot be placed in it.")
    marks = []
    for labeller, path in enumerate(files):
        try:
            marks += read_marks(path.read_bytes(), labeller, float(transcript.end.max()))
        except InputError as error:
            raise InputError("bad_marks", f"{path}: {error}") from None
    first = float(transcript.start[0])
    # A mark at the very start names the first chapter, and is not a boundary.
    opening = [mark for mark in marks if mark.time < first + NEAR_SECONDS / 3]
    groups = cluster([mark for mark in marks if mark not in opening])
    topics = {0: Topic(turn=int(transcript.turn[0]), start=first, title=_title(opening))}

    def named(group: Sequence[Mark]) -> str:
        return " and ".join(f"{format_clock(mark.time)} in {files[mark.labeller]}" for mark in group)

    repeated = [mark for place, mark in enumerate(opening) if mark.labeller in {m.labeller for m in opening[:place]}]
    changes = [f"Merged {named([mark])} with the opening chapter, since speech has barely begun." for mark in repeated]
    marked = np.zeros((len(files), len(transcript)), bool)
    for group in groups:
        time = median_time(group)
        unit = int(np.abs(transcript.start - time).argmin())
        marked[[mark.labeller for mark in group], unit] = True
        if 2 * len(group) <= len(files):
            changes.append(f"Dropped {named(group)}: only {len(group)} of {len(files)} people marked it.")
        elif unit in topics:
            earlier = format_clock(topics[unit].start or 0)
            changes.append(f"Merged {named(group)} with {earlier}: both fall on one sentence.")
        else:
            turn, word = int(transcript.turn[unit]), int(transcript.first_word[unit])
            topics[unit] = Topic(turn=turn, word=word, start=time, title=_title(group))
            if len({mark.time for mark in group}) > 1:
                changes.append(f"Merged {named(group)} into one boundary, at {format_clock(time)}.")
    return Labelling([*topics.values()], cochrans_q(marked[:, 1:]) if len(files) > 1 else None, changes)


def _title(group: Sequence[Mark]) -> str | None:
    return next((mark.title for mark in sorted(group, key=lambda mark: mark.labeller) if mark.title), None)
