"""Peaks of a score. A model file records its own constants for each class here."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Bools, Floats, Ints
from segmenter.decoding.selection import pick
from segmenter.transcript.nearby import mass


@dataclass(frozen=True)
class Spacing:
    """What counts as a peak."""

    # Two peaks closer than this many seconds are one boundary, uncertainly placed.
    apart: float
    # No peak is nearer than this to either end of the meeting.
    margin: float
    # A peak's strength is above this.
    least: float

    def peaks(self, times: Floats, duration: float, strength: Floats, rank: Floats) -> Ints:
        """The best-ranked break of each neighbourhood."""
        eligible = (strength > self.least) & (times >= self.margin) & (times <= duration - self.margin)
        return pick(times, rank, eligible, (-self.apart, duration + self.apart), self.apart)


@dataclass(frozen=True)
class Gathering:
    """How a peak collects the probability around it."""

    seconds: float
    # The power of a break's own probability in its rank.
    own_power: float


@dataclass(frozen=True)
class Suppression:
    """Non-maximum suppression: a peak that would make a short chapter is dropped, unless its confidence is `sure`."""

    # Seconds from a stronger peak, and from either end of the meeting.
    apart: float
    margin: float
    sure: float

    def survivors(self, times: Floats, duration: float, confidence: Floats) -> Bools:
        """Which of these peaks may be boundaries.

        >>> times, confidence = np.array([30.0, 100, 150, 200, 240]), np.array([0.4, 0.5, 0.4, 0.9, 0.7])
        >>> Suppression(apart=60, margin=45, sure=0.6).survivors(times, 600, confidence)
        array([False,  True, False,  True,  True])
        """
        survives = confidence >= self.sure
        eligible = survives | (np.minimum(times, duration - times) >= self.margin)
        survives[pick(times, confidence, eligible, (-self.apart, duration + self.apart), self.apart)] = True
        return survives


class Peaks(NamedTuple):
    breaks: Ints
    # The probability that each has gathered.
    mass: Floats
    # For each break, the strongest peak in reach, or len(breaks) if there is none.
    owner: Ints


def gather(times: Floats, probability: Floats, duration: float, spacing: Spacing, gathering: Gathering) -> Peaks:
    """Probability spreads over neighbouring breaks, so a peak is judged by its surroundings too.

    >>> times, probability = np.array([90.0, 100.0, 300.0]), np.array([0.25, 0.5, 0.125])
    >>> gather(times, probability, 400, Spacing(40, 20, 0.02), Gathering(30, 0.25))
    Peaks(breaks=array([1, 2]), mass=array([0.75 , 0.125]), owner=array([0, 0, 1]))
    """
    around = (mass(times, probability, gathering.seconds / 2) + mass(times, probability, gathering.seconds)) / 2
    rank = around * probability**gathering.own_power
    index = spacing.peaks(times, duration, around, rank)
    after = np.searchsorted(times[index], times)
    sides = np.stack(((after - 1) % (len(index) + 1), after))
    in_reach = np.abs(np.append(times[index], np.inf)[sides] - times) <= gathering.seconds
    claims = np.where(in_reach, np.append(rank[index], 0.0)[sides], -1.0)
    owner = np.where(in_reach.any(axis=0), np.where(claims[0] > claims[1], *sides), len(index))
    return Peaks(index, np.bincount(owner, probability, len(index) + 1)[:-1].astype(np.float64), owner)
