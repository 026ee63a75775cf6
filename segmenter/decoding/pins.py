"""The caller's boundaries, placed in the transcript."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Floats, Ints
from segmenter.errors import InputError
from segmenter.schema import Pin
from segmenter.transcript.splitting import cut_before, word_times
from segmenter.transcript.units import Transcript

# People write times in whole seconds, so a turn or sentence that starts this near is the one they mean.
_MEANT_SECONDS = 1.0


class Place(NamedTuple):
    """Before word `word` of the caller's turn `turn`. `time` is where the caller wants the chapter to start."""

    turn: int
    word: int
    time: float | None = None


def refuse_pin(index: int, code: str, message: str) -> InputError:
    return InputError(code, message, ["options", "pinned", index])


def turn_sizes(transcript: Transcript) -> Ints:
    """The words in each of the caller's turns."""
    return np.bincount(transcript.turn, np.diff(transcript.word_offsets)).astype(np.int64)


def place_pins(transcript: Transcript, pins: Sequence[Pin]) -> list[Place]:
    """Raises `InputError` for a pin that is not in the meeting."""
    if not pins:
        return []
    sizes, starts, places = turn_sizes(transcript), word_times(transcript), []
    for index, pin in enumerate(pins):
        if (pin.turn is None) == (pin.time is None) or (pin.turn is None and pin.word is not None):
            raise refuse_pin(index, "bad_pin", "Give either `turn`, with `word` if you like, or `time`.")
        if pin.turn is None:
            places.append(_at_time(transcript, starts, pin.time or 0.0, index))
        elif pin.turn >= len(sizes):
            raise refuse_pin(index, "pin_outside", f"There is no turn {pin.turn}: they run from 0 to {len(sizes) - 1}.")
        elif pin.word and pin.word >= sizes[pin.turn]:
            message = f"There is no word {pin.word}: turn {pin.turn} has {sizes[pin.turn]}, counted from 0."
            raise refuse_pin(index, "pin_outside", message)
        else:
            places.append(Place(pin.turn, pin.word or 0))
    return places


def _at_time(transcript: Transcript, words: tuple[Floats, Floats], time: float, index: int) -> Place:
    """Before the first word that is mostly said after this time."""
    if not transcript.timed:
        raise refuse_pin(index, "bad_pin", "The transcript has no times. Give `turn` instead.")
    start, word = transcript.start, 0
    unit = int(start.searchsorted(time))
    since = time - start[unit - 1] if unit else np.inf
    until = start[unit] - time if unit < len(start) else np.inf
    if since < until and since <= _MEANT_SECONDS:
        unit -= 1
    elif unit and until > _MEANT_SECONDS:
        inside = slice(*transcript.word_offsets[unit - 1 : unit + 1])
        said = int((words[0][inside] + words[1][inside] < 2 * time).sum())
        unit, word = (unit - 1, said) if said < inside.stop - inside.start else (unit, 0)
    if unit == len(start) or time < min(start[0], 0):
        fault = f"No speech follows {time:g} s" if unit else f"{time:g} s is before the meeting"
        raise refuse_pin(index, "pin_outside", f"{fault}, which runs from {start[0]:g} to {transcript.end.max():g} s.")
    return Place(int(transcript.turn[unit]), int(transcript.first_word[unit]) + word, time)


def open_at(transcript: Transcript, places: Sequence[Place]) -> tuple[Transcript, Ints]:
    """The same meeting with a unit beginning at each place, at its time if it has one; and those units."""
    if not places:
        return transcript, np.zeros(0, np.int64)
    turn, word = np.array([place[:2] for place in places], np.int64).T
    holder = transcript.locate(turn, word)
    inside = word - transcript.first_word[holder]
    opened = cut_before(transcript, np.unique((transcript.word_offsets[holder] + inside)[inside > 0]))
    units = opened.locate(turn, word)
    wanted = np.array([place.time for place in places], np.float64)
    moves = (units > 0) & ~np.isnan(wanted)
    start, limit = opened.start.copy(), np.full(len(opened), np.inf)
    start[units[moves]] = limit[units[moves]] = wanted[moves]
    # Neighbours give way, so that units stay in time order.
    start = np.maximum.accumulate(np.minimum(start, np.minimum.accumulate(limit[::-1])[::-1]))
    return replace(opened, start=start, end=np.maximum(start, opened.end)), units
