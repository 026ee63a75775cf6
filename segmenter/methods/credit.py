"""How much each family of features adds to a break's score, beyond what it adds to the meeting's usual break."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from segmenter.arrays import Ints, number, ratio
from segmenter.features.table import Table
from segmenter.methods.rule_set import RuleSet

# Enough breaks to tell what is usual.
_MOST_SURVEYED = 1000
_BLOCK = 1000


def family_credit(rules: RuleSet, table: Table, columns: Ints, family_of: Callable[[str], str]) -> list[Counter[str]]:
    """For each of these columns. A rule's weight is shared among its conditions by how rare each is in this meeting.

    Here the rule adds 2 at the last break and 0.5 on average. Its condition on `a` always holds, and gets nothing:

    >>> from segmenter.methods.rule_set import Condition, Rule
    >>> rules = RuleSet.of([Rule((Condition(0, True, 0), Condition(1, True, 0)), 2)], "ab")
    >>> table = Table(("a", "b"), np.array([[1, 1, 1, 1], [0, 0, 0, 1]], np.float32))
    >>> family_credit(rules, table, np.array([3]), str.upper)
    [Counter({'B': 1.5, 'A': 0.0})]
    """
    count = table.values.shape[1]
    if not (len(columns) and rules.rows):
        return [Counter() for _ in columns]
    survey = table.at(np.arange(0, count, 1 + count // _MOST_SURVEYED))
    (holds, fires), surveyed = rules.counts(survey), survey.values.shape[1]
    # A rule's padding, -1, reads the last entry.
    rarity = np.append(-np.log((holds + 1) / (surveyed + 1)), 0)[rules.conditions]
    family, families = number(map(family_of, rules.rows))
    shares = np.zeros((len(families), len(rules)))
    places = (np.append(family[rules.feature], 0)[rules.conditions], np.arange(len(rules))[:, None])
    np.add.at(shares, places, ratio(rarity, rarity.sum(axis=1, keepdims=True)) * rules.weight[:, None])
    usual = fires[:, None] / surveyed
    credit = np.hstack([shares @ (rules.fires(block) - usual) for block in table.at(columns).blocks(_BLOCK)]).round(6)
    return [Counter(dict(zip(families, column, strict=True))) for column in credit.T.tolist()]
