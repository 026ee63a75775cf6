"""Choosing boundaries from scores, under constraints."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from segmenter.decoding.boundaries import Constraints, choose_topics
from segmenter.decoding.scores import Scores

TIMES = np.arange(1, 10) * 100.0
CONFIDENCE = np.array([0.9, 0.1, 0.6, 0.1, 0.8, 0.7, 0.1, 0.3, 0.1])


def chosen(confidence=CONFIDENCE, **constraints):
    scores = Scores(confidence / 2, confidence, confidence > 0.2, 0.5, list)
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
