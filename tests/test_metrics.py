"""Metrics and baselines, against independent implementations."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.metrics import segmentation
from scipy.optimize import linear_sum_assignment

from segmenter.evaluation.baselines.c99 import c99
from segmenter.evaluation.baselines.simple import text_tiling
from segmenter.evaluation.baselines.u00 import u00
from segmenter.metrics import Score, hits, pk, summarise, window_diff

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


def test_f1_and_count_ratio_are_pooled():
    summary = summarise([Score(0.1, 0.2, hits=1, found=1, labelled=4), Score(0.3, 0.4, hits=2, found=5, labelled=4)])
    assert (summary.pk, summary.f1, summary.count_ratio) == pytest.approx((20, 6 / 14, 0.75))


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
