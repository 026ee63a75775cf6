"""The library's answers."""

import codecs
import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import codes, invented_meeting, places, refusal, turns_of

from segmenter import InputError

METHODS = ["rules", "paper", "lcseg"]
TOPIC_OPENINGS = ["Okay, thanks Bo", "All right, next up", "Great, thank you Dara", "Perfect. Okay"]


def test_the_example_has_its_topics_and_their_titles(segmenter, example):
    result = segmenter.segment(example)
    openings = [example[turn]["words"] for turn, _ in places(result)]
    assert all(any(words.startswith(opening) for words in openings) for opening in TOPIC_OPENINGS)
    assert len(openings) <= 5
    for segment, word in zip(result["segments"][-5:], ["battery", "brake", "app", "launch", "mechanic"], strict=True):
        assert word in segment["title"].lower()
    assert not result["warnings"]


WORDS = st.lists(
    st.sampled_from(["Okay.", "battery", "brakes?", "予算です。", "<b>", "L_C_D_", "'s", "-"]) | st.text(max_size=4),
    max_size=60,
)
STARTS = st.floats(0, 2000) | st.sampled_from([0.0, 100.0, 4e7])
ROWS = st.lists(
    st.tuples(st.sampled_from([None, 0, "0", "Bo"]), STARTS, st.floats(0, 50), WORDS), min_size=1, max_size=25
)


@given(ROWS, st.sampled_from(METHODS), st.booleans(), st.booleans(), st.none() | st.integers(1, 6), st.floats(0, 200))
def test_any_meeting_gets_a_coherent_answer(segmenter, rows, method, timed, split, count, shortest):
    turns = turns_of(
        *((s, start if timed else None, start + length if timed else None, w) for s, start, length, w in rows)
    )
    result = segmenter.segment(
        turns, method=method, split_turns=split, segments=count, min_seconds=shortest, explain=True,
        subtopics=method == "rules", time_unit="s",
    )  # fmt: skip
    json.dumps(result, allow_nan=False)
    segments = result["segments"]
    assert sum(entry["word"] == 0 for entry in result["breaks"]) == len(turns) - 1
    assert all(0 <= entry["probability"] <= entry["confidence"] <= 1 for entry in result["breaks"])
    assert {turn for segment in segments for turn in segment["turns"]} == set(range(len(turns)))
    assert len(segments) == len(places(result)) + 1
    assert all(boundary["reasons"] for boundary in result["boundaries"])
    assert count is None or (len(segments) == count) != ("fewer_segments" in codes(result))
    # Only English has stock titles to fall back on where two chapters say the same.
    repeated = [b for a, b in pairwise(segments) if a["title"] and a["title"] == b["title"]]
    assert all(segment["title_confidence"] is None and len(segment["keywords"]) <= 1 for segment in repeated)
    for parent in segments:
        if parts := parent["subtopics"]:
            assert [parent["start"], *(p["end"] for p in parts)] == [*(p["start"] for p in parts), parent["end"]]
    if timed:
        assert all(a["time"] <= b["time"] for a, b in pairwise(result["breaks"]))
        assert all(a["end"] == b["start"] for a, b in pairwise(segments))
        assert len(segments) == 1 or all(s["end"] - s["start"] >= shortest - 0.002 for s in segments)


@pytest.mark.parametrize("method", METHODS)
def test_a_lower_threshold_only_adds_boundaries(segmenter, method):
    turns = invented_meeting(1, turns_per_topic=60)["turns"]
    results = {t: segmenter.segment(turns, method=method, threshold=t) for t in (1.0, 0.5, 0.2, 0.0)}
    assert all(set(places(a)) <= set(places(b)) for a, b in pairwise(results.values()))
    assert all(b["confidence"] >= threshold for threshold, result in results.items() for b in result["boundaries"])
    assert len(places(results[0.0])) >= 4


def test_order_origin_unit_and_spelling_of_turns_make_no_difference(segmenter, example):
    expected = [turn for turn, _ in places(segmenter.segment(example))]

    def found(change, **options):
        return [turn for turn, _ in places(segmenter.segment([t | change(t) for t in example], **options))]

    assert found(lambda t: {"start": t["start"] + 1.7e9, "end": t["end"] + 1.7e9}) == expected
    assert found(lambda t: {"start": t["start"] * 1000, "end": t["end"] * 1000}, time_unit="ms") == expected
    assert found(lambda t: {"words": t["words"].split()}) == expected
    assert found(lambda t: {"words": [{"word": word} for word in t["words"].split()]}) == expected
    assert found(lambda t: {"words": [], "text": t["words"]}) == expected
    assert [len(example) - 1 - turn for turn, _ in places(segmenter.segment(example[::-1]))] == expected


def test_missing_times_are_warned_of(segmenter, example):
    assert codes(segmenter.segment([turn | {"end": None} for turn in example])) == ["no_end_times"]
    result = segmenter.segment([{"words": turn["words"]} for turn in example])
    assert codes(result) == ["no_times"]
    assert {entry["time"] for entry in result["breaks"]} == {None}
    assert len(result["segments"]) >= 4


def test_a_long_silence_is_not_taken_for_milliseconds(segmenter):
    assert (
        segmenter.segment(turns_of(("A", 0, 1, "one two"), ("B", 90_000, 90_001, "three")))["segments"][-1]["end"]
        == 90_001
    )


def test_subtopics_leave_the_topics_alone(segmenter, data):
    turns = json.loads((data / "corpora/ami/ES2002b.json").read_text())["turns"]
    plain, deep = segmenter.segment(turns), segmenter.segment(turns, subtopics=True)
    assert (places(deep), deep["breaks"]) == (places(plain), plain["breaks"])
    assert places(deep, 2)
    with pytest.raises(InputError, match="Only the method"):
        segmenter.segment(turns, subtopics=True, method="paper")


def test_split_turns_finds_topics_inside_one_turn(segmenter, example):
    words = " ".join(turn["words"] for turn in example).split()
    monologue = turns_of(("Ana", 0, example[-1]["end"], words))
    assert codes(segmenter.segment(monologue)) == ["long_turns"]
    result = segmenter.segment(monologue, split_turns=True)
    assert len(result["segments"]) >= 4
    assert all(words[word - 1][-1] in ".?" for _, word in places(result))
    assert all(
        b["time"] == pytest.approx(example[-1]["end"] * b["word"] / len(words), abs=0.01) for b in result["boundaries"]
    )


def test_two_minutes_on_one_subject_are_one_segment(segmenter, example):
    assert [len(segmenter.segment(example[first:stop])["segments"]) for first, stop in ((3, 20), (20, 37))] == [1, 1]


@pytest.mark.parametrize("method", METHODS)
def test_max_seconds_divides_what_is_too_long_and_keeps_the_rest(segmenter, example, method):
    plain, divided = (segmenter.segment(example, method=method, max_seconds=most) for most in (None, 90))
    assert max(segment["end"] - segment["start"] for segment in divided["segments"]) <= 90
    assert set(places(plain)) < set(places(divided))
    assert places(segmenter.segment(example, method=method, max_seconds=700)) == places(plain)


def test_max_seconds_that_cannot_be_met(segmenter, server, example):
    assert codes(segmenter.segment(example, max_seconds=90, segments=3)) == ["long_segments"]
    assert refusal(server, example, {"max_seconds": 30, "min_seconds": 60})[0] == "max_below_min"


def test_turns_are_split_for_chapter_files_but_not_for_json(server, example):
    monologue = {"turns": turns_of(("Ana", 0, 640, " ".join(turn["words"] for turn in example)))}
    queries = ("output=podcast", "output=podcast&split_turns=false", "output=json")
    split, whole, answer = (server.http.post(f"/segment/file?{query}", json=monologue).json() for query in queries)
    assert len(split["chapters"]) > len(whole["chapters"]) == len(answer["segments"]) == 1


def test_another_language_is_warned_of_and_still_segmented(segmenter):
    meeting = invented_meeting(2, turns_per_topic=50)
    result = segmenter.segment([turn | {"words": codecs.encode(turn["words"], "rot13")} for turn in meeting["turns"]])
    assert codes(result) == ["not_english"]
    assert [b["time"] for b in result["boundaries"]] == pytest.approx(
        [t["start"] for t in meeting["topics"][1:]], abs=30
    )
