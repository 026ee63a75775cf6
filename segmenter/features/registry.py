"""How signals are registered, and how model files name them."""

from collections.abc import Callable, Iterable, MutableMapping
from functools import lru_cache
from typing import Generic, Literal, NamedTuple, TypeVar, cast, get_args

import numpy as np

from segmenter.arrays import Floats
from segmenter.features.meeting import Meeting
from segmenter.features.table import Table

Side = Literal["left", "right", "both"]
Subject = TypeVar("Subject")
Measure = Callable[[Subject, Side, int], Floats]

_ROUNDING_ERROR = 1e-9
_WHERE = {"left": "in the {} before", "right": "in the {} after", "both": "within {}"}
_WAY = {"left": "before", "right": "after", "both": "on either side"}


class Feature(NamedTuple):
    """One signal in one window.

    >>> Feature("silence", "left", 15).name, Feature.named("duration")
    ('silence:left:15', Feature(signal='duration', side='both', size=0))
    """

    signal: str
    side: Side = "both"
    size: int = 0

    @property
    def name(self) -> str:
        return self.signal if self == Feature(self.signal) else f"{self.signal}:{self.side}:{self.size}"

    @staticmethod
    @lru_cache(4096)
    def named(name: str) -> "Feature":
        if ":" not in name:
            return Feature(name)
        signal, side, size = name.split(":")
        if side not in get_args(Side):
            raise ValueError(f"unknown side {side!r}")
        return Feature(signal, cast(Side, side), int(size))


class Signal(NamedTuple, Generic[Subject]):
    measure: Measure[Subject]
    family: str
    wording: str
    unit: str
    # Signals that tell a reader the same thing share a theme, and an explanation mentions it once.
    theme: str
    # It has one value for the whole meeting.
    per_meeting: bool

    @property
    def is_directed(self) -> bool:
        """Whether its side is a direction to look in, rather than the place of a window."""
        return "{side}" in self.wording


class Catalogue(Generic[Subject]):
    """Signals, looked up by the name of any of their features."""

    def __init__(self, signals: MutableMapping[str, Signal[Subject]]) -> None:
        self.signals = signals

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and Feature.named(name).signal in self.signals

    def __getitem__(self, name: str) -> Signal[Subject]:
        return self.signals[Feature.named(name).signal]

    def family(self, name: str) -> str:
        return self[name].family

    def wording(self, name: str) -> str:
        feature, found = Feature.named(name), self[name]
        size = f"{feature.size} {found.unit}"
        return found.wording.format(window=_WHERE[feature.side].format(size), size=size, side=_WAY[feature.side])


class Registry(Catalogue[Subject]):
    """The signals that are measured on one kind of subject, which has `columns` cases."""

    def __init__(self, columns: Callable[[Subject], int]) -> None:
        super().__init__({})
        self._columns = columns

    def register(
        self, family: str, wording: str, unit: str = "s", name: str = "", theme: str = "", per_meeting: bool = False
    ) -> Callable[[Measure[Subject]], Measure[Subject]]:
        """A decorator. Model files record the function's name: never rename or redefine one.

        In `wording`, `{window}` becomes "in the 30 s before", `{size}` "30 s", and `{side}` "before".
        """

        def add(measure: Measure[Subject]) -> Measure[Subject]:
            if (key := name or measure.__name__) in self.signals:
                raise ValueError(f"There is already a signal called {key}.")
            self.signals[key] = Signal(measure, family, wording, unit, theme or key, per_meeting)
            return measure

        return add

    def measure(self, subject: Subject, names: Iterable[str]) -> Table:
        names = tuple(names)
        values = np.empty((len(names), self._columns(subject)), np.float32)
        if values.size:
            for row, (signal, side, size) in zip(values, map(Feature.named, names), strict=True):
                row[:] = self.signals[signal].measure(subject, side, size)
        # Rules often test a sign, and that of a rounding error differs between processors.
        values[np.abs(values) < _ROUNDING_ERROR] = 0
        return Table(names, values)


BREAK_SIGNALS: Registry[Meeting] = Registry(lambda meeting: len(meeting.times))
signal = BREAK_SIGNALS.register
