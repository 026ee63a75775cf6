"""Titles, summaries and minutes on the rules' boundaries, against a mock. Every meeting here is invented."""

import pyromark
import pytest
from lxml import html
from support import codes
from support.model_server import material, numbered_lines, sensible_reply

from app.cli.terminal import chapter_table
from segmenter import write_chapters

ENGLISH = [{"speaker": "Ana", "words": "So single sign on costs forty-two hundred, says Coalski."}]
FRENCH = [{"words": "Alors nous devons renouveler le bail et il faut que je parle avec le propriétaire de la salle."}]


def test_each_chapter_is_sent_whole_and_no_boundary_moves(mock, with_model, segmenter, example):
    done = []
    plain = segmenter.segment(example)
    result = with_model(progress=lambda *step: done.append(step)).segment(example, titles="llm")
    count = len(plain["segments"])
    assert result | {"segments": None} == plain | {"segments": None}
    assert all(s["title"].startswith("All about") and s["summary"] for s in result["segments"])
    assert [(s["kind"], s["keywords"]) for s in result["segments"]] == [
        (s["kind"], s["keywords"]) for s in plain["segments"]
    ]
    assert done == [(number, count) for number in range(1, count + 1)]
    sent = " ".join(" ".join(map(material, mock.requests)).split())
    assert all(turn["words"] in sent for turn in example)
    assert f"2  {result['segments'][1]['summary']}\n" in chapter_table(result)


@pytest.mark.parametrize("options", [{"titles": "llm"}, {"method": "llm"}])
def test_loops_and_sound_tags_are_not_sent(mock, with_model, options):
    texts = ["The rent is due.", *["The goat has eaten my umbrella."] * 9, "[MUSIC PLAYING]", "♪♪", "Next, the lease."]
    result = with_model().segment([{"words": text} for text in texts], minutes=True, **options)
    sent = " ".join(map(material, mock.requests))
    assert [word in sent for word in ("rent", "lease", "goat", "MUSIC", "♪")] == [True, True, False, False, False]
    assert [turn for segment in result["segments"] for turn in segment["turns"]] == [*range(len(texts))]


def test_a_chapter_that_does_not_fit_is_titled_from_extracts_and_minuted_whole(mock, with_model):
    turns = [{"speaker": n % 2, "words": f"Here is point p{n} of the plan."} for n in range(150)]
    (segment,) = with_model(words=300).segment(turns, titles="llm", minutes=True, segments=1)["segments"]
    (extracts,) = (material(r) for r in mock.requests if "<transcript>" in material(r) and not numbered_lines(r))
    assert all(f" p{n} " in extracts for n in (0, 50, 100)) and extracts.count("plan") * 7 <= 300
    assert sum(len(numbered_lines(request)) for request in mock.requests) == 150
    assert [action["turn"] for action in segment["actions"]] == [0, 38, 75, 113]


@pytest.mark.parametrize(
    ("turns", "title", "summary"),
    [
        (ENGLISH, "SSO pricing", "Kowalski quotes 4,200."),
        (FRENCH, "Renouvellement du bail", "Il faut parler au propriétaire."),
        (FRENCH, "Point sur le go to market", "Le proof of concept est prêt."),
    ],
)
def test_true_words_that_nobody_said_are_kept(mock, with_model, turns, title, summary):
    mock.answer = lambda _: {"title": title, "summary": summary}
    result = with_model().segment(turns, titles="llm")
    assert (result["segments"][0]["title"], result["segments"][0]["summary"]) == (title, summary)
    assert "llm_fallback" not in codes(result)


@pytest.mark.parametrize(
    ("turns", "text", "reason"),
    [
        (ENGLISH, "N/A", "nothing usable"),
        (ENGLISH, "...", "nothing usable"),
        (ENGLISH, ["Pricing"], "nothing usable"),
        (ENGLISH, "long " * 300, "too much"),
        (ENGLISH, "I'm sorry, but I can't help with that.", "refused"),
        (FRENCH, "The lease and the landlord", "in English"),
    ],
)
def test_what_cannot_be_shown_is_left_out_with_a_warning(mock, with_model, segmenter, turns, text, reason):
    mock.answer = lambda _: {"title": text, "summary": text}
    result = with_model().segment(turns, titles="llm")
    assert result["segments"] == segmenter.segment(turns)["segments"]
    assert result["warnings"][-1]["message"].count(reason) == 2


def test_a_short_english_title_goes_with_its_english_summary(mock, with_model, segmenter):
    mock.answer = lambda _: {"title": "Lease renewal", "summary": "They have to talk to the landlord about it."}
    assert with_model().segment(FRENCH, titles="llm")["segments"] == segmenter.segment(FRENCH)["segments"]
    assert "Write in French." in mock.requests[0]["messages"][0]["content"]


def test_neighbours_never_share_a_title(mock, with_model, example):
    mock.answer = lambda _: {"title": "Cargo bike", "summary": "It is heavy."}
    titles = [segment["title"] for segment in with_model().segment(example, titles="llm")["segments"]]
    assert [title == "Cargo bike" for title in titles[:3]] == [True, False, True]


@pytest.mark.parametrize("method", ["rules", "lcseg"])
def test_minutes_go_with_any_method_and_point_inside_their_chapters(mock, with_model, segmenter, example, method):
    def answer(request):
        stray = {"line": 5000, "text": "Fly."}
        return sensible_reply(request) | {"decisions": [stray], "actions": [{"line": 2, "text": "Go.", "owner": "N/A"}]}

    mock.answer = answer
    result, plain = (
        one.segment(example, method=method, minutes=one is not segmenter) for one in (with_model(), segmenter)
    )
    assert [s["title"] for s in result["segments"]] == [s["title"] for s in plain["segments"]]
    for segment in result["segments"]:
        turn = segment["turns"][1]
        assert segment["decisions"] == []
        assert segment["actions"] == [{"text": "Go.", "turn": turn, "time": example[turn]["start"], "owner": None}]
    assert f"left out: {len(plain['segments'])}, since the model pointed outside" in result["warnings"][-1]["message"]
    assert result["summary"] in chapter_table(result) and "  Go.\n" in chapter_table(result)


def minutes_of(text):
    notes = {"decisions": [{"text": text, "time": 70}], "actions": [{"text": text, "owner": text, "time": 130.9}]}
    parts = [{"start": 65, "title": text}, {"start": 100, "title": "Cases"}]
    first = {"start": 8, "end": 65, "title": "Hello", "actions": [{"text": text}]}
    return {
        "summary": text,
        "segments": [first, {"start": 65, "end": 200, "title": text, "summary": text, "subtopics": parts, **notes}],
    }


def test_markdown_is_minutes():
    assert write_chapters(minutes_of("Cells"), "markdown", origin=5).text == (
        "## Summary\n\nCells\n\n"
        "## Chapters\n\n1. 0:03 **Hello**\n2. 1:00 **Cells** – Cells\n   - 1:00 Cells\n   - 1:35 Cases\n\n"
        "## Decisions\n\n- Cells (1:05)\n\n"
        "## Actions\n\n- Cells\n- **Cells**: Cells (2:05)\n"
    )
    assert write_chapters(minutes_of("Piles") | {"language": "fr"}, "markdown").text.startswith("## Résumé\n")


@pytest.mark.parametrize(
    "text", ["# a", "1. a", "- a", "> a", "---", "![a](b) <b>c</b>", "a\n\n## b", "http://a.example"]
)
def test_what_a_model_writes_stays_text_in_markdown(text):
    marked, plain = (
        html.fromstring(pyromark.html(write_chapters(minutes_of(t), "markdown").text)) for t in (text, "Q")
    )
    assert [element.tag for element in marked.iter()] == [element.tag for element in plain.iter()]
    assert marked.text_content() == plain.text_content().replace("Q", " ".join(text.split()))
