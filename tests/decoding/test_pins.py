"""The caller's own boundaries and titles."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import EXAMPLE, cli, invented_meeting, places, refusal, turns_of

LONG = invented_meeting(3, topics=8)["turns"]


def titles(result):
    return [segment["title"] for segment in result["segments"]]


@pytest.mark.parametrize("method", ["rules", "paper", "lcseg"])
def test_with_a_threshold_of_one_there_are_only_the_pins(segmenter, example, method):
    pinned = [{"turn": 41, "title": "<b>Ours</b>"}, {"turn": 0, "title": "Hello"}, {"turn": 40}]
    result = segmenter.segment(example, method=method, pinned=pinned, threshold=1, min_seconds=200)
    assert places(result) == [(40, 0), (41, 0)]
    assert titles(result)[::2] == ["Hello", "<b>Ours</b>"]
    assert titles(result)[1]


def test_a_pin_may_lie_inside_a_turn(segmenter):
    turns = turns_of(("Ana", 0, 10, "one two three four five"), ("Bo", 11, 12, "six"))
    for pin, start in (({"turn": 0, "word": 2}, 4), ({"time": 4.5}, 4.5)):
        result = segmenter.segment(turns, pinned=[pin], explain=True)
        assert places(result) == [(0, 2)]
        assert [(s["start"], s["end"], s["turns"]) for s in result["segments"]] == [
            (0, start, [0]),
            (start, 12, [0, 1]),
        ]
        assert result["boundaries"][0]["why"] == ["This boundary was pinned."]


def test_a_time_in_whole_seconds_means_the_turn_that_starts_then(segmenter, example):
    result = segmenter.segment(example, pinned=[{"time": 168}], threshold=1)
    assert (places(result), result["segments"][1]["start"]) == ([(20, 0)], 168)


@given(st.integers(1, len(LONG) - 1), st.integers(0, 5))
def test_a_pin_changes_only_the_chapters_beside_it(segmenter, turn, word):
    before, after = (segmenter.segment(LONG, pinned=pins) for pins in ([], [{"turn": turn, "word": word}]))
    assert set(places(after)) - set(places(before)) <= {(turn, word)} <= set(places(after))
    assert all(abs(LONG[lost]["start"] - LONG[turn]["start"]) < 45 for lost, _ in {*places(before)} - {*places(after)})
    time = LONG[turn]["start"]
    edges = [segment["start"] for segment in before["segments"]]
    passed = sum(edge <= time for edge in edges)
    far = before["segments"][: max(passed - 2, 0)] + before["segments"][passed + 1 :]
    assert all(segment in after["segments"] for segment in far)


def test_pins_count_towards_segments_and_survive_any_count(segmenter, example):
    for count in (2, 4, 9):
        result = segmenter.segment(example, pinned=[{"turn": 45, "title": "Keypad"}], segments=count)
        assert (len(result["segments"]), (45, 0) in places(result), "Keypad" in titles(result)) == (count, True, True)


@pytest.mark.parametrize(
    ("options", "code", "index"),
    [
        ({"pinned": [{"turn": 1}, {"turn": 80}]}, "pin_outside", 1),
        ({"pinned": [{"turn": 66, "word": 3}]}, "pin_outside", 0),
        ({"pinned": [{"time": 900}]}, "pin_outside", 0),
        ({"pinned": [{"time": -5}]}, "pin_outside", 0),
        ({"pinned": [{"title": "Where?"}]}, "bad_pin", 0),
        ({"pinned": [{"turn": 3, "time": 30}]}, "bad_pin", 0),
        ({"pinned": [{"turn": 3, "title": "One"}, {"turn": 3, "title": "Other"}]}, "bad_pin", 1),
        ({"pinned": [{"turn": 0}, {"turn": 3}, {"turn": 9}], "segments": 2}, "too_many_pins", 2),
    ],
)
def test_a_pin_that_cannot_be_kept_is_named(server, example, options, code, index):
    assert refusal(server, example, options) == (code, ["body", "options", "pinned", index])


def test_the_command_takes_pins():
    run = cli(
        "segment", EXAMPLE, "--output=markdown", "--threshold=1", "--pinned", json.dumps([{"time": 300, "title": "B"}])
    )
    assert run.stdout.splitlines()[1:] == ["2. 5:00 **B**"]
