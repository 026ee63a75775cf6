"""Pins, agendas, counts and `live` together. Every meeting here is invented."""

import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic_core import to_json
from support import EXAMPLE, FIXTURES, codes

from segmenter import InputError, LimitError, Limits, Segmenter

TURNS = json.loads(EXAMPLE.read_text())["turns"]
AGENDA = ["Battery cost", "Brake tests", "Mobile app", "Launch event", "Hiring a mechanic"]
DURATION = TURNS[-1]["end"] - TURNS[0]["start"]


@pytest.fixture(scope="module", params=["rules", "llm"])
def segment(request, model_server):
    model_server.reset()
    segmenter = Segmenter(llm_url=model_server.url, llm_model="m")
    return lambda turns, **options: segmenter.segment(turns, method=request.param, **options)


def firsts(result):
    return [segment["turns"][0] for segment in result["segments"]]


def seconds(result):
    return [entry["seconds"] for entry in result["agenda"]]


def at(result, turn):
    return result["segments"][firsts(result).index(turn)]


@st.composite
def steering(draw):
    agenda = draw(st.sampled_from([AGENDA, AGENDA[1:4], [*AGENDA[:2], "Pensions", *AGENDA[2:]], AGENDA[::-1]]))
    extras = {"title": st.text("abc", min_size=1, max_size=3), "agenda_item": st.none() | st.integers(0, 2)}
    pin = st.fixed_dictionaries({"turn": st.integers(0, len(TURNS) - 1)}, optional=extras)
    pinned = draw(st.lists(pin, max_size=3, unique_by=lambda pin: pin["turn"]))
    return {"agenda": agenda, "pinned": pinned, "segments": draw(st.none() | st.integers(len(pinned) + 1, 8))}


def check_answer(result, turns, options):
    segments, spent = result["segments"], seconds(result)
    assert [turn for segment in segments for turn in segment["turns"]] == list(range(len(turns)))
    assert options["segments"] in (None, len(segments)) or "fewer_segments" in codes(result)
    for pin in options["pinned"]:
        assert all(at(result, pin["turn"])[key] == pin[key] for key in ("title", "agenda_item") if key in pin)
    assert [entry["item"] for entry in result["agenda"]] == options["agenda"]
    assert all(0 <= entry["confidence"] <= 1 for entry in result["agenda"])
    assert sum(spent) <= DURATION + 0.01
    assert all(spent[s["agenda_item"]] > 0 for s in segments if s["agenda_item"] is not None)
    for earlier, later in pairwise(segments):
        if earlier["agenda_item"] == later["agenda_item"] and later["title_source"] == "agenda":
            assert earlier["title"] != later["title"]


@settings(max_examples=15)
@given(steering())
def test_every_demand_holds_beside_the_others(segment, options):
    result = segment(TURNS, **options)
    check_answer(result, TURNS, options)
    if not any("agenda_item" in pin for pin in options["pinned"]):
        assert result["agenda"] == segment(TURNS, **options | {"segments": None})["agenda"]


@settings(max_examples=10)
@given(steering(), st.sets(st.integers(5, len(TURNS) - 1), min_size=2, max_size=4), st.integers(0, 4))
def test_final_chapters_last_as_the_meeting_and_its_agenda_grow(segment, options, lengths, added_at):
    live, settled = True, []
    for step, length in enumerate([*sorted(lengths), len(TURNS)]):
        # An item is added at the end, which leaves the indices in pins right, or else at the front.
        agenda = [*options["agenda"], "Car park"] if options["pinned"] else ["Car park", *options["agenda"]]
        now = options | {"pinned": [pin for pin in options["pinned"] if pin["turn"] < length]}
        now |= {"agenda": agenda} if step >= added_at else {}
        result = segment(TURNS[:length], live=live, ended=length == len(TURNS), **now)
        check_answer(result, TURNS[:length], now)
        final = [
            (s["start"], s["end"], s["title"], None if s["agenda_item"] is None else now["agenda"][s["agenda_item"]])
            for s in result["segments"]
            if s["final"]
        ]
        assert final[: len(settled)] == settled
        live, settled = json.loads(json.dumps(result["live"])), final
    assert len(settled) == len(result["segments"])


def test_removing_a_boundary_leaves_the_time_on_each_item(segment):
    whole = segment(TURNS, agenda=AGENDA)
    assert all(seconds(whole))
    for removed in firsts(whole)[1:]:
        pinned = [{"turn": turn} for turn in firsts(whole) if turn != removed]
        result = segment(TURNS, agenda=AGENDA, pinned=pinned, threshold=1)
        assert (len(result["segments"]), result["agenda"]) == (len(pinned), whole["agenda"])


def test_the_times_follow_a_moved_boundary_and_a_refiled_chapter(segment):
    moved = segment(TURNS, agenda=AGENDA, pinned=[{"turn": 22}])
    assert seconds(moved)[1] == pytest.approx(TURNS[37]["start"] - TURNS[22]["start"])
    refiled = segment(TURNS, agenda=AGENDA, pinned=[{"turn": 22, "agenda_item": 2}, {"turn": 52, "agenda_item": None}])
    assert [(entry["seconds"], entry["confidence"]) for entry in refiled["agenda"][1:4]] == [
        (0, 0),
        (pytest.approx(TURNS[52]["start"] - TURNS[22]["start"]), 1),
        (0, 0),
    ]
    assert at(refiled, 22)["title"] == "Mobile app"
    assert at(refiled, 37)["title"].startswith("Mobile app")
    assert at(refiled, 52)["title_source"] != "agenda"


def test_a_count_is_not_spent_before_the_meeting_ends(segment):
    live = True
    for length in (40, 60):
        result = segment(TURNS[:length], live=live, segments=3)
        assert [s["final"] for s in result["segments"]] == [False] * 3
        live = result["live"]
    assert firsts(segment(TURNS, live=live, segments=3, ended=True)) == firsts(segment(TURNS, segments=3))


def test_a_pin_may_refile_a_final_chapter(segment):
    live = segment(TURNS[:70], agenda=AGENDA, live=True)["live"]
    pinned = [{"turn": 20, "agenda_item": 4}, {"turn": 0, "agenda_item": None}]
    result = segment(TURNS, agenda=AGENDA, live=live, pinned=pinned)
    assert (at(result, 20)["title"], at(result, 20)["agenda_item"], at(result, 20)["final"]) == (AGENDA[4], 4, True)
    assert at(result, 0)["title_source"] != "agenda"
    assert at(segment(TURNS, agenda=AGENDA, live=result["live"]), 20)["agenda_item"] == 4


def test_a_final_chapter_whose_item_is_reworded_keeps_its_title_and_is_filed_afresh(segmenter):
    live = segmenter.segment(TURNS[:70], agenda=AGENDA, live=True)["live"]
    result = segmenter.segment(TURNS, agenda=[AGENDA[0], "Pensions", "Testing the brakes", *AGENDA[2:]], live=live)
    assert (at(result, 20)["title"], at(result, 20)["agenda_item"]) == ("Brake tests", 2)


@pytest.mark.parametrize(
    "options",
    [
        {"pinned": [{"turn": 3, "agenda_item": 0}]},
        {"pinned": [{"turn": 3, "agenda_item": 5}], "agenda": AGENDA},
        {"pinned": [{"turn": 3, "agenda_item": 1}, {"turn": 3, "agenda_item": None}], "agenda": AGENDA},
    ],
)
def test_a_pin_needs_one_item_that_is_on_the_agenda(segmenter, options):
    with pytest.raises(InputError) as refusal:
        segmenter.segment(TURNS, **options)
    assert refusal.value.problems[0]["type"] == "bad_pin"


def test_the_service_tells_no_item_from_a_pin_that_names_none(server):
    options = {"agenda": AGENDA, "pinned": [{"turn": 20}, {"turn": 37, "agenda_item": None}]}
    result = server.http.post("/segment", json={"turns": TURNS, "options": options}).json()
    assert (at(result, 20)["agenda_item"], at(result, 37)["agenda_item"]) == (1, None)


def test_the_longest_item_still_makes_titles_that_live_can_hold(segmenter):
    pinned = [{"turn": turn, "agenda_item": 0} for turn in (0, 10, 20)]
    result = segmenter.segment(TURNS, agenda=["battery " * 62 + "cost"], pinned=pinned, live=True, ended=True)
    assert len({at(result, turn)["title"] for turn in (0, 10, 20)}) == 3
    assert at(segmenter.segment(TURNS, live=result["live"]), 10)["title"] == at(result, 10)["title"]


def test_a_live_value_of_version_0_2_is_accepted_and_follows_its_items(segmenter):
    live = json.loads((FIXTURES / "live-0.2.json").read_text())
    result = segmenter.segment(TURNS, agenda=["Car park", *AGENDA], live=live)
    assert [(at(result, turn)["title"], at(result, turn)["agenda_item"]) for turn in (20, 37)] == [
        ("Brake tests", 2),
        ("Mobile app", 3),
    ]


@pytest.mark.parametrize(
    "options",
    [
        {"agenda": ["電" * 500] * 200},
        {"pinned": [{"turn": turn, "title": "電" * 500} for turn in range(80)]},
        {"pinned": [{"turn": turn, "title": "電" * 500} for turn in range(80)], "live": True, "ended": True},
    ],
    ids=["agenda", "pins", "live"],
)
def test_the_answer_limit_counts_the_callers_text(segmenter, options):
    size = len(to_json(segmenter.segment(TURNS, **options)))
    Segmenter(limits=Limits(max_answer_bytes=int(size * 1.1))).segment(TURNS, **options)
    with pytest.raises(LimitError, match="answer would have"):
        Segmenter(limits=Limits(max_answer_bytes=int(size * 0.9))).segment(TURNS, **options)
