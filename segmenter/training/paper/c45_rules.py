"""C4.5rules: a tree's paths, pruned to a few rules. A rule's weight is its confidence."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, gammaln

from segmenter.arrays import Bools, Floats, Matrix
from segmenter.methods.rule_set import Condition, Rule
from segmenter.training.paper.c45 import Path

_CERTAINTY_FACTOR = 0.25
# C4.5's discount on the description length of rules, since features are redundant.
_THEORY_WEIGHT = 0.5
_NATS_PER_BIT = float(np.log(2))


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


def covered_by(conditions: tuple[Condition, ...], table: Matrix) -> Bools:
    """The cases that meet all the conditions."""
    return np.logical_and.reduce(_holds(conditions, table))


def generalise(tests: tuple[Condition, ...], table: Matrix, labels: Bools) -> Rule:
    """Drop conditions, the least useful first, while the pessimistic error does not rise."""
    conditions, holds, wrong = list(tests), _holds(tests, table), ~labels
    failed = (~holds).sum(axis=0)
    while True:
        covered, nearly = failed == 0, failed == 1
        errors, cases = (covered & wrong).sum(), covered.sum()
        error = float(pessimistic_error(errors, cases))
        gained = ~holds[:, nearly]
        without = pessimistic_error(errors + gained[:, wrong[nearly]].sum(axis=1), cases + gained.sum(axis=1))
        if len(conditions) <= 1 or without.min() > error:
            return Rule(tuple(sorted(conditions)), 1 - error)
        worst = int(without.argmin())
        failed -= ~holds[worst]
        holds = np.delete(holds, worst, axis=0)
        del conditions[worst]


def _choice_bits(chosen: ArrayLike, among: ArrayLike) -> Floats:
    """log2 of the binomial coefficient."""
    nats = gammaln(np.add(among, 1)) - gammaln(np.add(chosen, 1)) - gammaln(np.subtract(among, chosen) + 1)
    return nats / _NATS_PER_BIT


def _select(rules: list[Rule], table: Matrix, members: Bools) -> list[Rule]:
    """The subset of minimum description length (rules plus exceptions), by hill climbing from none and from all."""
    if not rules:
        return []
    covers = np.array([covered_by(rule.conditions, table) for rule in rules])
    test_bits = np.array([np.log2(len(table)) + 1 + np.log2(len(np.unique(row))) / 2 for row in table])
    # The order of a rule's conditions carries no information.
    order_bits = gammaln([len(rule.conditions) + 1 for rule in rules]) / _NATS_PER_BIT
    rule_bits = np.array([sum(test_bits[test.feature] for test in rule.conditions) for rule in rules]) - order_bits

    def bits(theory: ArrayLike, count: ArrayLike, covered: ArrayLike, right: ArrayLike) -> Floats:
        exceptions = _choice_bits(np.subtract(covered, right), covered)
        exceptions += _choice_bits(members.sum() - np.asarray(right), len(members) - np.asarray(covered))
        return exceptions + _THEORY_WEIGHT * (theory - gammaln(np.add(count, 1)) / _NATS_PER_BIT)

    def climb(kept: Bools) -> tuple[float, Bools]:
        while True:
            times = covers[kept].sum(axis=0)
            now = (rule_bits[kept].sum(), kept.sum(), (times > 0).sum(), (times[members] > 0).sum())
            sign = np.where(kept, -1, 1)
            changed = covers & np.where(kept[:, None], times == 1, times == 0)
            steps = (rule_bits, 1, changed.sum(axis=1), (changed & members).sum(axis=1))
            after = bits(*(total + sign * step for total, step in zip(now, steps, strict=True)))
            if after.min() >= bits(*now) - 1e-9:
                return float(bits(*now)), kept
            kept[after.argmin()] ^= True

    _, best = min((climb(np.full(len(rules), start)) for start in (False, True)), key=lambda found: found[0])
    return sorted((rule for rule, keep in zip(rules, best, strict=True) if keep), key=lambda rule: -rule.weight)


def induce_rules(paths: list[Path], table: Matrix, labels: Bools, rising: Bools) -> list[Rule]:
    """The rules for a boundary, most confident first. The default class is "no boundary", so that needs no rules.

    `rising` says of each feature whether it is higher at boundaries. A test in the other direction only excludes
    cases that another path covers, so it is dropped before pruning.
    """
    along = {tuple(t for t in path.conditions if t.above == rising[t.feature]) for path in paths if path.label}
    general = sorted({generalise(conditions, table, labels) for conditions in along if conditions})
    return _select([rule for rule in general if rule.weight > 0.5], table, labels)
