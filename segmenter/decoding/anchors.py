"""The boundaries that a request fixes: its pins, and the ends of a live meeting's final chapters."""

from typing import NamedTuple

import numpy as np

from segmenter.arrays import Ints
from segmenter.decoding.agenda import OFF
from segmenter.decoding.live import final_items, has_ended, misfit, place_final
from segmenter.decoding.pins import open_at, place_pins, refuse_pin
from segmenter.errors import InputError
from segmenter.schema import Live, Options
from segmenter.transcript.units import Transcript


class Anchors(NamedTuple):
    """`transcript` has a break at each. Breaks are ascending. Titles and items are by their segments' first units."""

    transcript: Transcript
    pinned: Ints
    titles: dict[int, str]
    # An item or OFF: as pinned, and as final chapters have them.
    pinned_items: dict[int, int]
    final_items: dict[int, int]
    final: Ints
    # An earlier answer has closed the meeting.
    has_ended: bool


def find_anchors(transcript: Transcript, options: Options) -> Anchors:
    """Raises `InputError`, naming the pin or the part of `live` that cannot be kept."""
    pins, live = options.pinned or (), options.live if isinstance(options.live, Live) else None
    ends = place_final(transcript, live) if live else []
    # A final chapter keeps the word at which a timed pin once fell, though its turn has since grown.
    settled = {end.time: end for end in ends if end.time is not None}
    places = [settled.get(place.time, place) if place.time else place for place in place_pins(transcript, pins)]
    opened, units = open_at(transcript, [*places, *ends])
    pinned, final = units[: len(pins)], units[len(pins) :]
    if (np.diff(final, prepend=0) <= 0).any():
        raise misfit(["chapters"], "Its chapters are not in the order of the turns.")
    is_over = live is not None and has_ended(transcript, live)
    if options.segments and len(final) >= options.segments:
        message = f"{len(final)} chapters are already final. Ask for more segments, or leave this option out."
        raise InputError("too_few_segments", message, ["options", "segments"])
    firsts, closed = [0, *final.tolist()], len(opened) if is_over else final.max(initial=0)
    taken, titles, items = set(firsts), dict[int, str](), dict[int, int]()
    for index, (pin, unit) in enumerate(zip(pins, pinned.tolist(), strict=True)):
        if unit < closed and unit not in taken:
            raise refuse_pin(index, "pin_in_final", "This is inside a final chapter. Remove it, or send `live: true`.")
        taken.add(unit)
        if options.segments and len(taken) > options.segments:
            message = f"With this pin there are {len(taken)} segments, and `segments` is {options.segments}. Raise it."
            raise refuse_pin(index, "too_many_pins", message)
        if pin.title and titles.setdefault(unit, pin.title) != pin.title:
            raise refuse_pin(index, "bad_pin", "An earlier pin gives this place another title. Remove one.")
        if "agenda_item" in pin.model_fields_set:
            item = OFF if pin.agenda_item is None else pin.agenda_item
            if item >= len(options.agenda or ()):
                raise refuse_pin(index, "bad_pin", f"The agenda has no item {item}. Items count from 0.")
            if items.setdefault(unit, item) != item:
                raise refuse_pin(index, "bad_pin", "An earlier pin gives this place another item. Remove one.")
    kept = {firsts[number]: item for number, item in final_items(live, options.agenda or ()).items()} if live else {}
    return Anchors(opened, np.unique(pinned[pinned > 0]) - 1, titles, items, kept, final - 1, is_over)
