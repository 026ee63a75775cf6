"""Meetings in two languages. All text is invented."""

import pytest
from support import codes, places
from support.answers import read_meeting
from support.polyglot import MEETINGS


def joined(*parts):
    texts = [text for part in parts for text in part]
    return [{"speaker": "A", "start": 90 * n, "end": 90 * n + 85, "words": text} for n, text in enumerate(texts)]


def topics(code):
    return MEETINGS[code].strip().split("\n")[1:4]


@pytest.mark.parametrize(
    ("first", "second", "subjects"),
    [("de", "fr", ("Mietvertrag", "entrepôt")), ("zh", "es", ("倉庫", "almacén"))],
)
def test_each_chapter_is_titled_in_its_own_language(segmenter, first, second, subjects):
    result = segmenter.segment(joined(topics(first), topics(second)), segments=6, min_seconds=0)
    assert codes(result) == ["mixed_languages"]
    assert subjects[0] in result["segments"][0]["title"]
    assert subjects[1] in result["segments"][3]["title"]


def test_the_topics_of_both_languages_are_found(segmenter, example):
    _, turns, topic_starts = read_meeting("es")
    # Slowed down, so that its topics last minutes.
    spanish = [turn | {key: 4 * turn[key] + example[-1]["end"] for key in ("start", "end")} for turn in turns]
    result = segmenter.segment(example + spanish)
    assert (result["language"], codes(result)) == ("en", ["mixed_languages"])
    assert {*places(segmenter.segment(example))} <= {*places(result)}
    assert {(len(example) + turn, 0) for turn in topic_starts} & {*places(result)}
    assert codes(segmenter.segment(example + spanish, language="en")) == []


def test_a_greeting_in_another_language_is_no_second_language(segmenter, example):
    greeting = example[0] | {"words": MEETINGS["fr"].strip().split("\n")[0]}
    assert codes(segmenter.segment([greeting, *example[1:]])) == []
