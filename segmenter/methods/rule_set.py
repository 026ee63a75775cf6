"""Rules over features: each is a few conditions and a weight. Evaluated with numpy alone."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from segmenter.arrays import WEIGHT_STEP, Bools, Floats, Ints, number
from segmenter.features.table import Table
from segmenter.schema import Reason

# Columns evaluated at once, which bounds memory.
_COLUMNS = 2048
# The size of a temporary array. A larger one would leave the processor's cache, and need fresh pages from the system.
_BYTES = 1 << 18

# Eight columns to a byte.
Bits = NDArray[np.uint8]


class Condition(NamedTuple):
    """Row `feature` of the matrix that was learned from is above `threshold`, or else at most `threshold`."""

    feature: int
    above: bool
    threshold: float


class Rule(NamedTuple):
    conditions: tuple[Condition, ...]
    weight: float


@dataclass(frozen=True, eq=False)
class RuleSet:
    """Rules read a table's rows by name, so its order and its other rows make no difference."""

    rows: Sequence[str]
    # One entry for each distinct condition. `feature` is a place in `rows`.
    feature: Ints
    above: Bools
    threshold: NDArray[np.float32]
    # One row of conditions for each rule, padded with -1.
    conditions: Ints
    weight: Floats
    bias: float

    @classmethod
    def of(cls, rules: Iterable[Rule], names: Sequence[str], bias: float = 0.0) -> "RuleSet":
        """`names` are those of the rows that the conditions count."""
        rules = list(rules)
        numbers, distinct = number(condition for rule in rules for condition in rule.conditions)
        lengths = np.array([len(rule.conditions) for rule in rules], np.int64)
        conditions = np.full((len(rules), lengths.max(initial=1)), -1)
        conditions[np.arange(conditions.shape[1]) < lengths[:, None]] = numbers
        feature, rows = number(names[condition.feature] for condition in distinct)
        return cls(
            rows,
            feature,
            np.array([condition.above for condition in distinct], bool),
            np.array([condition.threshold for condition in distinct], np.float32),
            conditions,
            np.round(np.array([rule.weight for rule in rules], np.float64) / WEIGHT_STEP) * WEIGHT_STEP,
            float(bias),
        )

    def __add__(self, other: "RuleSet") -> "RuleSet":
        """The rules of both, whose totals add up."""
        rules = [*self._rules(0), *other._rules(len(self.rows))]
        return RuleSet.of(rules, [*self.rows, *other.rows], self.bias + other.bias)

    def _rules(self, first_row: int) -> Iterator[Rule]:
        tests = [*map(Condition, (self.feature + first_row).tolist(), self.above.tolist(), self.threshold.tolist())]
        for places, weight in zip(self.conditions.tolist(), self.weight.tolist(), strict=True):
            yield Rule(tuple(tests[place] for place in places if place >= 0), weight)

    def __len__(self) -> int:
        return len(self.weight)

    def fires(self, table: Table) -> Bools:
        """For each rule and each column of the table, whether all its conditions hold."""
        return _unpacked(self._together(self._holds(table)))[:, : table.values.shape[1]].view(bool)

    def counts(self, table: Table) -> tuple[Ints, Ints]:
        """In how many columns each condition holds, and each rule."""
        holds = self._holds(table) & np.packbits(np.ones(table.values.shape[1], bool))
        return _ones(holds[:-1]), _ones(self._together(holds))

    def _holds(self, table: Table) -> Bits:
        """A row for each condition, and a last one that always holds."""
        thresholds, rows, flips = self._layout
        values = table.rows(self.rows) if self.rows else np.zeros((1, table.values.shape[1]), np.float32)
        step = 1 + _BYTES // max(values.size, 1)
        # With its usual buffer, numpy copies each threshold out along the row, which doubles the time.
        with np.errstate():
            np.setbufsize(256)
            passed = [np.packbits(values > thresholds[i : i + step], axis=2) for i in range(0, len(thresholds), step)]
        return np.concatenate(passed).reshape(thresholds.size, passed[0].shape[2]).take(rows, axis=0) ^ flips

    def _together(self, holds: Bits) -> Bits:
        together = holds.take(self.conditions[:, 0], axis=0)
        for column in self.conditions.T[1:]:
            together &= holds.take(column, axis=0)
        return together

    @cached_property
    def _layout(self) -> tuple[NDArray[np.float32], Ints, NDArray[np.uint8]]:
        """A column of thresholds for each feature, each condition's place in them, and whether it is negated."""
        distinct = [np.unique(self.threshold[self.feature == f]) for f in range(len(self.rows) or 1)]
        # Nothing is above the spare last place, so its opposite stands for "no condition".
        thresholds = np.full((len(distinct), max(map(len, distinct)) + 1), np.inf, np.float32)
        for row, values in zip(thresholds, distinct, strict=True):
            row[: len(values)] = values
        places = (thresholds[self.feature] < self.threshold[:, None]).sum(axis=1)
        rows = np.append(places * len(thresholds) + self.feature, thresholds.size - 1)
        flips = np.where(np.append(self.above, False), 0, 255).astype(np.uint8)
        return thresholds.T[:, :, None].copy(), rows, flips[:, None]

    def total(self, table: Table) -> Floats:
        """The bias plus the weights of the rules that fire.

        >>> rules = [Rule((Condition(0, True, 1),), 0.5), Rule((Condition(0, False, 2),), 0.25)]
        >>> RuleSet.of(rules, ["gap"], -1).total(Table(("gap",), np.array([[1, 2, 3]], np.float32)))
        array([-0.75, -0.25, -0.5 ])
        """
        return np.concatenate([*map(self._sum, table.blocks(_COLUMNS))]).astype(np.float64) + self.bias

    def _sum(self, table: Table) -> NDArray[np.float32]:
        fired, weight = self._together(self._holds(table)), self.weight.astype(np.float32)
        total, step = np.zeros(8 * fired.shape[1], np.float32), _BYTES // max(8 * fired.shape[1], 1)
        for first in range(0, len(self), step):
            total += np.einsum("r,rb->b", weight[first : first + step], _unpacked(fired[first : first + step]))
        return total[: table.values.shape[1]]

    def strongest(self, table: Table, most: int) -> Iterator[list[int]]:
        """For each column, the heaviest rules that fire in favour of it."""
        order = np.argsort(-self.weight, kind="stable")[: (self.weight > 0).sum()]
        for block in table.blocks(_COLUMNS):
            yield from (order[fired][:most].tolist() for fired in self.fires(block)[order].T)

    def features_of(self, rule: int) -> list[str]:
        return [self.rows[self.feature[i]] for i in self.conditions[rule].tolist() if i >= 0]

    def reason(self, rule: int, wording: Callable[[str], str]) -> Reason:
        if (rule, wording) not in self._worded:
            parts = (
                f"{wording(self.rows[self.feature[i]])} {'≤>'[int(self.above[i])]} {_short(self.threshold[i])}"
                for i in self.conditions[rule].tolist()
                if i >= 0
            )
            self._worded[rule, wording] = "; and ".join(parts) or "otherwise"
        return {"rule": self._worded[rule, wording], "weight": round(float(self.weight[rule]), 4)}

    @cached_property
    def _worded(self) -> dict[tuple[int, Callable[[str], str]], str]:
        return {}

    def to_plain(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__} | {"rows": list(self.rows)}

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any], *registries: Container[str]) -> "RuleSet":
        if not all(any(name in known for known in registries) for name in plain["rows"]):
            raise ValueError("unknown signal")
        return cls(**plain)


def _unpacked(rows: Bits) -> NDArray[np.uint8]:
    return np.unpackbits(rows.ravel()).reshape(len(rows), 8 * rows.shape[1])


def _ones(rows: Bits) -> Ints:
    return np.bitwise_count(rows).sum(axis=1, dtype=np.int64)


def _short(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 100 else f"{round(float(value), 3) + 0:.3g}"
