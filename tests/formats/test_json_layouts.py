"""Transcripts as JSON, whoever wrote it. Every answer here is invented."""

# A sample file reads best on one line.
# ruff: noqa: E501

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reading import FROM_ZERO, NAMELESS, TWO, UNTIMED, codes, each, reading, rows

from segmenter import InputError

KEYS = [
    ("speaker", "start", "end", "text"),
    ("speakerName", "startTime", "endTime", "body"),
    ("Speaker", "Begin", "End", "Content"),
    ("speaker_label", "start_offset", "end_offset", "transcript"),
    ("spk", "from", "to", "sentence"),
]
WRAPPERS = [
    lambda entries: entries,
    lambda entries: {"segments": entries, "text": "x"},
    lambda entries: {"sentences": entries, "audio_url": "u", "name": "Boatyard"},
    lambda entries: {"data": {"result": {"transcription": {"utterances": entries}}}, "status": "done"},
    lambda entries: {"chapters": [{"start": 0, "end": 9, "text": "Hi"}], "results": {"items": entries}},
    lambda entries: dict(enumerate(entries)),
    lambda entries: [[entry] for entry in entries],
]
SPELLINGS = [
    lambda seconds: seconds,
    lambda seconds: int(seconds * 1e3),
    lambda seconds: int(seconds * 1e7),
    lambda seconds: int(seconds * 1e9),
    lambda seconds: f"{seconds}s",
    lambda seconds: f"{int(seconds // 60)}:{seconds % 60:06.3f}",
    lambda seconds: {"seconds": str(int(seconds)), "nanos": int(seconds % 1 * 1e9)},
]


@given(st.sampled_from(KEYS), st.sampled_from(WRAPPERS), st.sampled_from(SPELLINGS))
def test_timed_text_is_found_whatever_its_wrappers_keys_and_unit(keys, wrap, spell):
    assert rows(wrap(each(lambda s, a, b, w: dict(zip(keys, (s, spell(a), spell(b), w), strict=True))))) == TWO


def words(make):
    """The words of the two turns, each taking half of its turn."""
    return [
        make(s, a + i * (b - a) / 2, a + (i + 1) * (b - a) / 2, word)
        for s, a, b, w in TWO
        for i, word in enumerate(w.split())
    ]


GOOGLE = words(lambda s, a, b, w: {"word": w, "startTime": f"{a}s", "endTime": f"{b}s"})
GOOGLE_TAGGED = words(lambda s, a, b, w: {"word": w, "startTime": f"{a}s", "endTime": f"{b}s", "speakerLabel": s})
DEEPGRAM = {
    "results": {
        "channels": [
            {
                "alternatives": [
                    {
                        "words": words(
                            lambda s, a, b, w: {"word": "x", "punctuatedWord": w, "start": a, "end": b, "speaker": s}
                        )
                    }
                ]
            }
        ]
    }
}
SHAPES = {
    "a vendor in camel case, in an envelope": ("deepgram", {"event": "done", "payload": DEEPGRAM}, TWO),
    "seconds with another vendor's keys": ("timed_json", {"audio_duration": 70, "utterances": each(lambda s, a, b, w: {"speaker": s, "start": a, "end": b, "text": w, "confidence": 1})}, TWO),
    "milliseconds by a vendor's marks": ("assemblyai", {"audioUrl": "u", "words": words(lambda s, a, b, w: {"speaker": s, "start": a * 1000, "end": b * 1000, "text": w})}, TWO),
    "a unit in the key": ("timed_json", each(lambda s, a, b, w: {"who": s, "start": a, "duration_ms": (b - a) * 1000, "text": w}), TWO),
    "our turns with other keys": ("timed_json", {"turns": each(lambda s, a, b, w: {"speaker": s, "start_time": a, "end_time": b, "words": w})}, TWO),
    "a speaker around sentences": ("timed_json", {"transcript": each(lambda s, a, b, w: {"speakerId": s, "sentences": [{"start": a * 1000, "end": b * 1000, "text": w}]})}, TWO),
    "a speaker as an object": ("timed_json", each(lambda s, a, b, w: {"speaker": {"id": 1, "name": s}, "time": {"start": a, "end": b}, "text": w}), TWO),
    "speakers listed apart": ("timed_json", {"words": words(lambda s, a, b, w: {"start": a, "end": b, "text": w}), "paragraphs": each(lambda s, a, b, w: {"start": a, "end": b, "speaker": s})}, TWO),
    "the list with speakers of two": ("whisper", {"chunks": each(lambda s, a, b, w: {"timestamp": [a, b], "text": w}), "speakers": each(lambda s, a, b, w: {"speaker": s, "timestamp": [a, b], "text": w})}, TWO),
    "an id where the name is null": ("fireflies", {"sentences": each(lambda s, a, b, w: {"speaker_name": None, "speaker_id": s, "start_time": a, "end_time": b, "text": w})}, TWO),
    "all the words again with speakers": ("timed_json", {"results": [{"alternatives": [{"transcript": "Hello, all. Next up.", "words": GOOGLE}, {"transcript": "Yellow ball."}]}, {"alternatives": [{"words": GOOGLE_TAGGED}]}]}, TWO),
    "punctuation as entries": ("timed_json", {"results": [entry for s, a, b, w in TWO for entry in ({"type": "word", "start_time": a, "end_time": a, "alternatives": [{"content": w.split()[0], "speaker": s}]}, {"type": "word", "start_time": a + 0.5, "end_time": b, "alternatives": [{"content": w.split()[1][:-1], "speaker": s}]}, {"type": "punctuation", "start_time": b, "end_time": b, "alternatives": [{"content": ".", "speaker": s}]})]}, TWO),
    "parts of words": ("timed_json", {"tokens": [{"text": text, "start_ms": at, "end_ms": at + 500} for text, at in (("Hel", 1000), ("lo,", 1500), (" all.", 2000), (" Next", 63000), (" up.", 63500))]}, NAMELESS),
    "protobuf dates": ("meet", each(lambda s, a, b, w: {"name": "e", "participant": s, "text": w, "startTime": {"seconds": 1_900_000_000 + int(a)}, "endTime": {"seconds": 1_900_000_000 + int(b), "nanos": b % 1 * 1e9}}), FROM_ZERO),
    "a bare offset in milliseconds": ("azure", {"combinedPhrases": [], "phrases": each(lambda s, a, b, w: {"speaker": s, "offset": a * 1000, "duration": (b - a) * 1000, "text": w})}, TWO),
    "no times": ("timed_json", {"dialogue": each(lambda s, a, b, w: {"speaker": s, "text": w})}, UNTIMED),
}  # fmt: skip


@pytest.mark.parametrize("name", SHAPES)
def test_shapes(name):
    format, document, expected = SHAPES[name]
    assert (reading(document).format, rows(document)) == (format, expected)
    assert rows(document, format=format) == expected


def test_a_guessed_unit_is_told_and_a_stated_one_is_obeyed():
    document = {"segments": each(lambda s, a, b, w: {"speaker": s, "start": a * 1000, "end": b * 1000, "text": w})}
    assert (codes(document), codes(document, time_unit="ms")) == (["time_unit_guessed"], [])
    assert rows(document, time_unit="s")[0][1] == 1000


WHISPER = {"text": "x", "segments": each(lambda s, a, b, w: {"speaker": s, "start": a, "end": b, "text": w})}


@pytest.mark.parametrize("answer", [WHISPER, DEEPGRAM])
@pytest.mark.parametrize("write", [json.dumps, lambda answers: "\n".join(map(json.dumps, answers))])
def test_answers_that_each_start_from_zero_follow_each_other(answer, write):
    text = write([answer, answer])
    assert rows(text) == TWO + [(s, a + 64, b + 64, w) for s, a, b, w in TWO]
    assert codes(text) == ["clock_restarts"]


AWS_ITEMS = words(lambda s, a, b, w: {"start_time": str(a), "end_time": str(b), "alternatives": [{"content": w}]})


@pytest.mark.parametrize(
    "document",
    [
        {"results": {"channels": DEEPGRAM["results"]["channels"] * 2}},
        {"results": {"items": AWS_ITEMS, "channel_labels": {"channels": [{"channel_label": c, "items": AWS_ITEMS} for c in "ab"]}}},
        {"utterances": [{"channel": c, "start": a + c / 100, "end": b, "text": w} for c in (0, 1) for _, a, b, w in TWO]},
    ],
)  # fmt: skip
def test_the_same_speech_on_two_channels_is_read_once(document):
    assert ([row[3] for row in rows(document)], codes(document)) == (["Hello, all.", "Next up."], ["duplicate_channel"])


def test_channels_with_different_speech_are_speakers():
    document = {"utterances": each(lambda s, a, b, w: {"channel": len(s), "start": a, "end": b, "text": w})}
    assert rows(document) == [(f"channel {len(s)}", a, b, w) for s, a, b, w in TWO]


def test_speakers_are_named_from_a_table():
    listed = words(lambda s, a, b, w: {"type": "word", "speaker_id": s[0], "start": a, "end": b, "text": w})
    assert rows({"words": listed, "speaker_names": {"A": "Ana", "J": "José"}}) == TWO


def test_participants_with_one_name_are_told_apart():
    def part(id, start, _, text):
        spoken = [{"text": text, "start_timestamp": {"relative": start}}]
        return {"participant": {"id": id, "name": "Guest"}, "words": spoken}

    assert [row[0] for row in rows(each(part))] == ["Guest (Ana)", "Guest (José)"]


def test_one_page_of_several_is_told():
    entries = each(lambda s, a, b, w: {"participant": s, "startTime": a, "text": w})
    assert codes({"transcriptEntries": entries, "nextPageToken": "2"}) == ["incomplete_transcript"]


def test_a_number_with_no_speaker_goes_with_its_sentence():
    spoken = [("Left?", 1, "A"), ("40", None, None), ("or", 3, "B"), ("50", None, None), ("planks.", 4, "B")]
    listed = [{"word": w} | ({"start": at, "end": at + 0.5, "speaker": s} if at else {}) for w, at, s in spoken]
    segment = {"start": 1, "end": 5, "speaker": "A", "text": "Left? 40 or 50 planks.", "words": listed}
    assert [(row[0], row[3]) for row in rows({"segments": [segment]})] == [("A", "Left?"), ("B", "40 or 50 planks.")]


@pytest.mark.parametrize(
    ("document", "told"),
    [
        ({"audio_url": "u", "status": "error", "words": None}, "failed"),
        ({"id": 7, "status": "FAILED"}, "failed"),
        ({"id": 7, "status": "in_progress"}, "not completed"),
        ({"data": {"items": [{"start": 1, "text": "a b"}, {"start": "x", "text": "c d"}]}}, "data.items.1.start"),
    ],
)
def test_an_answer_with_no_usable_transcript_says_why(document, told):
    with pytest.raises(InputError, match=told):
        rows(document)


def test_a_list_that_was_not_read_is_told():
    part = [{"start": n * 5, "end": n * 5 + 4, "text": "the red boat comes out of the water today"} for n in range(9)]
    other = [entry | {"text": "two planks are soft so order new oak"} for entry in part]
    assert codes({"morning": part, "afternoon": other}) == ["text_left_out"]
