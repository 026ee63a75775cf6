"""Meetings in two languages. All text is invented."""

import pytest
from support import codes, places
from support.polyglot import MEETINGS


def joined(*parts):
    texts = [text for part in parts for text in part]
    return [{"speaker": "A", "start": 90 * n, "end": 90 * n + 85, "words": text} for n, text in enumerate(texts)]


def topics(code):
    return MEETINGS[code].strip().split("\n")[1:4]


@pytest.mark.parametrize(
    ("first", "second", "subjects"),
    [("de", "fr", ("Mietvertrag", "entrepôt")), ("zh", "es", ("倉庫", "almacén")), ("nl", "zh", ("magazijn", "倉庫"))],
)
def test_each_chapter_is_titled_in_its_own_language(segmenter, first, second, subjects):
    result = segmenter.segment(joined(topics(first), topics(second)), segments=6, min_seconds=0)
    assert codes(result) == ["mixed_languages"]
    assert subjects[0] in result["segments"][0]["title"]
    assert subjects[1] in result["segments"][3]["title"]


def test_the_second_languages_topics_are_found(segmenter, example):
    end = example[-1]["end"]
    french = [turn | {key: turn[key] + end for key in ("start", "end")} for turn in joined(topics("fr") * 2)]
    found, named = (segmenter.segment(example + french, language=code) for code in (None, "en"))
    assert (found["language"], codes(found), codes(named)) == ("en", ["mixed_languages"], [])
    in_french = [sum(turn > len(example) for turn, _ in places(result)) for result in (found, named)]
    assert in_french[0] > in_french[1]


def test_a_greeting_in_another_language_is_no_second_language(segmenter, example):
    greeting = example[0] | {"words": MEETINGS["fr"].strip().split("\n")[0]}
    assert codes(segmenter.segment([greeting, *example[1:]])) == []
