"""Following an agenda."""

from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import EXAMPLE, cli, codes, places
from support.answers import read_meeting

from app.cli.steering import read_agenda
from segmenter.decoding.agenda import OFF, STEPS, Route, best_path, expected_usage, usage_of
from segmenter.features.meeting import Meeting
from segmenter.features.owners import words_by_owners
from segmenter.methods.agenda import read_weights
from segmenter.methods.model_file import shipped_model
from segmenter.text.agenda_items import count_headings, item_wording
from segmenter.transcript.building import build_transcript

AGENDA = ["1. Battery cost (Bo, 5 min)", "2. Brake tests", "3. Mobile app", "4. Launch event", "5. Hiring a mechanic"]
# The turns of the example at which the items begin.
STARTS = [3, 20, 37, 52, 67]


def item_at(result, turn):
    return next(segment["agenda_item"] for segment in result["segments"] if turn in segment["turns"])


def items_in(result):
    """In the middle of each of the example's topics."""
    return [item_at(result, start + 6) for start in STARTS]


def test_chapters_take_their_items_wording_and_the_times_add_up(segmenter, example):
    result = segmenter.segment(example, agenda=AGENDA)
    filed = [segment for segment in result["segments"] if segment["agenda_item"] is not None]
    assert [s["title"] for s in filed] == [
        "Battery cost",
        "Brake tests",
        "Mobile app",
        "Launch event",
        "Hiring a mechanic",
    ]
    assert [s["turns"][0] for s in filed[1:]] == STARTS[1:]
    assert [entry["item"] for entry in result["agenda"]] == AGENDA
    assert [entry["seconds"] for entry in result["agenda"]] == pytest.approx([s["end"] - s["start"] for s in filed])
    assert not result["warnings"]


def test_items_may_be_skipped_reordered_and_misspelt(segmenter, example):
    agenda = [
        "Batery costs",
        "Office move",
        "Mobile app",
        "Brake tests",
        "Launch event",
        "Hiring a mecanic",
        "Pensions",
    ]
    result = segmenter.segment(example, agenda=agenda)
    assert items_in(result) == [0, 3, 2, 4, 5]
    assert [entry["item"] for entry in result["agenda"] if not entry["seconds"]] == ["Office move", "Pensions"]


def test_talk_on_no_item_gets_an_ordinary_chapter(segmenter, example):
    result = segmenter.segment(example, agenda=AGENDA[:2] + AGENDA[3:])
    assert items_in(result) == [0, 1, None, 2, 3]
    assert "app" in next(s["title"] for s in result["segments"] if 43 in s["turns"]).lower()


def test_a_meeting_may_come_back_to_an_item(segmenter, example):
    again = [turn | {key: turn[key] + 610 for key in ("start", "end")} for turn in example[3:20]]
    again[0]["words"] = "Okay, let's go back to the battery cost. Bo, you spoke to the suppliers?"
    result = segmenter.segment(example[:79] + again, agenda=AGENDA)
    assert [*items_in(result), item_at(result, 88)] == [0, 1, 2, 3, 4, 0]


def test_another_meetings_agenda_changes_nothing_and_is_warned_of(segmenter, example):
    short = ["Pension scheme", "Office move", "Tax audit", "Summer party"]
    assert codes(segmenter.segment(example, agenda=short)) in (["agenda_mismatch"], ["agenda_by_order"])
    wordy = ["Report of the pension trustees", "Lease of the Leeds depot", "Findings of the auditors", "Canteen menus"]
    result = segmenter.segment(example, agenda=wordy)
    assert codes(result) == ["agenda_mismatch"]
    assert places(result) == places(segmenter.segment(example))
    assert {entry["seconds"] for entry in result["agenda"]} == {0}


def test_order_and_count_are_evidence_where_no_word_matches(segmenter, example):
    result = segmenter.segment(example, agenda=["Procurement", "Engineering", "Digital", "Promotion", "Personnel"])
    assert items_in(result) == [0, 1, 2, 3, 4] and codes(result) == ["agenda_by_order"]
    spoken = segmenter.segment(example, agenda=AGENDA)["agenda"]
    assert sum(entry["confidence"] for entry in result["agenda"]) < sum(entry["confidence"] for entry in spoken)


@pytest.mark.parametrize(
    ("name", "agenda", "items"),
    [
        ("sales", ["Intros", "Your AP process today", "Quick demo", "Pricing", "Next steps"], [0, 1, 2, 3, 4]),
        ("standup", ["Ines", "Kofi", "Lena", "Marco"], [0, 1, 2, 3]),
        ("standup", ["Marco", "Ines", "Lena", "Kofi"], [1, 3, 2, 0]),
        ("standup", ["Ines", "Kofi", "Zoe", "Lena", "Marco"], [0, 1, 3, 4]),
    ],
)
def test_stock_items_and_names_in_invented_office_meetings(segmenter, name, agenda, items):
    _, turns, starts = read_meeting(f"../office/{name}")
    result = segmenter.segment(turns, agenda=agenda)
    assert [item_at(result, (first + stop) // 2) for first, stop in pairwise([0, *starts, len(turns)])] == items


def test_a_pinned_title_outranks_the_items(segmenter, example):
    result = segmenter.segment(example, agenda=AGENDA, pinned=[{"turn": 45, "title": "Keypad"}])
    assert [s["title"] for s in result["segments"] if s["agenda_item"] == 2] == ["Mobile app", "Keypad"]


@pytest.mark.parametrize("agenda", [[], [""], ["", "-", "the"], ["Battery"] * 200])
def test_an_agenda_with_nothing_to_go_on_is_answered(segmenter, example, agenda):
    for turns in (example, example[:1]):
        assert [entry["item"] for entry in segmenter.segment(turns, agenda=agenda)["agenda"]] == agenda


@pytest.mark.parametrize(
    ("typed", "wording"),
    [
        ("3. Budget (Ana, 10 min)", "Budget"),
        ("•\tBudget [15']", "Budget"),
        ("10:00–10:15 Budget – Ana", "Budget"),
        ("b) Budget 2027", "Budget 2027"),
        ("5G rollout", "5G rollout"),
        ("2027 budget (draft)", "2027 budget (draft)"),
        ("- [ ] **1. Budget** ([doc](https://example.com/a_b))", "Budget"),
        ("## [Q3 plan](https://example.com) – _Ana_", "Q3 plan"),
        ("Roadmap (see https://example.com/x)", "Roadmap"),
        ("Roadmap: www.example.com (5 min)", "Roadmap"),
        ("**Budget: **", "Budget"),
        ("Agenda: 1. Budget", "Budget"),
        ("2*3*4 grids, <div> and snake_case_names in C#", "2*3*4 grids, <div> and snake_case_names in C#"),
        ("https://example.com", "https://example.com"),
    ],
)
def test_an_items_wording(typed, wording):
    assert item_wording(typed, {"ana"}) == wording


@pytest.mark.parametrize(
    ("lines", "headings"),
    [
        (["**Agenda**", "Budget"], 1),
        (["# Platform team", "March 3rd", "## Budget", "## Hiring"], 2),
        (["Weekly sync – 3 March 2026", "Location: room 4", "Team meeting agenda", "Budget"], 3),
        (["Platform team 2026-03-03", "1. Budget"], 1),
        (["Price letter - 1 Nov", "Budget"], 0),
        (["Welcome and agenda", "Budget"], 0),
        (["Agenda review", "Budget"], 0),
        (["#5 crash", "Budget"], 0),
        (["Ana:", "Bo:"], 0),
        (["Agenda"], 0),
    ],
)
def test_a_pasted_heading_or_date_is_no_item(lines, headings):
    assert count_headings(lines) == headings


def test_only_the_last_few_notes_of_an_item_are_looked_at():
    assert item_wording("x" + ", 5m" * 64) == "x" + ", 5m" * 60


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_agenda_as_pasted_from_an_invitation(tmp_path, encoding):
    (tmp_path / "a").write_text(
        "Agenda:\r\nTue 3 March\r\n-------\r\n\r\n1. Café\r\n\r\n  2. Brakes  \r\n", encoding, newline=""
    )
    assert read_agenda(tmp_path / "a") == ["1. Café", "2. Brakes"]


def test_the_command_shows_the_time_on_each_item(tmp_path):
    (tmp_path / "agenda.txt").write_text("\n".join([*AGENDA, "6. Pensions"]))
    lines = [
        " ".join(line.split())
        for line in cli("segment", EXAMPLE, "--agenda", tmp_path / "agenda.txt").stdout.splitlines()
    ]
    assert lines[-1] in ("not discussed 6. Pensions", "not found 6. Pensions")
    assert "2:12 2. Brake tests" in lines


def worth(route, path):
    total = sum(
        route.steps[step] * count for step, count in usage_of(np.array(path), route.stay.shape[1]).steps.items()
    )
    for block, (before, item) in enumerate(zip((OFF, *path), path, strict=False)):
        if item != OFF:
            total += route.stay[block, item] + route.enter[block, item] * (item != before)
        else:
            total += route.leave[block] * (before != OFF) + route.wait[block] * (max(path[: block + 1]) == OFF)
    return total


@given(st.integers(0, 10**6), st.integers(1, 4), st.integers(1, 4))
def test_no_path_is_better_than_the_one_found(seed, blocks, items):
    random = np.random.default_rng(seed)
    steps = dict(zip(STEPS, random.normal(size=len(STEPS)), strict=True))
    route = Route(*random.normal(size=(2, blocks, items)), *random.normal(size=(2, blocks)), steps)
    best = max(worth(route, path) for path in product(range(OFF, items), repeat=blocks))
    assert worth(route, tuple(best_path(route).tolist())) == pytest.approx(best)


@given(st.integers(0, 10**6), st.integers(1, 4), st.integers(1, 3))
def test_the_expected_usage_is_the_mean_over_all_paths(seed, blocks, items):
    random = np.random.default_rng(seed)
    steps = dict(zip(STEPS, random.normal(size=len(STEPS)), strict=True))
    route = Route(*random.normal(size=(2, blocks, items)), *random.normal(size=(2, blocks)), steps)
    paths = list(product(range(OFF, items), repeat=blocks))
    chances, usages = np.exp([worth(route, path) for path in paths]), [usage_of(np.array(p), items) for p in paths]
    found = expected_usage(route)
    for field in ("stay", "enter", "leave", "wait"):
        assert getattr(found, field) == pytest.approx(np.average([getattr(u, field) for u in usages], 0, chances))
    assert found.steps == pytest.approx({s: np.average([u.steps[s] for u in usages], 0, chances) for s in STEPS})


def test_an_item_is_owned_by_the_speakers_it_names():
    said = [("Ana Ruiz", 3), ("Bo", 2), ("Speaker 3", 1), ("Speaker 4", 4), ("Speaker 5", 1), ("Ana Ruiz", 5)]
    turns = [{"speaker": speaker, "words": "word " * count} for speaker, count in said]
    meeting = Meeting(build_transcript(turns), shipped_model("rules").method.recipe)
    owned = words_by_owners(meeting, ["Budget (Ana, 5 min)", "Hiring – Ruiz and Bo", "Guest speaker"], np.array([0, 3]))
    assert owned.tolist() == [[3, 5, 0], [5, 5, 0]]


def test_weights_that_are_missing_or_not_numbers_are_refused():
    weights = shipped_model("rules").agenda
    assert read_weights(weights) == weights
    for name in weights:
        with pytest.raises(LookupError):
            read_weights({other: weight for other, weight in weights.items() if other != name})
    for bad in (float("nan"), float("inf"), None, "1"):
        with pytest.raises(ValueError, match="finite"):
            read_weights({**weights, "next": bad})
