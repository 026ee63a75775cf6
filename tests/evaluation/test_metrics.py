"""Metrics and baselines, against independent implementations."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.metrics import segmentation
from scipy.optimize import linear_sum_assignment
from scipy.stats import bootstrap

from segmenter.datasets.labelled import Labelled, Topic
from segmenter.evaluation.baselines.c99 import c99
from segmenter.evaluation.baselines.simple import text_tiling
from segmenter.evaluation.baselines.u00 import u00
from segmenter.metrics import Tally, hits, interval, pk, window_diff
from segmenter.transcript.splitting import SPLITTING

MARKS = st.sets(st.integers(1, 39), max_size=8).map(lambda marks: np.array(sorted(marks), np.int64))


@given(MARKS, MARKS)
def test_pk_and_window_diff_equal_nltk(reference, found):
    texts = ["".join("01"[unit in marks] for unit in range(1, 40)) for marks in (reference, found)]
    width = round(40 / (len(reference) + 1) / 2)
    assert pk(reference, found, 40) == pytest.approx(segmentation.pk(*texts, width))
    assert window_diff(reference, found, 40) == pytest.approx(segmentation.windowdiff(*texts, width))


@given(MARKS, MARKS)
def test_hits_is_the_largest_matching(reference, found):
    near = np.abs(reference[:, None] - found) <= 3
    assert hits(reference, found, 3) == near[linear_sum_assignment(near, maximize=True)].sum()


def test_the_interval_agrees_with_scipys_bootstrap():
    errors = np.random.default_rng(1).random(60)
    low, high = interval([Tally(error, 0, 0, 0, 0, 0) for error in errors])
    expected = bootstrap((100 * errors,), np.mean, method="percentile", random_state=0).confidence_interval
    assert (low.pk, high.pk) == pytest.approx(tuple(expected), abs=1)


def test_a_label_inside_a_turn_is_found_at_its_word():
    turns = [
        {"start": 0, "end": 10, "words": "Hi."},
        {"start": 10, "end": 110, "words": "One two three four five. " * 20},
    ]
    topics = [Topic(turn=0), Topic(turn=1, word=60, start=70)]
    reference = Labelled("m", "c", "s", turns, topics, SPLITTING).reference()
    assert reference.transcript.first_word[reference.units].tolist() == [60]
    # Each sentence lasts 5 s.
    assert [reference.tally(reference.units + late)[2:4] for late in (1, 2, 6, 7)] == [(1, 1), (1, 0), (1, 0), (0, 0)]


def occurrences(text):
    return *np.array(sorted((stem, unit) for unit, stems in enumerate(text) for stem in stems)).T, len(text)


@given(st.lists(st.lists(st.integers(0, 5), min_size=1, max_size=6), min_size=3, max_size=7))
def test_u00_finds_the_cheapest_of_all_segmentations(text):
    words = [stem for unit in text for stem in unit]

    def cost(edges):
        parts = [[stem for unit in text[a:b] for stem in unit] for a, b in pairwise([0, *edges, len(text)])]
        coding = sum(np.log((len(p) + len(set(words))) / (p.count(stem) + 1)) for p in parts for stem in p)
        return coding + len(parts) * np.log(len(words))

    best = [min(map(cost, combinations(range(1, len(text)), count))) for count in range(len(text))]
    assert cost(u00(*occurrences(text))) == pytest.approx(min(best))
    assert cost(u00(*occurrences(text), 3)) == pytest.approx(best[2])


def test_c99_finds_blocks():
    text = [[topic, 10 + topic] for topic, length in enumerate((5, 7, 4)) for _ in range(length)]
    assert c99(*occurrences(text), 3).tolist() == [5, 12]


def test_text_tiling_gives_paragraph_numbers():
    paragraphs = ["cell pack price " * 10] * 20 + ["brake rotor pads " * 10] * 20
    assert min(abs(text_tiling(paragraphs) - 20)) <= 1
    assert not len(text_tiling(["short"]))
