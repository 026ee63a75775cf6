"""Rules over features: each is a few conditions and a weight. Evaluated with numpy alone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from segmenter.arrays import Bools, Floats, Ints, number
from segmenter.schema import Reason

Table = NDArray[np.float32]

# Weights are multiples of this, so their sum is exact, in any order and on any machine.
WEIGHT_STEP = 1 / 4096
# Columns evaluated at once, which bounds memory and stays in the processor's cache.
_BLOCK = 2048


class Condition(NamedTuple):
    """Row `feature` of the table is above `threshold`, or else at most `threshold`."""

    feature: int
    above: bool
    threshold: float


class Rule(NamedTuple):
    conditions: tuple[Condition, ...]
    weight: float


@dataclass(frozen=True)
class RuleSet:
    # One entry for each distinct condition.
    feature: Ints
    above: Bools
    threshold: NDArray[np.float32]
    # One row of conditions for each rule, padded with -1.
    conditions: Ints
    weight: Floats
    bias: float

    @classmethod
    def of(cls, rules: Iterable[Rule], bias: float = 0.0) -> "RuleSet":
        rules = list(rules)
        numbers, distinct = number(condition for rule in rules for condition in rule.conditions)
        lengths = np.array([len(rule.conditions) for rule in rules], np.int64)
        conditions = np.full((len(rules), lengths.max(initial=1)), -1)
        conditions[np.arange(conditions.shape[1]) < lengths[:, None]] = numbers
        return cls(
            np.array([condition.feature for condition in distinct], np.int64),
            np.array([condition.above for condition in distinct], bool),
            np.array([condition.threshold for condition in distinct], np.float32),
            conditions,
            np.round(np.array([rule.weight for rule in rules], np.float64) / WEIGHT_STEP) * WEIGHT_STEP,
            float(bias),
        )

    def __len__(self) -> int:
        return len(self.weight)

    def fires(self, table: Table) -> Bools:
        """For each rule and each column of the table, whether all its conditions hold."""
        thresholds, rows, flips = self._layout
        # Eight columns to a byte.
        passed = np.packbits(table[: len(thresholds), None] > thresholds[:, :, None], axis=2)
        holds = passed.reshape(thresholds.size, passed.shape[2]).take(rows, axis=0) ^ flips
        together = holds.take(self.conditions[:, 0], axis=0)
        for column in self.conditions.T[1:]:
            together &= holds.take(column, axis=0)
        return np.unpackbits(together.ravel()).reshape(len(self), 8 * together.shape[1])[:, : table.shape[1]].view(bool)

    @cached_property
    def _layout(self) -> tuple[NDArray[np.float32], Ints, NDArray[np.uint8]]:
        """A row of distinct thresholds for each feature, and each condition's place in them and its sense."""
        distinct = [np.unique(self.threshold[self.feature == f]) for f in range(self.feature.max(initial=0) + 1)]
        # Nothing is above the spare last place, so its opposite stands for "no condition".
        thresholds = np.full((len(distinct), max(map(len, distinct)) + 1), np.inf, np.float32)
        for row, values in zip(thresholds, distinct, strict=True):
            row[: len(values)] = values
        places = (thresholds[self.feature] < self.threshold[:, None]).sum(axis=1)
        rows = np.append(self.feature * thresholds.shape[1] + places, thresholds.size - 1)
        return thresholds, rows, np.where(np.append(self.above, False), 0, 255).astype(np.uint8)[:, None]

    def _blocks(self, table: Table) -> Iterator[Bools]:
        return (self.fires(table[:, first : first + _BLOCK]) for first in range(0, table.shape[1] or 1, _BLOCK))

    def total(self, table: Table) -> Floats:
        """The bias plus the weights of the rules that fire.

        >>> rules = RuleSet.of([Rule((Condition(0, True, 1),), 0.5), Rule((Condition(0, False, 2),), 0.25)], -1)
        >>> rules.total(np.array([[1, 2, 3]], np.float32))
        array([-0.75, -0.25, -0.5 ])
        """
        weight = self.weight.astype(np.float32)
        sums = [np.einsum("r,rb->b", weight, fired.view(np.uint8)) for fired in self._blocks(table)]
        return np.concatenate(sums).astype(np.float64) + self.bias

    def first_match(self, table: Table) -> Ints:
        """For each column, the first rule that fires. An ordered list ends with one that always does."""
        return np.concatenate([fired.argmax(axis=0) for fired in self._blocks(table)])

    def reasons(self, column: Table, names: Sequence[str], most: int) -> list[Reason]:
        """The heaviest rules that fire in favour of one break."""
        fired = np.flatnonzero(self.fires(column[:, None])[:, 0] & (self.weight > 0))
        best = fired[np.argsort(-self.weight[fired], kind="stable")[:most]]
        return [self.reason(rule, names) for rule in best.tolist()]

    def reason(self, rule: int, names: Sequence[str]) -> Reason:
        parts = (
            f"{names[self.feature[index]]} {'>' if self.above[index] else '≤'} {_short(self.threshold[index])}"
            for index in self.conditions[rule].tolist()
            if index >= 0
        )
        return {"rule": "; and ".join(parts) or "otherwise", "weight": round(float(self.weight[rule]), 4)}

    def to_plain(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "RuleSet":
        return cls(**plain)


def _short(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 100 else f"{round(float(value), 3) + 0:.3g}"
