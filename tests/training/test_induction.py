"""C4.5, C4.5rules, boosting and cue selection."""

import numpy as np
import pytest
from scipy.stats import chi2_contingency, entropy

from segmenter.features.table import Table
from segmenter.methods.rule_set import Condition, RuleSet
from segmenter.training.paper.c45 import Path, best_split, choose_split, grow_tree
from segmenter.training.paper.c45_rules import generalise, induce_rules
from segmenter.training.paper.cue_words import chi_squared
from segmenter.training.paper.fitting import pooled_rules
from segmenter.training.rules.boosting import Cases, flatten, grow


def test_a_split_by_hand():
    split = best_split(np.array([1.0] * 6 + [2.0] * 2), np.array([0, 0, 0, 0, 0, 1, 1, 1], bool))
    gain = entropy([5, 3], base=2) - 6 / 8 * entropy([5, 1], base=2)
    assert split == pytest.approx((1.0, gain, gain / entropy([6, 2], base=2)))


def test_gain_ratio_prefers_what_gain_alone_would_not():
    labels = np.arange(200) < 100
    even = np.r_[np.ones(80), np.zeros(100), np.ones(20)]
    lopsided = np.r_[np.ones(44), np.zeros(156)]
    weak = np.r_[np.ones(55), np.zeros(100), np.ones(45)]
    assert best_split(even, labels).gain > best_split(lopsided, labels).gain
    assert choose_split(np.array([even, lopsided, weak]), labels)[0] == 1


def test_rules_recover_a_noisy_concept_and_drop_an_idle_condition():
    random = np.random.default_rng(0)
    table = random.integers(0, 10, (4, 3000)).astype(np.float32)
    labels = ((table[0] > 5) & (table[1] <= 3)) ^ (random.random(3000) < 0.05)
    rules = induce_rules(grow_tree(table, labels), table, labels, np.array([True, False, True, True]))
    concept = (Condition(0, True, 5), Condition(1, False, 3))
    assert [rule.conditions for rule in rules] == [concept]
    assert generalise((*concept, Condition(2, True, 8)), table, labels).conditions == concept


def test_a_test_that_points_the_wrong_way_is_dropped():
    table = np.array([np.arange(300) % 10], np.float32)
    labels = (table[0] > 4) & (table[0] <= 8)
    band = (Condition(0, False, 8), Condition(0, True, 4))
    assert generalise(band, table, labels).conditions == band
    assert [rule.conditions for rule in induce_rules([Path(band, True)], table, labels, np.array([True]))] == [band[1:]]


def test_no_leaf_is_smaller_than_asked():
    table, labels = np.array([np.arange(100)], np.float32), np.arange(100) >= 90
    assert grow_tree(table, labels)[-1] == Path((Condition(0, True, 89),), True)
    assert grow_tree(table, labels, 15)[-1] == Path((Condition(0, True, 84),), True)


def test_more_counter_examples_give_a_stricter_rule():
    # Of 1,000 cases at each value, 0, 200 and 900 are boundaries. Two to one, the middle value is mostly boundaries.
    table = np.repeat([0] * 20 + [1, 2], 1000)[None].astype(np.float32)
    labels = np.arange(22_000) % 1000 < np.array([0, 200, 900])[table[0].astype(int)]
    rules = pooled_rules(table, labels, np.array([True]), (2, 50), seed=0)
    assert [rule.conditions for rule in rules] == [(Condition(0, True, 1),), (Condition(0, True, 0),), ()]
    assert [rule.weight for rule in rules] == pytest.approx([0.9, 0.55, 0], abs=0.01)


@pytest.mark.parametrize("labels", [np.arange(40) % 5 == 0, np.zeros(40, bool)])
def test_features_that_say_nothing_leave_only_the_default(labels):
    rules = pooled_rules(np.zeros((2, 40), np.float32), labels, np.ones(2, bool), (1, 6), seed=0)
    assert rules == [((), (labels.sum() + 1) / 42)]


def test_flattened_rules_add_up_to_lightgbms_prediction():
    random = np.random.default_rng(0)
    table = random.normal(size=(5, 4500)).astype(np.float32)
    target = (table[0] * table[1] + table[2] > 0.5) * 1.0
    booster = grow(Cases(table, target, np.ones(4500), np.zeros(4500)), {"num_iterations": 30}, 0)
    flat, bias = flatten(booster)
    rules = RuleSet.of(flat, "abcde", bias)
    assert rules.conditions.shape[1] == 3
    assert rules.total(Table(tuple("edcba"), table[::-1])) == pytest.approx(
        booster.predict(table.T, raw_score=True), abs=0.005
    )


def test_chi_squared_equals_scipys():
    assert chi_squared(30, 200, 100, 4000) == pytest.approx(chi2_contingency([[30, 70], [200, 3800]], False).statistic)
