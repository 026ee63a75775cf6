"""A listing's entries as pieces, with their times in seconds."""

import math
from contextlib import suppress
from typing import Any

from segmenter.errors import InputError, shorten
from segmenter.formats.clock import parse_time
from segmenter.formats.readers.pieces import Piece, word_seconds
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.timeline import Times, set_times
from segmenter.formats.readers.vendors.fields import TIME_ROLES, values_at
from segmenter.formats.readers.vendors.listings import Listing
from segmenter.schema import LARGEST_TIME


def pieces_of(listing: Listing, source: Source, usual_unit: float | None) -> tuple[list[Piece], float | None]:
    """One piece for each entry, and the unit of the numbers that do not name theirs."""
    pieces = [Piece(text, speaker=who) for text, who in zip(listing.texts, listing.labels("speaker"), strict=True)]
    (starts, ends, lengths), units = zip(*(_times(listing, role, source) for role in TIME_ROLES), strict=True)
    if listing.has("end") and not listing.has("start"):
        starts = [0.0, *ends[:-1]]
    if starts.count(None) == len(starts):
        return pieces, usual_unit
    unit = set_times(pieces, (starts, ends, lengths), (units[0] or units[1] or usual_unit, *units[1:]), source)
    return pieces, usual_unit if units[0] else unit


def _times(listing: Listing, role: str, source: Source) -> tuple[Times, float | None]:
    """The times, and how many make a second if the key or the spelling says so."""
    if not listing.has(role):
        return [None] * len(listing.entries), None
    key = listing.keys[role][0]
    values = values_at(listing.entries, key.path)
    times: Times = []
    try:
        times.extend(map(_time_of, values))
    except ValueError:
        path = [*source.location, *listing.location(len(times)), *key.path]
        place = [shorten(step) if isinstance(step, str) else step for step in path]
        raise InputError("time_type", "This is not a time. Write a number, or H:MM:SS.", place) from None
    return times, 1.0 if any(map(is_spelt, values_at(listing.sample, key.path))) else key.per_second


def _time_of(value: Any) -> float | None:
    """A number as it is; a clock time, a date or protobuf's `{seconds, nanos}` in seconds."""
    if value is None or value == "" or (isinstance(value, float) and math.isnan(value)):
        return None
    seconds = parse_time(value) if isinstance(value, str) else value
    if isinstance(value, dict) and value.keys() <= {"seconds", "nanos"}:
        seconds = (_time_of(value.get("seconds")) or 0) + (_time_of(value.get("nanos")) or 0) / 1e9
    if type(seconds) not in (int, float) or not abs(seconds) <= LARGEST_TIME:  # type: ignore[arg-type]
        raise ValueError("not a time")
    return seconds


def is_spelt(value: Any) -> bool:
    """Whether a time is written as more than a number, such as `1:02`, `3.5s` or a date."""
    return isinstance(value, dict) or (isinstance(value, str) and bool(value.strip("0123456789.,-+eE ")))


def number_pace(entries: list[Any]) -> float | None:
    """The time that a word takes in the first entries, in the unknown unit of their numeric `start` and `end`."""
    timed = []
    for entry in entries[:200]:
        if isinstance(entry, dict) and isinstance(entry.get("text"), str):
            with suppress(ValueError):
                start, end = (None if is_spelt(it) else _time_of(it) for it in (entry.get("start"), entry.get("end")))
                timed.append(Piece(entry["text"], start, end))
    return word_seconds([piece for piece in timed if piece.start is not None])
