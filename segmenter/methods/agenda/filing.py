"""The item of each chapter, and the time spent on each item."""

from typing import NamedTuple

import numpy as np

from segmenter.arrays import Floats, Ints, heaviest_label
from segmenter.decoding.agenda import OFF
from segmenter.decoding.anchors import Anchors
from segmenter.decoding.selection import pick
from segmenter.features.meeting import Meeting
from segmenter.methods.agenda import Followed


class Filed(NamedTuple):
    # For each segment, its item or OFF.
    items: Ints
    # For each item. Seconds are those of the talk on it, however that is divided into chapters.
    seconds: Floats
    confidence: Floats
    # The final segments to which a pin gives another item.
    refiled: set[int]
    # False if no talk is on any item, before pins take any away.
    is_used: bool
    is_by_order: bool


def file_talk(meeting: Meeting, followed: Followed, breaks: Ints, anchors: Anchors) -> Filed:
    """A pin has the last word on its chapter's item, and a final chapter keeps its own."""
    transcript, firsts = meeting.transcript, np.append(0, breaks + 1)
    lengths, given = np.diff(firsts, append=len(transcript)), anchors.final_items | anchors.pinned_items
    is_given = np.repeat(np.isin(firsts, [*given]), lengths)
    item = np.where(is_given, np.repeat([given.get(first, OFF) for first in firsts.tolist()], lengths), followed.item)
    durations = np.diff(transcript.clock, append=transcript.duration)
    seconds = np.bincount(item + 1, durations, len(followed.confidence) + 1)[1:].astype(np.float64)
    confidence = followed.confidence.copy()
    # Pins overrule us: an item that lost all its talk to them was not discussed, and one that they name was.
    is_pinned = np.repeat(np.isin(firsts, [*anchors.pinned_items]), lengths)
    confidence[np.setdiff1d(followed.item[is_pinned], np.append(item, OFF))] = 0
    confidence[np.setdiff1d(item[is_pinned], OFF)] = 1
    settled = firsts[: len(anchors.final) + anchors.has_ended].tolist()
    changed = dict(anchors.pinned_items.items() - anchors.final_items.items())
    refiled = {number for number, first in enumerate(settled) if first in changed}
    is_used = followed.is_used or bool((item != OFF).any())
    items = heaviest_label(item, meeting.sizes, firsts)
    return Filed(items, seconds, confidence, refiled, is_used, followed.is_by_order)


def without_slivers(meeting: Meeting, item: Ints, rank: Floats, seconds: float) -> Ints:
    """Each unit's item, after merging each stretch shorter than `seconds` into a neighbour."""
    kept = pick(meeting.times, rank, np.diff(item) != 0, (0.0, meeting.transcript.duration), seconds)
    firsts = np.append(0, kept + 1)
    return np.repeat(heaviest_label(item, meeting.sizes, firsts), np.diff(firsts, append=len(item)))


def moved_to(item: Ints, times: Floats, fixed: Ints, seconds: float) -> Ints:
    """Each unit's item, after moving each change of item to its mutually nearest fixed break, if within `seconds`.

    >>> moved_to(np.array([0, 0, 1, 1, 2]), np.array([10.0, 20, 30, 90]), np.array([2]), 40)
    array([0, 0, 0, 1, 2])
    """
    changes = np.flatnonzero(np.diff(item))
    if not (len(changes) and len(fixed)):
        return item
    distance = np.abs(times[changes, None] - times[fixed])
    nearest = distance.argmin(axis=1)
    moves = (distance.min(axis=1) < seconds) & (distance.argmin(axis=0)[nearest] == np.arange(len(changes)))
    moved = np.sort(np.where(moves & ~np.isin(changes, fixed), fixed[nearest], changes))
    return np.repeat(item[np.append(0, changes + 1)], np.diff(moved + 1, prepend=0, append=len(item)))
