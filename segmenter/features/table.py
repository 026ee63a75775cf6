"""Measured features, addressed by name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from segmenter.arrays import Ints, Matrix


@dataclass(frozen=True)
class Table:
    """A named row for each feature, and a column for each break.

    >>> Table(("a", "b"), np.array([[1, 2], [3, 4]], np.float32)).at(np.array([1])).rows(["b", "a"]).tolist()
    [[4.0], [2.0]]
    """

    names: tuple[str, ...]
    values: Matrix

    @cached_property
    def _place(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.names)}

    def __getitem__(self, name: str) -> Matrix:
        return self.values[self._place[name]]

    def rows(self, names: Sequence[str]) -> Matrix:
        return self.values[[self._place[name] for name in names]]

    def at(self, columns: Ints) -> "Table":
        return Table(self.names, self.values[:, columns])

    def blocks(self, size: int) -> Iterator["Table"]:
        """So many columns at a time. There is always at least one block."""
        for first in range(0, self.values.shape[1] or 1, size):
            yield Table(self.names, self.values[:, first : first + size])

    def __add__(self, other: "Table") -> "Table":
        """The rows of both."""
        return Table(self.names + other.names, np.concatenate((self.values, other.values)))
