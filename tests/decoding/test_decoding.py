"""Choosing boundaries from scores, under constraints."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from segmenter.decoding.boundaries import Constraints, choose_topics
from segmenter.decoding.dividing import divide_long
from segmenter.decoding.scores import Scores

TIMES = np.arange(1, 10) * 100.0
CONFIDENCE = np.array([0.9, 0.1, 0.6, 0.1, 0.8, 0.7, 0.1, 0.3, 0.1])


def chosen(confidence=CONFIDENCE, **constraints):
    scores = Scores(confidence / 2, confidence, confidence > 0.2, 0.5, list, list)
    return choose_topics(TIMES, 1000, scores, Constraints(**{"min_seconds": 0} | constraints)).tolist()


@pytest.mark.parametrize(
    ("constraints", "expected"),
    [
        ({}, [0, 2, 4, 5]),
        ({"threshold": 0.25}, [0, 2, 4, 5, 7]),
        ({"min_seconds": 150}, [2, 4]),
        ({"segments": 3}, [0, 4]),
        ({"fixed": np.array([8]), "threshold": 1}, [8]),
        ({"fixed": np.array([3]), "min_seconds": 150}, [3, 5]),
        ({"fixed": np.array([1]), "segments": 3}, [0, 1]),
        ({"allowed": TIMES > 400}, [4, 5]),
        ({"max_seconds": 300}, [0, 2, 4, 5, 7]),
        ({"max_seconds": 500, "threshold": 1}, [4]),
        ({"max_seconds": 400, "segments": 3}, [2, 5]),
        ({"max_seconds": 200, "segments": 2}, [0]),
        ({"max_seconds": 50}, [*range(9)]),
    ],
)
def test_constraints(constraints, expected):
    assert chosen(**constraints) == expected


@given(
    st.lists(st.floats(0, 1), min_size=9, max_size=9),
    st.sets(st.integers(0, 8), max_size=3),
    st.none() | st.integers(4, 9),
    st.integers(0, 400),
)
def test_fixed_breaks_stay_and_the_others_keep_their_distance(confidence, fixed, segments, shortest):
    found = chosen(np.array(confidence), fixed=np.array(sorted(fixed), int), segments=segments, min_seconds=shortest)
    assert fixed <= set(found)
    assert segments is None or len(found) < segments
    places = [0, *TIMES[found], 1000]
    for index in set(found) - fixed:
        assert sorted(abs(TIMES[index] - place) for place in places)[1] >= shortest


@given(
    st.lists(st.integers(1, 99), max_size=7).map(sorted),
    st.lists(st.floats(1, 9), min_size=7, max_size=7),
    st.integers(0, 30),
    st.integers(30, 90),
)
def test_dividing_finds_the_least_excess_and_then_the_least_cost(times, costs, shortest, longest):
    def badness(places):
        lengths = np.diff([0, *(times[place] for place in places), 100])
        return (lengths < shortest).any(), np.maximum(lengths - longest, 0).sum(), sum(costs[place] for place in places)

    every = (places for size in range(len(times) + 1) for places in combinations(range(len(times)), size))
    arrays = (np.zeros(0, int), np.array(costs), np.ones(len(times), bool))
    found = divide_long(np.array(times, float), 100, *arrays, (shortest, longest))
    assert badness(found) == pytest.approx(min(map(badness, every)))
