"""The plain sentences that explain a boundary."""

import pytest
from support import turns_of

from segmenter.chapters.reasons.sentences import Scene
from segmenter.chapters.reasons.why import why
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.transcript.building import build_transcript

TURNS = turns_of(
    ("Bo Chen", 0, 200, "The brakes squeal and the pads wear. " * 70),
    ("Ana Ruiz", 212, 218, "Okay, next up is the budget. Cy, go ahead."),
    ("Cyrus Day", 218, 400, "The battery supplier is late. " * 90),
    (
        "Ana Ruiz",
        400,
        404,
        "thanks and now over to cyrus again for a few more words on what the plan is for all of next year",
    ),
    ("Cyrus Day", 404, 700, "It is fine. " * 200),
)
MEETING = Meeting(build_transcript(TURNS).as_written, Recipe())


def scene(index):
    return Scene(MEETING, index, ["brakes", "pads", "cost"], ["Cost", "battery", "supplier", "delay"])


@pytest.mark.parametrize(
    ("family", "index", "sentence"),
    [
        ("cues", 0, "Ana Ruiz says “Okay, next up is the budget. Cy, go ahead.”"),
        ("cues", 2, "Ana Ruiz says “thanks and now over to cyrus again for a few more words on what the plan is for…”"),
        ("silence", 0, "12 seconds of silence come before."),
        ("cohesion", 0, "The talk moves from brakes and pads to battery and supplier."),
        ("speakers", 1, "Cyrus Day takes the floor for the first time."),
        ("speakers", 2, "Cyrus Day is called on by name, and takes the floor."),
    ],
)
def test_a_familys_sentence(family, index, sentence):
    assert why(scene(index), {family: 1}) == [sentence]


@pytest.mark.parametrize(
    ("then", "sentence"),
    [
        ("Well. So the battery is late again. It is.", "Cy soon says “So the battery is late again.”"),
        ("Nothing of note was said.", "12 seconds of silence come before."),
    ],
)
def test_a_mere_okay_is_not_quoted(then, sentence):
    turns = turns_of(("Bo", 0, 20, "The brakes squeal."), ("Ana", 32, 33, "Okay."), ("Cy", 33, 40, then))
    found = why(Scene(Meeting(build_transcript(turns), Recipe()), 0, [], ["battery"]), {"cues": 2, "silence": 1})
    assert found[0] == sentence


def test_sentences_follow_the_credit_and_pass_over_what_spoke_against():
    found = why(scene(0), {"cues": 0.5, "silence": 2, "cohesion": 1, "speakers": 0.4, "peaks": 9})
    assert [sentence.split()[0] for sentence in found] == ["12", "The", "Ana"]
    assert why(scene(0), {"cues": -1, "silence": 1}) == ["12 seconds of silence come before."]
    assert why(scene(2), {"silence": 1})[0].startswith("No one sign")


@pytest.mark.parametrize("method", ["rules", "paper", "lcseg"])
def test_seven_minutes_of_silence_are_mentioned(segmenter, example, method):
    turn = segmenter.segment(example, method=method, segments=3)["boundaries"][0]["turn"]
    later = [entry | {key: entry[key] + 420 for key in ("start", "end")} for entry in example[turn:]]
    result = segmenter.segment(
        example[:turn] + later, method=method, segments=len(example), min_seconds=0, explain=True
    )
    assert "7 minutes of silence come before." in result["boundaries"][turn - 1]["why"]


def test_each_boundary_has_its_own_sentences(segmenter, example):
    boundaries = segmenter.segment(example, explain=True, subtopics=True)["boundaries"]
    assert len({tuple(boundary["why"]) for boundary in boundaries}) == len(boundaries) > 3
    assert all(1 <= len(boundary["why"]) <= 3 for boundary in boundaries)
    assert any(sentence.startswith("Ana") and "next up" in sentence for b in boundaries for sentence in b["why"])
    assert "why" not in segmenter.segment(example)["boundaries"][0]
