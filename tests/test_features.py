"""The paper's features, worked out by hand."""

import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon
from support import turns_of

from segmenter.features.meeting import Meeting, shared
from segmenter.features.recipe import Recipe
from segmenter.features.registry import BREAK_SIGNALS, Feature
from segmenter.transcript.building import build_transcript

TURNS = turns_of(
    ("A", 0, 4, "one two three four."),
    ("B", 6, 10, "okay so is it?"),  # After a gap of 2 s.
    ("A", 13, 15, "yes so."),  # A pause of 3 s, since it follows a question.
    ("A", 16, 20, "so next up battery."),  # A pause of 1 s, inside one speaker's speech.
    ("B", 18, 22, "and okay"),  # Overlaps for 2 s.
)


def measured(meeting, feature):
    return BREAK_SIGNALS.measure(meeting, [feature.name])[feature.name]


@pytest.mark.parametrize(
    ("feature", "expected"),
    [
        (Feature("gaps", "left", 30), [2, 2, 2, 2]),
        (Feature("gaps", "left", 8), [2, 1, 0, 0]),
        (Feature("gaps", "right", 30), [0, 0, 0, 0]),
        (Feature("silence", "left", 30), [2, 5, 6, 6]),
        (Feature("silence_here"), [2, 3, 1, 0]),
        (Feature("overlap", "right", 6), [0, 1, 2, 2]),
        (Feature("overlap", "left", 30), [0, 0, 0, 0]),
        (Feature("cue_openers", "right", 1), [2, 0, 1, 0]),
        (Feature("cue_openers", "both", 7), [2, 3, 1, 1]),
        (Feature("transition_phrases", "right", 4), [0, 1, 1, 0]),
        (Feature("run_length", "right", 400), [4, 6, 4, 2]),
    ],
)
def test_feature(feature, expected):
    recipe = Recipe(cue_words=["okay", "so"], phrases={"transition": ["next up", "next item"]})
    assert measured(Meeting(build_transcript(TURNS), recipe), feature) == pytest.approx(expected)


def test_activity_change_is_the_jensen_shannon_divergence():
    meeting = Meeting(build_transcript(TURNS), Recipe())
    expected = jensenshannon(np.array([4, 4]), np.array([6, 2]), base=2) ** 2
    assert measured(meeting, Feature("activity_change", "both", 60))[1] == pytest.approx(expected)


def test_a_shared_result_depends_on_keyword_arguments_too():
    calls = []

    @shared
    def scaled(meeting, factor=1):
        calls.append(factor)
        return factor * len(meeting.times)

    meeting = Meeting(build_transcript(TURNS), Recipe())
    assert [scaled(meeting, factor=n) for n in (2, 3, 2)] + [scaled(meeting)] == [8, 12, 8, 4]
    assert calls == [2, 3, 1]
