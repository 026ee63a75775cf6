"""Encodings, subtitles, tables and clocks as people have them. Every file here is invented."""

# A sample file reads best on one line.
# ruff: noqa: E501

import json

import pytest
from support import turns_of
from support.reading import NAMELESS, NO_ENDS, TWO, codes, reading, rows

from segmenter import InputError, LimitError, Limits
from segmenter.formats.readers.vendors import general


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("windows-1253", "Καλημέρα σε όλους, ξεκινάμε με το καρνάγιο."),
        ("windows-1255", "בוקר טוב לכולם, נתחיל עם הסירה האדומה."),
        ("windows-1254", "Günaydın arkadaşlar, kırmızı tekneyle başlayalım, değil mi?"),
    ],
)
def test_a_guessed_encoding_is_named(encoding, words):
    content = f"BN: {words}".encode(encoding)
    [warning] = reading(content).warnings
    assert (warning["code"], encoding in warning["message"].lower()) == ("encoding_guessed", True)
    assert rows(content) == rows(content, encoding=encoding) == [("BN", None, None, words)]
    assert codes(content, encoding=encoding) == codes(f"BM: {words}".encode()) == []


def test_bad_bytes_are_replaced_and_told():
    cut = "Ana: Él llegó. Sí".encode()[:-1]
    assert (rows(cut)[0][3], codes(cut)) == ("Él llegó. S\ufffd", ["characters_replaced"])
    assert [row[3] for row in rows("Él llegó.\n".encode() + b"\xe3\nYa.", encoding="utf-8")] == ["Él llegó.", "Ya."]


@pytest.mark.parametrize("encoding", ["klingon", "rot13", "punycode", "a\0"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(InputError, match="encoding: There is no such"):
        rows(b"Ana: Hi", encoding=encoding)


FIRST, SECOND = "00:00:01.000 --> 00:00:02.500", "00:01:03.000 --> 00:01:04.000"
FILES = {
    "sbv": ("0:00:01.000,0:00:02.500\n>> Ana: Hello,[br]all.\n\n0:01:03.000,0:01:04.000\n>> José: Next up.\n", TWO),
    "names quoted in ids": (f'WEBVTT\n\n1 "Ana" (71)\n{FIRST}\nHello, all.\n\n2 "José" (72)\n{SECOND}\nNext up.', TWO),
    "names as ids": (f"WEBVTT\n\nAna\n{FIRST}\nHello, all.\n\nAna\n{SECOND}\nNext up.", [TWO[0], ("Ana", *TWO[1][1:])]),
    "full names as ids, each once": (f"WEBVTT\n\nAna Gil\n{FIRST}\nHello, all.\n\nJosé\n{SECOND}\nNext up.", [("Ana Gil", *TWO[0][1:]), TWO[1]]),
    "ids of a name and a counter": (f"WEBVTT\n\nAna Gil-1\n{FIRST}\nHello, all.\n\nJosé-2\n{SECOND}\nNext up.", [("Ana Gil", *TWO[0][1:]), TWO[1]]),
    "Teams' metadata track": (f'WEBVTT\n\n{FIRST}\n{{"speakerName": "Ana", "spokenText": "Hello, all."}}', TWO[:1]),
    "a file cut off after a number": (f"1\n{FIRST}\nHello, all.\n\n2\n", NAMELESS[:1]),
    "a table of dates": ("time,speaker,text\n2032-06-07 10:00:01,Ana,Hi.\n2032-06-07 10:01:03,Bo,Bye.", [("Ana", 0, None, "Hi."), ("Bo", 62, None, "Bye.")]),
    "a table that passes midnight": ("start,end,text\n23:59:58,00:00:01,Hi.\n", [(None, 86_398, 86_401, "Hi.")]),
    "ids that are no names": (f"WEBVTT\n\nIntro\n{FIRST}\nHello, all.\n\nPlan\n{SECOND}\nNext up.", NAMELESS),
    "a voice only at a change": (f"WEBVTT\n\n{FIRST}\n<v Ana>Hello, all.\n\n{SECOND}\nNext up.", [TWO[0], ("Ana", *TWO[1][1:])]),
    "labels saved as cues": (f"WEBVTT\n\n{FIRST}\n<v Ana>Ana: \n\n{FIRST}\n<v Ana>[00:00:01]\n\n{FIRST}\n<v Ana>Hello, all.", TWO[:1]),
    "direction marks": (f"1\n\u202b{FIRST}\u202c\n\u200fHello, all.\n\n2\n\u200e{SECOND}\nNext up.", NAMELESS),
    "highlighted words": ("00:01.000 --> 00:01.500\n<u>Hello,</u> all.\n\n00:01.500 --> 00:02.000\nHello, all.\n\n00:02.000 --> 00:02.500\nHello, <u>all.</u>\n\n00:03.000 --> 00:04.000\n<u>No.</u>\n\n00:04.000 --> 00:05.000\n<u>No.</u>", [NAMELESS[0], (None, 3, 4, "No."), (None, 4, 5, "No.")]),
    "a cell of several lines": ('start,end,speaker,text\n1,2.5,Ana,"Oak:\n2, 3, or 4 planks"\n', [("Ana", 1, 2.5, "Oak: 2, 3, or 4 planks")]),
    "a very long cell": (f'speaker,text\nAna,"{"a" * 140_000}"\n', [("Ana", None, None, "a" * 140_000)]),
    "a speaker with a hash": ("speaker,start,text\n# checked, twice\n#Dock 2,1,Hi.\n# B,2,Bye.\n", [("#Dock 2", 1, None, "Hi."), ("# B", 2, None, "Bye.")]),
    "a no-break space": ("speaker,text\nAna\u00a0Gil,Hi.\nAna Gil\u00a0,Bye.\n", [("Ana Gil", None, None, "Hi."), ("Ana Gil", None, None, "Bye.")]),
    "speech like a header": ("Ana: Two things.\nStart, end\nAna: Yes, both.\n", [("Ana", None, None, words) for words in ("Two things.", "Start, end", "Yes, both.")]),
    "the same at the top": ("Name, time, text\nThose are the fields.\nFill them in.\n", [(None, None, None, words) for words in ("Name, time, text", "Those are the fields.", "Fill them in.")]),
    "a header in another language": ("Aika;Puhuja;Puhe\n0:01;Ana;Hello, all.\n1:03;José;Next up.", NO_ENDS),
    "the same below a title, in another order": ('sep=,\nKokous,,,\nPuhe,Nro,Puhuja,Aika\n"Hello, all.",1,Ana,0:01\nNext up.,2,José,1:03', NO_ENDS),
    "the same in seconds": ("Nro\tAlku\tLoppu\tPuhuja\tPuhe\t\n1\t1\t2.5\tAna\tHello, all.\t\n2\t63\t64\tJosé\tNext up.\t", TWO),
    "times with commas are no cells": ("00:00:01,000 Hello, all.\n00:01:03,000 So, next.", [(None, 1, None, "Hello, all."), (None, 63, None, "So, next.")]),
    "the same in Markdown": ("| Aika | Puhuja | Puhe |\n|-|-|-|\n| 0:01 | Ana | Hello, all. |\n| 1:03 | José | Next up. |", NO_ENDS),
    "no cell is dropped without a header": ("Gil,Ana,0:01,Hi there.\nMur,Jo,0:05,Bye now.", [(None, None, None, "Gil,Ana,0:01,Hi there."), (None, None, None, "Mur,Jo,0:05,Bye now.")]),
    "a row under merged cells": ("speaker,start,text\nAna,1,Hi.\n,,Bye.\n", [("Ana", 1, None, "Hi."), ("Ana", 1, None, "Bye.")]),
    "overlapping speech": (f"WEBVTT\n\n{FIRST}\n<v Ana>Hello, all.\n\n{SECOND}\n<v //José>Next up.//", TWO),
    "cues that name a sound": (f"{FIRST}\nHello, all.\n\n{FIRST}\n(door slams)\n\n{SECOND}\nNext up.", NAMELESS),
    "no header": ('0:01,Ana,"Hello, all."\n1:03,José,Next up.', NO_ENDS),
    "a table that passes one": ("time,text\n12:59:58,Hi.\n01:00:03,Bye.\n", [(None, 46_798, None, "Hi."), (None, 46_803, None, "Bye.")]),
}  # fmt: skip


@pytest.mark.parametrize("name", FILES)
def test_subtitles_and_tables(name):
    text, expected = FILES[name]
    assert rows(text) == expected


def test_a_minus_inside_a_time_names_its_line():
    with pytest.raises(InputError, match="Line 3"):
        rows("WEBVTT\n\n00:02:04.-300 --> 00:02:08.000\nHi")


WRITERS = {
    "vtt": lambda turns: "".join(f"{a // 60}:{a % 60:02}.000 --> {b // 60}:{b % 60:02}.000\n<v {s}>{w}\n\n" for s, a, b, w in turns),
    "text": lambda turns: "".join(f"[{a // 60}:{a % 60:02} - {b // 60}:{b % 60:02}] {s}: {w}\n" for s, a, b, w in turns),
    "csv": lambda turns: "speaker,start,end,text\n" + "".join(f"{s},{a},{b},{w}\n" for s, a, b, w in turns),
    "whisper": lambda turns: json.dumps({"segments": [{"speaker": s, "start": a, "end": b, "text": w} for s, a, b, w in turns]}),
    "json": lambda turns: json.dumps({"turns": turns_of(*turns)}),
}  # fmt: skip
PART = [("Ana", 2, 6, "One more plank."), ("Ben", 20, 24, "Two more planks."), ("Ana", 50, 54, "Three more planks.")]


@pytest.mark.parametrize("name", WRITERS)
def test_parts_timed_from_zero_keep_their_order(name):
    text = WRITERS[name](PART * 3)
    assert [row[1] for row in rows(text)] == [2, 20, 50, 56, 74, 104, 110, 128, 158]
    assert codes(text) == ["clock_restarts"]


@pytest.mark.parametrize("name", ["vtt", "csv", "whisper"])
@pytest.mark.parametrize(
    "order",
    [[0, 2, 4, 1, 3, 5], [5, 4, 3, 2, 1, 0], [1, 2, 3, 0, 4, 5], [0, 1, 5, 2, 3, 4]],
    ids=["by speaker", "reversed", "one late", "one early"],
)
def test_turns_that_are_only_out_of_order_are_sorted(name, order):
    turns = [("AB"[n % 2], n * 30, n * 30 + 4, "One more plank.") for n in range(6)]
    text = WRITERS[name]([turns[index] for index in order])
    assert (rows(text), codes(text)) == (turns, [])


def test_turns_sent_as_they_are_only_get_a_warning(segmenter):
    result = segmenter.segment(turns_of(*PART * 2))
    assert "clock_restarts" in [warning["code"] for warning in result["warnings"]]
    assert (result["segments"][0]["turns"], result["segments"][0]["end"]) == ([0, 3, 1, 4, 2, 5], 54)


@pytest.mark.parametrize("name", ["vtt", "text", "csv", "whisper"])
def test_one_backward_turn_loses_only_its_end(name):
    text = WRITERS[name]([*PART, ("Ben", 70, 61, "Four planks.")])
    assert (rows(text), codes(text)) == ([*PART, ("Ben", 70, None, "Four planks.")], ["backward_times"])


@pytest.mark.parametrize(
    "document",
    [
        {"audio_url": "u", "words": [{"text": "a", "start": 400 * n, "end": 400 * n + 400} for n in range(60)]},
        {"monologues": [{"elements": [{"value": "a.", "ts": n} for n in range(20)]}]},
        {"results": {"items": [{"alternatives": [{"content": "a"}]}] * 60}},
    ],
)
def test_json_past_a_limit_is_refused_before_its_entries_are_checked(document, monkeypatch):
    monkeypatch.delattr(general, "pieces_of")
    with pytest.raises(LimitError):
        rows(document, limits=Limits(max_turns=10, max_words=50))


def test_json_within_the_limits_is_read_though_it_has_more_words_than_turns_allowed():
    items = [{"start_time": n / 4, "end_time": n / 4, "alternatives": [{"content": "oak"}]} for n in range(50)]
    assert len(rows({"results": {"items": items}}, limits=Limits(max_turns=2, max_words=50))) == 2


@pytest.mark.parametrize("line", ["Ana: One.", "[0:01] One.", "One.", "0:00:01.000,0:00:02.000\nOne."])
def test_text_is_read_up_to_the_limit_and_no_further(line):
    assert len(rows(f"{line}\n" * 10, limits=Limits(max_turns=10))) == 10
    with pytest.raises(LimitError, match="at least"):
        rows(f"{line}\n" * 11, limits=Limits(max_turns=10))
