"""LCseg and the window cosine, against the formulas written out plainly."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from segmenter.evaluation.reproduction.stem_classes import refine
from segmenter.features import chains
from segmenter.features.cohesion import rarity, window_cosine
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.text.lexicon import Lexicon
from segmenter.text.tokens import WORDS_1, split_word
from segmenter.transcript.building import build_transcript

WORDS = ["cell", "brake", "phone", "tent", "the"]
TEXTS = st.lists(st.lists(st.sampled_from(WORDS), max_size=5), min_size=2, max_size=25)


def cosine(left, right):
    norm = math.sqrt(sum(v * v for v in left.values()) * sum(v * v for v in right.values()))
    return sum(value * right.get(key, 0) for key, value in left.items()) / norm if norm else 0


@pytest.mark.parametrize("least", sorted({1, chains.MEETING.least_frequency, chains.TEXT.least_frequency}))
@given(TEXTS, st.integers(1, 5), st.integers(1, 4))
def test_cohesion_is_the_cosine_of_chain_scores(least, text, hiatus, window):
    found = sorted((WORDS.index(word), unit) for unit, words in enumerate(text) for word in words)
    runs = []
    for stem, unit in found:
        if not runs or runs[-1][0] != stem or unit - runs[-1][1][-1] > hiatus:
            runs.append((stem, []))
        runs[-1][1].append(unit)

    def weights(low, high):
        spans = enumerate(units for _, units in runs if len(units) >= least)
        return {i: len(u) * math.log(len(text) / (u[-1] - u[0] + 1)) for i, u in spans if u[0] <= high and u[-1] >= low}

    expected = [cosine(weights(b - window + 1, b), weights(b + 1, b + window)) for b in range(len(text) - 1)]
    stem, unit = np.array(found, np.int64).reshape(-1, 2).T
    curve, _ = chains.analyse(stem, unit, len(text), chains.Parameters(hiatus, window, 1, least))
    assert curve == pytest.approx(expected, abs=0.02)


@given(TEXTS, st.integers(1, 12))
def test_window_cosine_equals_that_of_count_vectors(text, size):
    meeting = Meeting(build_transcript([{"words": words} for words in text]), Recipe())
    weights = np.round(rarity(meeting)[meeting.terms.stem] ** 2 * 16) ** 0.5
    terms = list(zip(meeting.terms.stem, meeting.terms.position, weights, strict=True))

    def counts(low, high):
        return sum((Counter({stem: weight}) for stem, place, weight in terms if low <= place < high), Counter())

    expected = [cosine(counts(p - size, p), counts(p, p + size)) for p in meeting.positions]
    assert window_cosine(meeting, size) == pytest.approx(expected)


def test_selection_with_the_count_known_and_unknown():
    probability = np.array([0, 0.2, 0, 0.6, 0.05, 0.7])
    assert chains.select(probability, chains.TEXT, segments=4).tolist() == [1, 3, 5]
    # The mean of those over 0.1 is 0.5, and half their deviation is 0.108.
    assert chains.select(probability, chains.TEXT).tolist() == [3, 5]


@pytest.mark.parametrize(
    ("word", "tokens"),
    [
        ("Бюджет,", ("бюджет",)),
        ("बजट।", ("बजट",)),
        ("cafe\u0301", ("café",)),
        ("予算案", ("予算", "算案")),
        ("...", ()),
    ],
)
def test_tokens_in_any_script(word, tokens):
    assert split_word(word) == tokens


def test_corpus_stemming_parts_words_that_never_meet():
    texts = [["university", "universities"] * 3, ["universe"] * 2, ["filler"] * 5000]
    refined = refine(Lexicon(), [WORDS_1.tokenise(text) for text in texts])
    assert Lexicon().stem("universe") == Lexicon().stem("university")
    assert refined.stem("university") == refined.stem("universities") != refined.stem("universe")
