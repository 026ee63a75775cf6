"""The paper's features, worked out by hand."""

import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon
from support import turns_of

from segmenter.features.meeting import Meeting, shared
from segmenter.features.novelty import is_new
from segmenter.features.recipe import Recipe
from segmenter.features.registry import BREAK_SIGNALS, Feature
from segmenter.methods.rules.candidates import PEAK_SIGNALS
from segmenter.training.rules.inputs import STAGES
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


FLOOR = turns_of(
    ("Ana Ruiz", 0, 5, "Welcome all. Now Bob has the pump report?"),  # 8 tokens.
    ("Bob (Acme)", 5, 45, "The pump leaks. " * 30),  # 90.
    ("Cy", 45, 46, "Right."),  # A backchannel, which does not take the floor.
    ("Bob (Acme)", 46, 48, "That is all from me."),  # 5.
    ("Ana Ruiz", 48, 55, "Next, the valve. Valve prices rose. Which valve?"),  # 8.
)


@pytest.mark.parametrize(
    ("feature", "expected"),
    [
        (Feature("words_to_handover", "left", 200), [5, 95, 96, 101]),
        (Feature("words_to_speech", "right", 400), [0, 400, 400, 400]),
        (Feature("words_to_speech", "left", 400), [400, 400, 400, 1]),
        (Feature("neighbour_words", "right"), [8, 8, 8, 0]),
        (Feature("neighbour_silent", "right"), [96, 96, 96, 0]),
        (Feature("words_to_question", "right", 50), [50, 13, 12, 7]),
        (Feature("speaker_share"), np.array([95, 1, 95, 16]) / 112),
        (Feature("from_edge", "both", 9), [5, 9, 9, 7]),
        (Feature("change_rate"), [4 * 60 / 55] * 4),
    ],
)
def test_floor_feature(feature, expected):
    assert measured(Meeting(build_transcript(FLOOR).as_written, Recipe()), feature) == pytest.approx(expected)


def test_a_word_is_new_where_a_lasting_chain_begins():
    meeting = Meeting(build_transcript(FLOOR).as_written, Recipe())
    assert np.flatnonzero(is_new(meeting)).tolist() == [6, 10, 106]  # "pump", "leaks" and "valve".


def test_a_peak_that_opens_like_the_others_echoes_them():
    openings = ["next item please", "next item please", "well who knows", "next item please"]
    turns = [
        {"words": f"{opening} " + " ".join(f"w{n}x{m}" for m in range(200))}
        for n, opening in enumerate(["hi", *openings])
    ]
    candidates = STAGES.candidates(Meeting(build_transcript(turns), Recipe()), np.full(4, 0.5))
    # Three words and two pairs are shared with two other peaks, of 0.25 votes each. By chance, 3 × 3 / 1013 of 0.75.
    shared_gram, own_gram = np.log(0.75 / (0.25 + 0.75 * 9 / 1013)), np.log(0.25 / (0.25 + 0.75 * 3 / 1013))
    same = 5 * shared_gram + own_gram
    assert PEAK_SIGNALS.measure(candidates, ["echo:right:3"]).values[0] == pytest.approx(
        [same, same, 6 * own_gram, same], abs=1e-5
    )


@pytest.mark.parametrize(("speakers", "share"), [("AAAA", 1), ("ABAA", 0.75), ([None] * 4, 0)])
def test_a_monologue_is_told_from_a_transcript_with_no_speakers(speakers, share):
    meeting = Meeting(build_transcript([{"speaker": name, "words": "one two"} for name in speakers]), Recipe())
    assert measured(meeting, Feature("main_speaker_share")).tolist() == [share] * 3
