"""A listing's entries as pieces, with their times in seconds."""

from contextlib import suppress
from typing import Any

from pydantic_core import PydanticCustomError

from segmenter.errors import InputError, shorten
from segmenter.formats.readers.pieces import Piece, retime, word_seconds
from segmenter.formats.readers.shapes import label_of, time_of
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.vendors.fields import Key, values_at
from segmenter.formats.readers.vendors.listings import Listing

# Between 0.4 s a word in seconds and 400 in milliseconds.
SLOW_FOR_SECONDS = 20.0
_UNIT_NAMES = {1e3: "milliseconds", 1e6: "microseconds", 1e7: "100 ns ticks", 1e9: "nanoseconds"}
_SLOWEST_WORD = {1.0: SLOW_FOR_SECONDS, 1e3: SLOW_FOR_SECONDS, 1e6: 1.3, 1e7: 4.0}
# As epoch seconds this is the year 5138; as milliseconds, 1973.
_LATEST_EPOCH_SECOND = 1e11


def pieces_of(listing: Listing, source: Source, usual_unit: float | None) -> tuple[list[Piece], float | None]:
    """One piece for each entry, and the unit of the numbers that do not name theirs."""
    speakers = [who if type(who := label_of(value)) in (str, int) else None for value in listing.inherited("speaker")]
    pieces = [Piece(text=text, speaker=who) for text, who in zip(listing.texts, speakers, strict=True)]
    (starts, start_unit), (ends, end_unit), (lengths, length_unit) = (
        _times(listing, role, source) for role in ("start", "end", "duration")
    )
    unit = start_unit or end_unit or {"s": 1.0, "ms": 1e3, None: usual_unit}[source.time_unit]
    # A clock time may come with a length in plain numbers, and a start in seconds with `duration_ms`.
    end_scale, length_scale = ((unit or 1.0) / (own or unit or 1.0) for own in (end_unit, length_unit))
    if "start" not in listing.keys and "end" in listing.keys:
        starts = [0.0, *ends[:-1]]
    for piece, start, end, length in zip(pieces, starts, ends, lengths, strict=True):
        piece.start = start
        if end is not None:
            piece.end = end * end_scale
        elif start is not None and length is not None:
            piece.end = start + length * length_scale
    if not any(start is not None for start in starts):
        return pieces, usual_unit
    unit = unit or _unit_by_speaking_rate(pieces, source)
    retime(pieces, per_second=unit)
    return pieces, usual_unit if start_unit else unit


def _times(listing: Listing, role: str, source: Source) -> tuple[list[float | None], float | None]:
    """The times, and how many make a second if the key or the spelling says so."""
    if role not in listing.keys:
        return [None] * len(listing.entries), None
    key = listing.keys[role][0]
    values = values_at(listing.entries, key.path)
    times: list[float | None] = []
    try:
        times.extend(map(time_of, values))
    except PydanticCustomError as error:
        path = [*source.location, *listing.location(len(times)), *key.path]
        place = [shorten(step) if isinstance(step, str) else step for step in path]
        raise InputError(error.type, f"{error.message()}.", place) from None
    return times, 1.0 if is_spelt(listing, key) else key.per_second


def is_spelt(listing: Listing, key: Key) -> bool:
    """Whether times are written as more than a number, such as `1:02`, `3.5s` or a date."""
    return any(map(_is_spelt, values_at(listing.sample, key.path)))


def _is_spelt(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, str) and bool(value.strip("0123456789.,-+eE ")))


def _unit_by_speaking_rate(pieces: list[Piece], source: Source) -> float:
    spoken = [piece for piece in pieces if piece.start is not None and piece.text.strip()]
    pace = word_seconds(spoken)
    if pace is None and len(spoken) > 1:
        # Too few steps to judge by, and one may be a long silence.
        pace = abs((spoken[-1].start or 0) - (spoken[0].start or 0)) / sum(len(p.text.split()) for p in spoken) / 5
    unit = next((unit for unit, slowest in _SLOWEST_WORD.items() if (pace or 0) <= unit * slowest), 1e9)
    if unit == 1 and spoken and abs(spoken[0].start or 0) > _LATEST_EPOCH_SECOND:
        unit = 1e3
    if unit != 1:
        message = f"The speaking rate shows these times to be {_UNIT_NAMES[unit]}. If not, set time_unit."
        source.warn("time_unit_guessed", message)
    return unit


def number_pace(entries: list[Any]) -> float | None:
    """How much of `start` and `end` a word of `text` takes in the first entries, where those are plain numbers."""
    timed = (
        Piece(text=entry["text"], start=_number(entry.get("start")), end=_number(entry.get("end")))
        for entry in entries[:200]
        if isinstance(entry, dict) and isinstance(entry.get("text"), str)
    )
    return word_seconds([piece for piece in timed if piece.start is not None])


def _number(value: Any) -> float | None:
    with suppress(PydanticCustomError):
        return None if _is_spelt(value) else time_of(value)
    return None
