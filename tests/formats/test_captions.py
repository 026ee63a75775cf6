"""Captions in XML, and JSON whose text is in rows or parts. Every file here is invented."""

# A sample file reads best on one line.
# ruff: noqa: E501

from itertools import pairwise
from xml.etree import ElementTree

import pytest
from support.reading import NAMELESS, TWO, each, reading, rows
from ttconv.imsc import reader
from ttconv.isd import ISD
from ttconv.model import Text

from segmenter import InputError


def ttml(body, head="", root=""):
    spaces = 'xmlns="http://www.w3.org/ns/ttml" xmlns:m="urn:m" xmlns:x="urn:x"'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<tt {spaces} {root}><head>{head}</head><body>{body}</body></tt>'


AGENTS = '<m:agent xml:id="a"><m:name>Ana</m:name></m:agent><m:agent xml:id="j"><m:name>José</m:name></m:agent>'
NEXT = '<p begin="00:01:03.000" end="00:01:04.000">Next up.</p>'
XML = {
    "agents": (ttml('<p begin="1s" end="2.5s" m:agent="a">Hello,<br/>all.</p><div m:agent="j"><p begin="63s" dur="1s">Next <span>up</span>.</p></div>', AGENTS), TWO),
    "names in the text": (ttml('<p begin="1s" end="2500ms">Ana: Hello, all.</p><p begin="63s" end="64s">José: Next up.</p>'), TWO),
    "ticks": (ttml(f'<p begin="100t" end="250t">Hello, all.</p>{NEXT}', root='x:tickRate="100"'), NAMELESS),
    "frames": (ttml(f'<p begin="24f" end="00:00:02:12">Hello, all.</p>{NEXT}', root='x:frameRate="24"'), NAMELESS),
    "indented": (ttml(f'\n  <p begin="1s" end="2.5s">\n    Hello,\n    all.\n  </p>\n  {NEXT}\n'), NAMELESS),
    "a description": (ttml(f'<p begin="1s" end="2.5s"><m:desc>Aside</m:desc>Hello, all.</p>{NEXT}'), NAMELESS),
    "words with no spaces": (ttml(f'<p begin="1" end="2.5"><span x:unit="word">Hello,</span><span x:unit="word">all.</span></p>{NEXT}'), NAMELESS),
    "times from their section": (ttml('<div begin="1s"><p begin="0s" end="1.5s">Hello, all.</p></div><div begin="60s"><p begin="3s" end="4s">Next up.</p></div>'), NAMELESS),
    "times from zero in sections": (ttml(f'<div begin="1s"><p begin="1s" end="2.5s">Hello, all.</p></div><div begin="60s">{NEXT}</div>'), NAMELESS),
    "sections in sequence": (ttml('<div timeContainer="seq"><div><p begin="1s" end="2.5s">Hello, all.</p></div><div><p begin="60.5s" dur="1s">Next up.</p></div></div>'), NAMELESS),
    "metadata and ruby": (ttml(f'<p begin="1s" end="2.5s"><metadata><x:a>No</x:a></metadata>Hello, <span x:ruby="text">ol</span>all.</p>{NEXT}'), NAMELESS),
    "sentences in spans": (ttml('<p><span begin="1s" end="2.5s">Hello, all.</span> <span begin="63s" end="63.5s">Next</span> <span begin="63.5s" end="64s">up.</span></p>'), NAMELESS),
    "spans from zero": (ttml('<p begin="1" end="2.5">Hello, all.</p><p begin="63" end="64"><span begin="63.1" end="63.5">Next</span> <span begin="63.5" end="64">up.</span></p>'), [NAMELESS[0], (None, 63.1, 64, "Next up.")]),
    "YouTube in seconds": ('<transcript><text start="1" dur="1.5">Hello&amp;#44;\nall.</text><text start="63" dur="1">Next up.</text></transcript>', NAMELESS),
    "YouTube in milliseconds": ('<timedtext><body><p t="1000" d="1500"><s>Hello,</s><s t="400"> all.</s></p><p t="2500" d="10">\n</p><p t="63000" d="1000">Next up.</p></body></timedtext>', NAMELESS),
    "speakers beside the text": ('<transcript><turn start="1" end="2.5"><speaker>Ana</speaker><text>Hello, all.</text></turn><p start="63" end="64"><speaker>José</speaker>Next up.</p></transcript>', TWO),
}  # fmt: skip


@pytest.mark.parametrize("name", XML)
def test_captions_in_xml(name):
    content, expected = XML[name]
    assert (reading(content).format, rows(content)) == ("ttml", expected)


STANDARD = 'xmlns:ttp="http://www.w3.org/ns/ttml#parameter" xml:lang="en"'


@pytest.mark.parametrize(
    ("body", "rates"),
    [
        ('<div begin="10s" end="99s"><p begin="20s" end="22s">a</p><p begin="30s" dur="1s">b</p></div>', ""),
        ('<div begin="5s" timeContainer="seq"><p dur="4s">a</p><p begin="1s" end="3s">b</p><p dur="2s">c</p></div>', ""),
        ('<div timeContainer="seq"><div dur="12s"><p begin="1s" end="9s">a</p></div><div dur="9s"><p begin="2s" dur="1s">b</p></div></div>', ""),
        ('<div><p begin="10s" end="20s"><span begin="2s" end="4s">a</span></p></div>', ""),
        ('<div><p begin="30000f" end="00:17:00:15">a</p></div>', 'ttp:frameRate="30" ttp:frameRateMultiplier="1000 1001"'),
        ('<div><p begin="0.5m" end="0.01h">a</p><p begin="400000000t" dur="500ms">b</p></div>', 'ttp:tickRate="10000000"'),
    ],
)  # fmt: skip
def test_times_in_ttml_agree_with_ttconv(body, rates):
    content = ttml(body, root=f"{STANDARD} {rates}")
    document = reader.to_model(ElementTree.ElementTree(ElementTree.fromstring(content)))
    shown = {}
    for (start, screen), (end, _) in pairwise(ISD.generate_isd_sequence(document)):
        nodes = (node for region in screen.iter_regions() for node in region.dfs_iterator())
        shown |= {it.get_text(): (round(float(start), 3), round(float(end), 3)) for it in nodes if isinstance(it, Text)}
    assert {words: (start, end) for _, start, end, words in rows(content)} == shown


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (ttml(f"{NEXT}<p>Hi.</p>"), "Line 2: this caption has no time"),
        (ttml(NEXT)[:-9], "Line 2: this is not well-formed"),
        ('<!DOCTYPE tt SYSTEM "tt.dtd"><tt><p begin="1s">Hi.</p></tt>', "document type"),
    ],
)
def test_faulty_captions_are_told_their_fault(content, told):
    with pytest.raises(InputError, match=told):
        rows(content)


def events(*texts):
    timed = ({"tStartMs": 1000, "dDurationMs": 1500}, {"tStartMs": 2500}, {"tStartMs": 63000, "dDurationMs": 1000})
    spoken = [event | {"segs": [{"utf8": it} for it in parts]} for event, parts in zip(timed, texts, strict=True)]
    return {"wireMagic": "pb3", "events": [{"tStartMs": 0, "dDurationMs": 90000}, *spoken]}


WATSON = {
    "results": [{"alternatives": [{"transcript": f"{word} up ", "timestamps": [[word, at, at + 1], ["up", at + 1, at + 2]]}]} for word, at in (("hurry", 1), ("next", 63))],
    "speaker_labels": [{"from": at, "to": at + 1, "speaker": at // 60} for at in (1, 2, 63, 64)],
}  # fmt: skip
JSON = {
    "json3": (events(["Hello,", " all."], ["\n"], ["Next\nup."]), NAMELESS),
    "json3 in Japanese": (events(["予算", "です"], ["\n"], ["次", "です"]), [(None, 1, 2.5, "予算です"), (None, 63, 64, "次です")]),
    "Watson": (WATSON, [("0", 1, 2, "hurry"), ("0", 2, 3, "up"), ("1", 63, 64, "next"), ("1", 64, 65, "up")]),
    "rows with the speaker first": (each(lambda *row: list(row)), TWO),
    "rows with the speaker last": ({"segments": each(lambda s, a, b, w: [a, b, w, s])}, TWO),
    "a row with no end": ([[1, 2.5, "Hello, all."], [5, None, "So, oak."], [63, 64, "Next up."]], [NAMELESS[0], (None, 5, None, "So, oak."), NAMELESS[1]]),
    "times under instances": ({"transcript": each(lambda s, a, b, w: {"text": w, "speakerName": s, "instances": [{"start": a, "end": b}]})}, TWO),
    "names in the text": ({"cues": each(lambda s, a, b, w: {"start": a, "end": b, "text": f"{s}: {w}"})}, TWO),
}  # fmt: skip


@pytest.mark.parametrize("name", JSON)
def test_json_in_rows_or_parts(name):
    content, expected = JSON[name]
    assert rows(content) == expected


def test_names_in_the_text_of_json_may_mark_only_a_change():
    texts = [text for name in ("Ana", "Bo") * 2 for text in (f"{name}: The oak", "is too", "soft now.")]
    content = {"cues": [{"start": at, "text": text} for at, text in enumerate(texts)]}
    assert [row[0] for row in rows(content)] == (["Ana"] * 3 + ["Bo"] * 3) * 2


@pytest.mark.parametrize("numbers", [[(1, 0.5), (2, 63), (3, 70), (4, 75)], [(1, 1.5), (63, 1), (70, 2), (75, 2)]])
def test_rows_with_a_counter_or_a_length_are_not_taken_for_spans(numbers):
    with pytest.raises(InputError, match="not a transcript"):
        rows({"lines": [[*pair, "Next up is oak."] for pair in numbers]})
