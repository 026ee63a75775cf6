"""What every feature is computed from, and how features are named and registered."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property, wraps
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

import numpy as np

from segmenter.arrays import Floats, Ints, running_total
from segmenter.features.chains import MEETING, Parameters
from segmenter.text.lexicon import Lexicon, Terms
from segmenter.transcript.units import Transcript

Side = Literal["left", "right", "both"]
Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

_WHERE = {"left": "in the {} before", "right": "in the {} after", "both": "within {}"}


@dataclass(frozen=True)
class Recipe:
    """All that features depend on besides the transcript. A model file records its own."""

    lexicon: Lexicon = field(default_factory=Lexicon)
    chains: Parameters = MEETING
    cue_words: Sequence[str] = ()
    phrases: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def to_plain(self) -> dict[str, Any]:
        return {
            "lexicon": self.lexicon.to_plain(),
            "chains": asdict(self.chains),
            "cue_words": list(self.cue_words),
            "phrases": {group: list(phrases) for group, phrases in self.phrases.items()},
        }

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "Recipe":
        chains = Parameters(**plain["chains"])
        return cls(Lexicon.from_plain(plain["lexicon"]), chains, plain["cue_words"], plain["phrases"])


class Meeting:
    """A transcript under one recipe, with the intermediate results that features share."""

    def __init__(self, transcript: Transcript, recipe: Recipe) -> None:
        self.transcript = transcript
        self.recipe = recipe
        self.memo: dict[tuple[Any, ...], Any] = {}
        # Where each break is: in seconds since the first turn, and in tokens.
        self.times: Floats = transcript.clock[1:]
        self.positions: Ints = transcript.token_offsets[1:-1]
        self.ends: Floats = transcript.end - float(transcript.start[0])
        self.sizes: Ints = np.diff(transcript.token_offsets)

    @cached_property
    def terms(self) -> Terms:
        return self.recipe.lexicon.terms(self.transcript.tokens)


def shared(
    compute: Callable[Concatenate[Meeting, Arguments], Value],
) -> Callable[Concatenate[Meeting, Arguments], Value]:
    """Compute once for each meeting. The result goes when the meeting does."""

    @wraps(compute)
    def remembered(meeting: Meeting, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        key = (compute, *args)
        if key not in meeting.memo:
            meeting.memo[key] = compute(meeting, *args, **kwargs)
        result: Value = meeting.memo[key]
        return result

    return remembered


Measure = Callable[[Meeting, Side, int], Floats]


class Signal(NamedTuple):
    measure: Measure
    family: str
    wording: str
    unit: str


SIGNALS: dict[str, Signal] = {}


def signal(family: str, wording: str, unit: str = "s") -> Callable[[Measure], Measure]:
    """Register a measure under its function's name, which model files record: never rename or redefine one.

    In `wording`, `{window}` becomes "in the 30 s before", and `{size}` "30 s".
    """

    def register(measure: Measure) -> Measure:
        SIGNALS[measure.__name__] = Signal(measure, family, wording, unit)
        return measure

    return register


class Feature(NamedTuple):
    """One signal in one window."""

    signal: str
    side: Side = "both"
    size: int = 0

    def measure(self, meeting: Meeting) -> Floats:
        return SIGNALS[self.signal].measure(meeting, self.side, self.size)

    @property
    def family(self) -> str:
        return SIGNALS[self.signal].family

    @property
    def wording(self) -> str:
        size = f"{self.size} {SIGNALS[self.signal].unit}"
        return SIGNALS[self.signal].wording.format(window=_WHERE[self.side].format(size), size=size)


def time_window(meeting: Meeting, side: Side, seconds: int) -> tuple[Floats, Floats]:
    times = meeting.times
    return times if side == "right" else times - seconds, times if side == "left" else times + seconds


@shared
def unit_window(meeting: Meeting, side: Side, seconds: int) -> tuple[Ints, Ints]:
    """The range of units that start in each break's window. The unit after the break is on its right."""
    clock = meeting.transcript.clock
    after = np.arange(1, len(clock))
    return (
        after if side == "right" else np.searchsorted(clock, meeting.times - seconds),
        after if side == "left" else np.searchsorted(clock, meeting.times + seconds, "right"),
    )


@shared
def token_window(meeting: Meeting, side: Side, words: int) -> tuple[Ints, Ints]:
    positions = meeting.positions
    return (
        positions if side == "right" else np.maximum(positions - words, 0),
        positions if side == "left" else np.minimum(positions + words, len(meeting.transcript.tokens)),
    )


def window_sum(values: Any, window: tuple[Ints, Ints]) -> Floats:
    total = running_total(values)
    return total[window[1]] - total[window[0]]


class Curve(NamedTuple):
    """A running total over time, straight between its knots."""

    knots: Floats
    totals: Floats

    def within(self, meeting: Meeting, side: Side, seconds: int) -> Floats:
        totals = np.interp(np.array(time_window(meeting, side, seconds)), self.knots, self.totals)
        result: Floats = totals[1] - totals[0]
        return result

    def relative(self, meeting: Meeting, side: Side, seconds: int, floor: float) -> Floats:
        """The window's rate over the meeting's, each raised by `floor` so that "none" reads as usual."""
        start, stop = time_window(meeting, side, seconds)
        duration = meeting.transcript.duration
        length = np.maximum(np.minimum(stop, duration) - np.maximum(start, 0), 1.0)
        usual = float(self.totals[-1]) / max(duration, 1.0)
        result: Floats = (self.within(meeting, side, seconds) / length + floor) / (usual + floor)
        return result


def spread(start: Floats, end: Floats, amount: Floats) -> Curve:
    """The running total of amounts, each spread evenly from its start to its end."""
    end = np.maximum(end, start + 0.01)
    rate = amount / np.maximum(end - start, 0.005)
    knots = np.concatenate((start, end))
    order = np.argsort(knots, kind="stable")
    # Rounding keeps what is left of a rate, after its end, from adding up over a long silence.
    slope = np.cumsum(np.concatenate((rate, -rate))[order]).round(6)
    return Curve(knots[order], running_total(slope[:-1] * np.diff(knots[order])))
