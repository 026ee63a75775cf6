"""C4.5rules: a tree's paths, pruned to a short ordered list of rules and a default class."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, gammaln

from segmenter.arrays import Bools, Floats, Matrix
from segmenter.methods.rule_set import Condition
from segmenter.training.paper.c45 import Path

_CERTAINTY_FACTOR = 0.25
# Features are redundant, so the bits that spell a rule overstate its cost.
_THEORY_WEIGHT = 0.5
_NATS_PER_BIT = float(np.log(2))


class ClassRule(NamedTuple):
    conditions: tuple[Condition, ...]
    label: bool
    confidence: float


def pessimistic_error(errors: ArrayLike, cases: ArrayLike) -> Floats:
    """The upper limit of the binomial error rate, at C4.5's certainty factor of 25%.

    >>> pessimistic_error([0, 0], [6, 1]).round(3)
    array([0.206, 0.75 ])
    """
    right = np.subtract(cases, errors)
    return np.where(right > 0, betaincinv(np.add(errors, 1), np.maximum(right, 1), 1 - _CERTAINTY_FACTOR), 1.0)


def _holds(conditions: tuple[Condition, ...], table: Matrix) -> Bools:
    rows = [(table[feature] > threshold) == above for feature, above, threshold in conditions]
    return np.array(rows, bool).reshape(len(conditions), table.shape[1])


def generalise(path: Path, table: Matrix, labels: Bools) -> ClassRule:
    """Drop conditions, the least useful first, while the pessimistic error does not rise."""
    conditions, holds, wrong = list(path.conditions), _holds(path.conditions, table), labels != path.label
    failed = (~holds).sum(axis=0)
    while True:
        covered, nearly = failed == 0, failed == 1
        errors, cases = (covered & wrong).sum(), covered.sum()
        error = float(pessimistic_error(errors, cases))
        gained = ~holds[:, nearly]
        without = pessimistic_error(errors + gained[:, wrong[nearly]].sum(axis=1), cases + gained.sum(axis=1))
        if len(conditions) <= 1 or without.min() > error:
            return ClassRule(tuple(sorted(conditions)), path.label, 1 - error)
        worst = int(without.argmin())
        failed -= ~holds[worst]
        holds = np.delete(holds, worst, axis=0)
        del conditions[worst]


def _choice_bits(chosen: ArrayLike, among: ArrayLike) -> Floats:
    result: Floats = gammaln(np.add(among, 1)) - gammaln(np.add(chosen, 1)) - gammaln(np.subtract(among, chosen) + 1)
    return result / _NATS_PER_BIT


def select_for_class(rules: list[ClassRule], table: Matrix, members: Bools) -> list[ClassRule]:
    """The subset that describes the class in the fewest bits, exceptions included, by hill climbing."""
    covers = np.array([_holds(rule.conditions, table).all(axis=0) for rule in rules], bool).reshape(-1, len(members))
    test_bits = np.array([np.log2(len(table)) + 1 + np.log2(len(np.unique(row))) / 2 for row in table])
    # The order of a rule's conditions carries no information.
    order_bits = gammaln([len(rule.conditions) + 1 for rule in rules]) / _NATS_PER_BIT
    rule_bits = np.array([sum(test_bits[test.feature] for test in rule.conditions) for rule in rules]) - order_bits

    def bits(theory: ArrayLike, count: ArrayLike, covered: ArrayLike, right: ArrayLike) -> Floats:
        exceptions = _choice_bits(np.subtract(covered, right), covered)
        exceptions += _choice_bits(members.sum() - np.asarray(right), len(members) - np.asarray(covered))
        result: Floats = exceptions + _THEORY_WEIGHT * (theory - gammaln(np.add(count, 1)) / np.log(2))
        return result

    def climb(kept: Bools) -> tuple[float, Bools]:
        while True:
            times = covers[kept].sum(axis=0)
            now = (rule_bits[kept].sum(), kept.sum(), (times > 0).sum(), (times[members] > 0).sum())
            sign = np.where(kept, -1, 1)
            changed = covers & np.where(kept[:, None], times == 1, times == 0)
            steps = (rule_bits, 1, changed.sum(axis=1), (changed & members).sum(axis=1))
            after = bits(*(total + sign * step for total, step in zip(now, steps, strict=True)))
            if not len(after) or after.min() >= bits(*now) - 1e-9:
                return float(bits(*now)), kept
            kept[after.argmin()] ^= True

    _, best = min((climb(np.full(len(rules), start)) for start in (False, True)), key=lambda found: found[0])
    return sorted((rule for rule, keep in zip(rules, best, strict=True) if keep), key=lambda rule: -rule.confidence)


def _errors(rules: list[ClassRule], covers: list[Bools], default: bool, labels: Bools) -> int:
    predicted = np.full(len(labels), default)
    for rule, covered in zip(reversed(rules), reversed(covers), strict=True):
        predicted[covered] = rule.label
    return int((predicted != labels).sum())


def induce_rules(paths: list[Path], table: Matrix, labels: Bools) -> list[ClassRule]:
    """Rules in the order in which they apply. The last has no conditions, and is the default."""
    general = sorted({generalise(path, table, labels) for path in paths if path.conditions})
    groups = [
        select_for_class([r for r in general if r.label == label and r.confidence > 0.5], table, labels == label)
        for label in (True, False)
    ]

    def covered(rules: list[ClassRule]) -> Bools:
        result = np.zeros(len(labels), bool)
        for rule in rules:
            result |= _holds(rule.conditions, table).all(axis=0)
        return result

    groups.sort(key=lambda group: (covered(group) & (labels != group[0].label)).sum() if group else 0)
    rules = [*groups[0], *groups[1]]
    rest = labels[~covered(rules)]
    default = bool(2 * rest.sum() > len(rest)) if 2 * rest.sum() != len(rest) else bool(labels.mean() > 0.5)
    covers = [covered([rule]) for rule in rules]
    for index in reversed(range(len(rules))):
        others = rules[:index] + rules[index + 1 :], covers[:index] + covers[index + 1 :]
        if _errors(*others, default, labels) < _errors(rules, covers, default, labels):
            rules, covers = others
    rest = labels[~covered(rules)]
    return [*rules, ClassRule((), default, float(((rest == default).sum() + 1) / (len(rest) + 2)))]
