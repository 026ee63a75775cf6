"""Transcript files. Inline examples are invented."""

import csv
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reading import FROM_ZERO, NAMELESS, NO_ENDS, TWO, UNTIMED, codes, each, reading, rows

from segmenter import InputError, LimitError, Limits, read_transcript
from segmenter.formats.reading import READERS

TEXT_FILES = {
    "zoom": ("WEBVTT\n\n1\n00:00:01.000 --> 00:00:02.500\nAna: Hello, all.\n\n2\n00:01:03.000 --> 00:01:04.000\nJosé: Next up.\n", TWO),
    "teams": ("WEBVTT\n\nNOTE a\nb\n\nx/1-0\n00:01.000 --> 00:02.500\n<v Ana>Hello,\nall.</v>\n\nx/2-0\n01:03.000 --> 01:04.000 align:start\n<v Jos&#233;><i>Next</i> up.\n", TWO),
    "teams document": ("0:0:1.0 --> 0:0:2.500\nAna\nHello, all.\n0:1:3.0 --> 0:1:4.0\nAna\nNext up.\n", [TWO[0], ("Ana", *TWO[1][1:])]),
    "no header": ("00:00:01.000 --> 00:00:02.500\n\nHello, all.\n\n00:01:03.000 --> 00:01:04.000\n\nNext up.\n", NAMELESS),
    "srt": ("1\n00:00:01,000 --> 00:00:02,500\nAna: Hello, all.\n2\n00:01:03,000 --> 00:01:04,000\nJosé: Next up.\n", TWO),
    "csv": ('speaker,start,end,text\nAna,1,2.5,"Hello, all."\nJosé,63,64,Next up.\n', TWO),
    "spreadsheet": ("Weekly sync;;;\n;;;\nStart Time;End Time;Name;Sentence\n1,0;2,5;Ana;Hello, all.\n\n63;64;José;Next up.\n", TWO),
    "durations": ("Speaker,Time,Duration,Text\nAna,0:01,1.5,Hello, all.\nJosé,1:03,1,Next up.\n", TWO),
    "whisper tsv": ("start\tend\ttext\n1000\t2500\tHello, all.\n63000\t64000\tNext up.\n", NAMELESS),
    "audacity": ("1.0\t2.5\tHello, all.\n63\t64\tNext up.\n", NAMELESS),
    "otter": ("Ana  0:01  \nHello, all.\n\nJosé  1:03  \nNext up.\n\nTranscribed by https://otter.ai\n", NO_ENDS),
    "zoom captions": ("[Ana] 23:59:30\nHello, all.\n\n[José] 00:00:32\nNext up.\n", [(s, a, None, w) for s, a, _, w in FROM_ZERO]),
    "stamped lines": ("Weekly sync\n[00:00:01] Ana: Hello, all.\n[00:01:03] José: Next up.\n", NO_ENDS),
    "names": ("Weekly sync\n\nAna: Hello, all.\n**José:** Next up.\n", UNTIMED),
    "sentences": ("Hello, all.\nNext up.\n", [(None, None, None, row[3]) for row in TWO]),
}  # fmt: skip


@pytest.mark.parametrize("name", TEXT_FILES)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_text_formats_however_saved(name, encoding, newline):
    text, expected = TEXT_FILES[name]
    assert rows(text.replace("\n", newline).encode(encoding)) == expected


def moment(seconds):
    return f"2026-01-05T10:{int(seconds // 60):02}:{seconds % 60:06.3f}Z"


@pytest.mark.parametrize(
    ("name", "document", "expected"),
    [
        ("json", {"turns": each(lambda s, a, b, w: {"speaker": s, "start": a, "end": b, "words": w})}, TWO),
        ("whisper", {"transcription": each(lambda s, a, b, w: {"offsets": {"from": a * 1000, "to": b * 1000}, "text": w})}, NAMELESS),
        ("whisper", {"chunks": each(lambda s, a, b, w: {"timestamp": [a, b], "text": w})}, NAMELESS),
        ("meet", {"transcriptEntries": each(lambda s, a, b, w: {"participant": s, "startTime": moment(a), "endTime": moment(b), "text": w})}, FROM_ZERO),
        ("teams", {"entries": each(lambda s, a, b, w: {"speakerDisplayName": s, "startOffset": moment(a)[14:-1], "endOffset": moment(b)[14:-1], "text": w})}, TWO),
        ("fireflies", {"data": {"transcript": {"sentences": each(lambda s, a, b, w: {"speaker_name": s, "start_time": str(a), "end_time": b, "text": w})}}}, TWO),
        ("recall", each(lambda s, a, b, w: {"participant": {"id": s, "name": s}, "words": [{"text": w, "start_timestamp": {"relative": a}, "end_timestamp": {"relative": b}}]}), TWO),
        ("aws", {"Transcript": each(lambda s, a, b, w: {"ParticipantRole": s, "BeginOffsetMillis": a * 1000, "EndOffsetMillis": b * 1000, "Content": w})}, TWO),
        ("azure", {"phrases": each(lambda s, a, b, w: {"speaker": s, "offsetMilliseconds": a * 1000, "durationMilliseconds": (b - a) * 1000, "text": w})}, TWO),
    ],
)  # fmt: skip
def test_json_layouts_known_from_descriptions(name, document, expected):
    assert read_transcript(json.dumps(document)).format == name
    assert rows(document) == expected


def test_real_files_match_their_independent_counts(data):
    folder = data / "formats/samples"
    with (folder / "SOURCES.tsv").open() as listing:
        samples = list(csv.DictReader(listing, delimiter="\t"))
    assert samples
    for sample in samples:
        speakers, starts, ends, texts = zip(*rows((folder / sample["file"]).read_bytes()), strict=True)
        assert set(codes((folder / sample["file"]).read_bytes())) <= {"duplicate_channel"}, sample["file"]
        copies = 2 if "duplicate" in sample["file"] else 1
        assert len(" ".join(texts).split()) * copies == int(sample["approx_words"]), sample["file"]
        assert len(set(speakers) - {None}) == int(sample["speakers"]), sample["file"]
        assert min(starts) == pytest.approx(float(sample["first_start_s"]), abs=0.011), sample["file"]
        assert max(ends) == pytest.approx(float(sample["last_end_s"]), abs=0.011), sample["file"]


def word_by_word(turns):
    return [(word, turn, place == 0) for turn in turns for place, word in enumerate(turn["words"].split())]


def test_layouts_from_bug_reports_give_their_right_reading(data):
    folder = data / "formats/cases"
    if not folder.is_dir():
        pytest.skip("the data has no folder of cases")
    for name, right in json.loads((folder / "expected.json").read_text()).items():
        content = (folder / name).read_bytes()
        if "error" in right:
            with pytest.raises(InputError):
                reading(content)
        elif "warning" in right:
            assert right["warning"] in codes(content), name
        else:
            pairs = list(zip(word_by_word(reading(content).turns), word_by_word(right["turns"]), strict=True))
            for (word, turn, _), (right_word, right_turn, opens) in pairs:
                assert word == right_word, name
                assert str(turn["speaker"]).endswith(str(right_turn.get("speaker", ""))), name
                assert not opens or turn["start"] == right_turn.get("start", turn["start"]), name


# What a refusal must name.
CAUSES = {"notes-without-transcript.docx": "notes"}


def bare_words(turns):
    """One file has no punctuation, though its right reading has."""
    return [(word.strip(",."), turn, opens) for word, turn, opens in word_by_word(turns)]


def test_files_as_recognisers_leave_them_give_their_right_reading(data, segmenter):
    folder = data / "formats/more-cases"
    if not folder.is_dir():
        pytest.skip("the data has no folder of more cases")
    expected = json.loads((folder / "expected.json").read_text())
    assert {path.name for path in folder.iterdir()} == {*expected, "expected.json"}
    for name, right in expected.items():
        content = (folder / name).read_bytes()
        if "error" in right:
            with pytest.raises(InputError, match=CAUSES[name]):
                reading(content)
        elif "warning" in right:
            result = segmenter.segment_file(content)
            assert right["warning"] in [warning["code"] for warning in result["warnings"]], name
            if "turns" in right:
                spoken = " ".join(turn["words"] for turn in right["turns"]).lower()
                assert result["language"] == "en", name
                assert all(word in spoken for part in result["segments"] for word in part["keywords"]), name
        else:
            split = bare_words if name == "speechmatics-2019.json" else word_by_word
            people = set()
            for (word, turn, _), (right_word, right_turn, opens) in zip(split(reading(content).turns), split(right["turns"]), strict=True):  # fmt: skip
                assert word == right_word, name
                assert not opens or turn["start"] == right_turn.get("start", turn["start"]), name
                people.add((turn["speaker"], right_turn.get("speaker", turn["speaker"])))
            # Labels only have to tell the same people apart.
            assert len(people) == len({ours for ours, _ in people}) == len({theirs for _, theirs in people}), name


ROLLING = (
    "00:01.000 --> 00:03.000\n \nnext<00:00:01.400><c> up</c>\n\n00:03.000 --> 00:03.010\nnext up\n \n\n"
    "00:03.010 --> 00:05.000\nnext up\nbudget\n"
)


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        ("0:0:2.40 --> 0:0:6.180\n<v A>Hi</v>", [("A", 2.04, 6.18, "Hi")]),
        ("00:00:00.-004 --> 00:00:04.300\nHi", [(None, -0.004, 4.3, "Hi")]),
        ("Speaker 1\n00:01.000 --> 00:02.000\nHi", [(None, 1, 2, "Hi")]),
        ("00:01.000 --> 00:02.000\nHi\nnote that", [(None, 1, 2, "Hi note that")]),
        ("00:01.000 --> 00:02.000\nAgenda: a &lt;b&gt;", [(None, 1, 2, "Agenda: a <b>")]),
        ("00:00.000 --> 00:02.000\nb\n\n00:00.000 --> 00:01.000\na", [(None, 0, 2, "b"), (None, 0, 1, "a")]),
        ("00:00.000 --> 00:01.000\nNo.\n\n00:01.000 --> 00:02.000\nNo.", [(None, 0, 1, "No."), (None, 1, 2, "No.")]),
        ("00:01.000 --> 00:02.000\nana (she/her) | x.io: at 10:30", [("ana (she/her) | x.io", 1, 2, "at 10:30")]),
        (ROLLING, [(None, 1, 3.01, "next up"), (None, 3.01, 5, "budget")]),
    ],
)
def test_small_cues_that_break_other_readers(cues, expected):
    assert rows(f"WEBVTT\n\n{cues}\n") == expected


def test_whisperx_words_without_times_or_speakers():
    words = [
        {"word": "In", "start": 1, "end": 2},
        {"word": "2024"},
        {"word": "yes", "start": 3, "end": 4, "speaker": "B"},
    ]
    segments = [
        {"start": 1, "end": 4, "speaker": "A", "text": "In 2024 yes", "words": words},
        {"start": 4, "end": 27.400000000000002, "text": "More", "words": []},
    ]
    assert rows({"segments": segments}) == [("A", 1, 2, "In 2024"), ("B", 3, 4, "yes"), (None, 4, 27.4, "More")]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("WEBVTT\n\n00:01.000 --> soon\nHi", "Line 3"),
        ("WEBVTT\n\n00:09.000 --> 00:01.000\nHi", "Line 3"),
        ("start,end,text\n1,2,Hi\nlater,4,Bye", "Line 3"),
        ("start,end,text\n1,2,Hi\n#REF!,4,Bye", "Line 3"),
        ("start,end,text\n1,2,Hi\n,4,Bye", "Line 3"),
        ('start,end,text\n1,2,"Hi\n3,4,Bye\n', "Line 2"),
        ('{"segments": [{"start": "x", "text": "Hi"}]}', "segments.0.start"),
        ('{"audio_url": "", "status": "queued"}', "not completed"),
        ('{"segments": [', "line 1"),
        ('{"hello": 1}', "not a transcript"),
        ("<!DOCTYPE html><p>Hi", "not a transcript"),
        (b"PK\x03\x04\x00\x00\xff\x01", "not a text file"),
        ("", "no speech"),
    ],
)
def test_a_broken_file_names_the_place_and_the_formats(content, named):
    with pytest.raises(InputError) as caught:
        read_transcript(content)
    assert named in str(caught.value)
    assert "assemblyai, aws" in str(caught.value)


def test_what_pasting_adds_is_ignored():
    document = json.dumps({"segments": [{"start": 1, "end": 2, "speaker": 0.0, "text": "Hi"}]}, indent=1)
    assert rows(f"```json\n{document}\n```\n") == rows(f"// saved\n{document}") == [("0", 1, 2, "Hi")]
    assert rows("\x1b[32mAna: Hi\x1b[0m") == [("Ana", None, None, "Hi")]
    with pytest.raises(InputError, match="not a transcript"):
        rows(f"Here it is:\n{document}")


@pytest.mark.parametrize("header", ["start,end,text", "start_ms,end_ms,text"])
def test_thousands_are_decided_for_all_the_time_columns(header):
    assert [row[1:3] for row in rows(f'{header}\n0,900,Hi all\n"1,200","2,500",Next up\n')] == [(0, 0.9), (1.2, 2.5)]


def test_minutes_that_a_spreadsheet_made_hours_are_refused():
    with pytest.raises(InputError, match="spreadsheet"):
        rows("start,text\n" + "".join(f"00:{second:02}:00,one two three four five\n" for second in range(0, 18, 2)))


def test_tabs_and_quotes_in_a_tsv():
    assert rows('start\tend\ttext\n1\t2\t"a\tb"\n')[0][3] == "a b"
    assert [row[3] for row in rows('start\tend\ttext\n1\t2\t"So\n2\t3\tit goes"\n')] == ['"So', 'it goes"']


def test_too_many_lines_are_refused():
    with pytest.raises(LimitError):
        read_transcript("a\n" * 5000, limits=Limits(max_turns=10))


PARTS = ["\n", "\n\n", " ", "-->", "00:01.000", "1:02:03", "-1", "7", ",", "\t", '"', ": ", "Ana", "<v ", ">", "[", "]", "start,end,text\n", "WEBVTT\n", "NOTE", "{", "&#"]  # fmt: skip
KEYS = "turns segments words text word start end speaker results items channels monologues elements phrases chunks participant entries transcriptEntries options".split()  # fmt: skip
DOCUMENTS = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
)
FILES = st.binary() | st.lists(st.sampled_from(PARTS), max_size=30).map("".join) | DOCUMENTS.map(json.dumps)


@pytest.mark.parametrize("name", [None, *READERS])
@given(FILES)
def test_any_file_gives_segments_or_our_own_error(segmenter, name, content):
    with suppress(InputError):
        assert segmenter.segment_file(content, format=name, method="lcseg")["segments"]


@given(
    st.sampled_from([text for text, _ in TEXT_FILES.values()]),
    st.integers(0, 120),
    st.integers(0, 9),
    st.sampled_from(PARTS),
)
def test_a_damaged_file_gives_turns_or_our_own_error(text, place, length, patch):
    with suppress(InputError):
        assert read_transcript(text[:place] + patch + text[place + length :]).turns
