"""Built-in titles, keywords and kinds. Every meeting here is invented."""

import codecs
import json
from copy import deepcopy
from itertools import pairwise

import joblib
import numpy as np
import pytest
from support import invented_meeting

from segmenter import ModelError, Segmenter
from segmenter.chapters.titler import load_titler
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.methods.model_file import SHIPPED, shipped_model
from segmenter.text.tokens import split_word
from segmenter.transcript.building import build_transcript


def title_of(segmenter, words):
    return segmenter.segment([{"speaker": "Priya Rao", "words": words}])["segments"][0]["title"]


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("Um, Priya, the GraphQL caching, yeah. Priya's GraphQL caching.", "GraphQL caching"),
        ("The employers—but the employers—but.", "Employers"),
        ("The L_C_D_, the L_C_D_.", "LCD"),
        ("So the CI/CD pipeline. We have the CI/CD pipeline.", "CI/CD pipeline"),
        ("We have the fucking printer. The fucking printer is shit.", "Printer"),
        ("Thanks, Wanjiru Kamau. Wanjiru said that the parking permits are here.", "Parking permits"),
        ("So this is a quick update on the parking permits.", "Parking permits update"),
        ("So this is an update. It is just an update.", "Status updates"),
        ("Um, yeah, okay.", "General discussion"),
        ("", None),
        ("El presupuesto anual, sí, el presupuesto anual.", "Presupuesto anual"),
    ],
)
def test_a_title_is_a_whole_phrase_as_it_was_spelt(segmenter, words, title):
    assert title_of(segmenter, words) == title


@pytest.mark.parametrize("method", ["rules", "paper", "lcseg"])
def test_every_word_of_a_topics_title_and_keywords_was_spoken_or_is_stock(segmenter, example, method):
    topics = [s for s in segmenter.segment(example, method=method)["segments"] if s["kind"] == "topic"]
    wordings = shipped_model("rules").titler["judge"]["wordings"]
    stock, names = {*split_word(" ".join(wordings))}, {*split_word("Ana's Bo's Chidi's Dara's")}
    assert topics
    for segment in topics:
        spoken = set(split_word(" ".join(example[turn]["words"] for turn in segment["turns"])))
        assert set(split_word(segment["title"])) <= spoken | stock | names
        assert 2 <= len(segment["title"].split()) <= 7
        assert set(split_word(" ".join(segment["keywords"]))) <= spoken - {"ana", "bo", "chidi", "dara"}
        assert 1 <= len(segment["keywords"]) <= 5


def test_an_operators_instructions_are_not_the_subject(segmenter):
    instructions = "Press the star on your telephone keypad. That is the telephone keypad."
    question = "So how is the cash position? Well, the cash position is fine."
    words = f"We now begin the question and answer session. {instructions} {question}"
    assert title_of(segmenter, words) == "Q&A on cash position"


def parts(*texts):
    """One turn, and so one segment, for each text."""
    turns = [{"start": 600 * n, "end": 600 * n + 590, "words": text} for n, text in enumerate(texts)]
    return {"turns": turns, "segments": len(texts), "time_unit": "s"}


def test_openings_and_closings_get_stock_titles(segmenter, example):
    opening = "Hello everyone, and welcome. Let's get started. Here is the agenda for today. Can someone take notes?"
    closing = "Okay, I think that's it for today. Thanks everyone for joining, and see you all next week. Bye. Bye bye."
    battery, brakes = (" ".join(turn["words"] for turn in example[a:b]) for a, b in ((3, 20), (20, 37)))
    segments = segmenter.segment(**parts(opening, battery, brakes, closing))["segments"]
    assert [segment["kind"] for segment in segments] == ["opening", "topic", "topic", "closing"]
    assert (segments[0]["title"], segments[-1]["title"]) == ("Welcome and agenda", "Wrap-up")


def test_only_the_first_chapter_opens_and_only_the_last_closes(segmenter, example):
    hello = "Hello everyone, and welcome. Let's get started. Here is the agenda for today."
    again = "Good morning and welcome, everybody. Let me go through today's agenda before we start."
    battery = " ".join(turn["words"] for turn in example[3:20])
    segments = segmenter.segment(**parts(hello, again, battery))["segments"]
    assert [segment["kind"] for segment in segments] == ["opening", "topic", "topic"]
    assert not segments[1]["title"].startswith("Welcome")


def test_a_title_says_where_it_is_from_and_how_sure_it_is(segmenter, example):
    battery = " ".join(turn["words"] for turn in example[3:20])
    clear, empty = segmenter.segment(**parts(battery, "Um, yeah, okay, so it is, well, you know."))["segments"]
    assert (clear["title_source"], empty["title_source"]) == ("phrases", "stock")
    assert "battery" in clear["title"].lower() and clear["title_confidence"] > 0.5


def test_neighbours_that_say_the_same_get_different_titles(segmenter, example):
    battery = " ".join(turn["words"] for turn in example[3:20])
    titles = [segment["title"] for segment in segmenter.segment(**parts(*[battery] * 4))["segments"]]
    assert all(titles) and all(one != other for one, other in pairwise(titles))


@pytest.mark.usefixtures("repeats_are_speech")
def test_no_stock_title_holds_its_neighbour():
    titler, turns = (
        load_titler(shipped_model("rules").titler),
        [{"words": "Hi, hello, how are you? It is cold today."}] * 4,
    )
    meeting = Meeting(build_transcript(turns), Recipe())
    titles = [heading.title for heading in titler.headings(meeting, np.arange(5), ["chatter"] * 4)]
    assert titles == ["Greetings and small talk", "Informal chat", "Small talk", "Informal chat"]


def test_another_language_gets_no_english_word(segmenter, example):
    turns = [turn | {"words": codecs.encode(turn["words"], "rot13")} for turn in example]
    spoken = set(split_word(" ".join(turn["words"] for turn in turns)))
    for segment in segmenter.segment(turns, segments=6)["segments"]:
        assert segment["kind"] == "topic"
        assert set(split_word(segment["title"])) <= spoken
    assert title_of(segmenter, "電池価格、電池価格。") == "電池価格"


def test_titles_can_be_left_out(segmenter, example):
    titled, bare = segmenter.segment(example), segmenter.segment(example, titles="none")
    untitled = {"title": None, "title_source": None, "title_confidence": None, "keywords": []}
    assert bare["segments"] == [segment | untitled for segment in titled["segments"]]


def test_a_thousand_segments_each_get_a_title(segmenter):
    turns = invented_meeting(0, topics=30)["turns"]
    segments = segmenter.segment(turns, segments=1000, min_seconds=0)["segments"]
    assert len(segments) == 1000
    assert all(segment["title"] for segment in segments)


def test_subtopics_have_titles_and_their_segments_kind(segmenter, data):
    turns = json.loads((data / "corpora/ami/ES2002b.json").read_text())["turns"]
    pairs = [(s, part) for s in segmenter.segment(turns, subtopics=True)["segments"] for part in s["subtopics"]]
    assert pairs and all(part["title"] and part["kind"] == segment["kind"] for segment, part in pairs)


def test_a_models_own_titler_is_used_and_counts_in_every_version(segmenter, example, tmp_path):
    file = joblib.load(SHIPPED / "paper.joblib")
    titler = deepcopy(joblib.load(SHIPPED / "rules.joblib")["titler"])
    titler["judge"]["wordings"]["General discussion"] = 20.0
    variants = {
        "without": {key: value for key, value in file.items() if key != "titler"},
        "own": file | {"titler": titler},
        "damaged": file | {"titler": titler | {"phrase_rules": titler["phrase_rules"] | {"rows": ["mood"]}}},
    }
    for name, content in variants.items():
        joblib.dump(content, tmp_path / name)
    without, own = Segmenter(tmp_path / "without"), Segmenter(tmp_path / "own")
    assert [title_of(one, "It is the budget.") for one in (without, own)] == [
        "Budget and finances",
        "General discussion",
    ]
    shipped, borrowed, changed = (one.describe()["methods"]["lcseg"]["version"] for one in (segmenter, without, own))
    assert shipped == borrowed != changed
    with pytest.raises(ModelError, match="damaged"):
        Segmenter(tmp_path / "damaged")


def test_the_shipped_titler_holds_single_words_and_no_names():
    titler = joblib.load(SHIPPED / "rules.joblib")["titler"]
    words = {*titler["glossary"]["entries"].split(), *titler["kinds"]["words"].split()}
    assert {"budget", "agenda"} <= words
    assert not words & {"tim", "david", "john", "maria", "alex", "justin", "smith", "morgan", "chris", "knox"}
    assert all(word.strip("-").replace("'", "").isalnum() or word == "-" for word in words if word[0] != "-")
