"""Meetings that are still going on."""

import json
import random
import re

import pytest
from support import ROOT, cli, places, refusal, write_corpus
from support.polyglot import MEETINGS

from segmenter import InputError


def so_far(turns, seconds):
    """The last turn is only half heard, and is revised in the next request."""
    heard = [turn for turn in turns if turn["start"] < seconds]
    return [*heard[:-1], heard[-1] | {"words": heard[-1]["words"][:20]}]


def final_chapters(result):
    return [(s["start"], s["end"], s["title"], s.get("agenda_item")) for s in result["segments"] if s["final"]]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"split_turns": True, "subtopics": True},
        {"method": "lcseg"},
        {"max_seconds": 100},
        {"agenda": ["Battery", "Brakes", "App", "Launch", "Mechanic"], "pinned": [{"time": 25, "title": "Cells"}]},
    ],
    ids=str,
)
def test_final_chapters_never_change(segmenter, example, options):
    live, settled = True, []
    for seconds in range(60, 661, 60):
        result = segmenter.segment(so_far(example, seconds), live=live, **options)
        assert final_chapters(result)[: len(settled)] == settled
        assert [segment["final"] for segment in result["segments"]][len(final_chapters(result)) :].count(True) == 0
        assert not result["segments"][-1]["final"]
        live, settled = json.loads(json.dumps(result["live"])), final_chapters(result)
    assert len(settled) >= (1 if "method" in options else 3)
    ended = segmenter.segment(example, live=live, ended=True, **options)
    assert final_chapters(ended)[: len(settled)] == settled
    assert len(final_chapters(ended)) == len(ended["segments"])
    assert segmenter.segment(example, live=ended["live"], **options)["segments"] == ended["segments"]


def test_the_end_of_the_transcript_is_not_taken_for_the_end_of_the_meeting(segmenter, example):
    result = segmenter.segment(example[:23], live=True)
    assert places(result)[-1] == (20, 0)
    assert result["segments"][-1]["kind"] == "topic"


@pytest.fixture
def live(segmenter, example):
    return segmenter.segment(example[:60], live=True)["live"]


def test_a_value_that_does_not_fit_is_refused(server, example, live):
    assert server.http.post("/segment", json={"turns": example, "options": {"live": live}}).is_success
    shifted = [turn | {key: turn[key] + 100 for key in ("start", "end")} for turn in example]
    moved = live | {"chapters": [live["chapters"][0] | {"turn": 5}, *live["chapters"][1:]]}
    for turns, value in ((example[:15], live), (example[2:], live), (shifted, live), (example, moved)):
        code, place = refusal(server, turns, {"live": value})
        assert (code, place[:3]) == ("live_mismatch", ["body", "options", "live"])
    assert refusal(server, example, {"live": {"chapters": 3}})[1][:3] == ["body", "options", "live"]


@pytest.mark.parametrize("timed", [True, False])
def test_a_turn_removed_or_added_before_a_final_end_is_refused_but_corrected_words_are_not(segmenter, example, timed):
    turns = example if timed else [{"speaker": turn["speaker"], "words": turn["words"]} for turn in example]
    first = segmenter.segment(turns[:70], live=True)
    assert len(final_chapters(first)) >= 2
    for index in (0, 10, 19, 30):
        for changed in (turns[:index] + turns[index + 1 :], [*turns[: index + 1], *turns[index:]]):
            with pytest.raises(InputError, match="does not fit"):
                segmenter.segment(changed, live=first["live"])
    for index in (0, 10, 19, 20):
        corrected = [turn | {"words": "Well, " * (n == index) + turn["words"]} for n, turn in enumerate(turns)]
        assert final_chapters(segmenter.segment(corrected, live=first["live"]))[:2] == final_chapters(first)[:2]


def test_the_recognised_language_may_change(segmenter, example):
    turns = [example[0] | {"words": "Bonjour, c'est l'heure: let's start."}, *example[1:]]
    first = segmenter.segment(turns[:60], live=True)
    words, chance = MEETINGS["fr"].split(), random.Random(0)
    french = (" ".join(chance.sample(words, 20)) for _ in range(300))
    turns += [{"start": 700 + 9 * n, "end": 708 + 9 * n, "words": text} for n, text in enumerate(french)]
    later = segmenter.segment(turns, live=first["live"])
    assert (first["language"], later["language"]) == ("en", "fr")
    assert final_chapters(later)[:1] == final_chapters(first)[:1] != []


def test_options_that_would_change_a_final_chapter_are_refused(server, example, live):
    assert refusal(server, example, {"live": live, "pinned": [{"turn": 10}]})[0] == "pin_in_final"
    assert refusal(server, example, {"live": live, "segments": 1})[0] == "too_few_segments"
    assert refusal(server, example, {"ended": True})[0] == "ended_needs_live"


def test_the_replay_reports_its_figures(tmp_path):
    row = cli("evaluate", write_corpus(tmp_path, [1]), "--live").stdout.splitlines()[-1]
    name, meetings, changed, wait, f1, *_ = (cell.strip() for cell in row.split("|")[1:])
    assert (name, meetings, changed) == ("all", "1", "0")
    assert 60 < float(wait) <= 180
    assert float(f1) > 0.7


def test_the_manuals_examples_run(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec("\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/steering.md").read_text(), re.DOTALL)), {})
    printed = capsys.readouterr().out
    assert "5:56 **Keypad code**" in printed
    assert "['6. Pensions']" in printed
