"""Shallow boosted trees, flattened into weighted rules."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import lightgbm
import numpy as np

from segmenter.arrays import Floats, Matrix
from segmenter.methods.rule_set import Condition, Rule, RuleSet

_SETTINGS = {
    "objective": "cross_entropy",
    "max_depth": 3,
    "num_leaves": 8,
    "max_bin": 31,
    "min_data_in_leaf": 30,
    "feature_pre_filter": False,
    "use_missing": False,
    "boost_from_average": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}


class Cases(NamedTuple):
    """`start` is the log-odds that the rules add to."""

    table: Matrix
    target: Floats
    weight: Floats
    start: Floats

    @classmethod
    def join(cls, parts: list["Cases"]) -> "Cases":
        return cls(*(np.concatenate(column, axis=-1) for column in zip(*parts, strict=True)))


def grow(cases: Cases, settings: Mapping[str, Any], seed: int) -> lightgbm.Booster:
    rows = np.ascontiguousarray(cases.table.T)
    data = lightgbm.Dataset(rows, cases.target, weight=cases.weight, init_score=cases.start)
    return lightgbm.train({**_SETTINGS, **settings, "seed": seed}, data)


def flatten(booster: lightgbm.Booster) -> tuple[list[Rule], float]:
    """Rules and a bias that add up to the trees' prediction.

    Each split gives one rule, for its rarer branch: "when this unusual thing holds, add so much".
    """
    weights: dict[tuple[Condition, ...], float] = defaultdict(float)

    def usual_value(node: dict[str, Any], path: tuple[Condition, ...]) -> float:
        if "leaf_value" in node:
            return float(node["leaf_value"])
        branches = []
        for child, above in ((node["left_child"], False), (node["right_child"], True)):
            test = Condition(node["split_feature"], above, _float32_below(node["threshold"]))
            further = (*(c for c in path if (c.feature, c.above) != (test.feature, above)), test)
            count = child.get("leaf_count", child.get("internal_count"))
            branches.append((count, usual_value(child, further), further))
        (_, rare, conditions), (_, usual, _) = sorted(branches)
        weights[tuple(sorted(conditions))] += rare - usual
        return float(usual)

    bias = sum(usual_value(tree["tree_structure"], ()) for tree in booster.dump_model()["tree_info"])
    return [Rule(conditions, weight) for conditions, weight in weights.items()], bias


def _float32_below(threshold: float) -> float:
    """Tables are float32, and rounding a threshold up could carry it past a value."""
    rounded = np.float32(threshold)
    return float(rounded if float(rounded) <= threshold else np.nextafter(rounded, np.float32(-np.inf)))


def learn_rules(
    names: Sequence[str], settings: Mapping[str, Any], seed: int, parts: list[Cases], bias: float = 0.0
) -> RuleSet:
    """`names` are those of the cases' rows. `bias` is added to every case's start, and stays in the rule set."""
    cases = Cases.join(parts)
    if not len(cases.target):
        return RuleSet.of([], names, bias)
    rules, learned_bias = flatten(grow(cases._replace(start=cases.start + bias), settings, seed))
    return RuleSet.of(rules, names, bias + learned_bias)
