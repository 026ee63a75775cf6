"""No speech is changed or lost, and nothing else is taken for it. Every meeting here is invented."""

# A sample file reads best on one line.
# ruff: noqa: E501

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.documents import workbook
from support.layouts import NAMED_TURNS, UNTIMED_TURNS, render
from support.reading import codes, reading, rows

from segmenter import InputError, write_chapters
from segmenter.formats.writing import WRITERS

SPEECH = [
    "The red boat comes out of the water today.",
    "Two planks are soft, so we need new oak.",
    "I can ring the sawmill after lunch.",
    "Next up is the crane hire for spring.",
    "The old firm doubled its price again.",
    "Then we should ask the harbour office.",
]
TURNS = [(("Ana Gil", "Bo Lund")[index % 2], 3 + 20 * index, words) for index, words in enumerate(SPEECH)]
UNTIMED = [(name, None, words) for name, _, words in TURNS]
NAMELESS = [(None, None, words) for words in SPEECH]
INLINE, ABOVE, LABELLED = "{time} {name}: {words}", "{name}  {time}\n{words}", "{name}: {words}"
LINKS = "".join(f"- [Tide tables, part {n}](https://example.invalid/{n}) [{n}0:00]\n" for n in range(1, 5))


def said(content, **options):
    return [(name, start, words) for name, start, _, words in rows(content, **options)]


@pytest.mark.parametrize("layout", [LABELLED, "**{name}:** {words}", "# Sync\n{name}: {words}"])
@pytest.mark.parametrize("words", ["Oh f**k, s*** and f**k.", "It is 2*3*4 metres.", "Call __init__ first.", "Use a <div> there."])  # fmt: skip
def test_signs_in_speech_are_not_markup(layout, words):
    turns = [*UNTIMED, ("Ana Gil", None, words)]
    text = "\n".join(layout.format(name=name, words=words) for name, _, words in turns)
    assert said(text) == said(text, format="text") == turns


FILES = {
    "highlights under headings": (f"## Highlights\n{render(TURNS[2:5:2], INLINE)}## Transcript\n{render(TURNS, INLINE)}", TURNS),
    "highlights under none": (render(TURNS[2:5:2], ABOVE) + "\n" + render(TURNS, ABOVE), TURNS),
    "highlights in other words": (f"[0:23] Oak is short.\n[1:23] The crane costs more.\n\n{render(TURNS, INLINE)}", TURNS),
    "notices of recording": (f"{render(TURNS[:2], ABOVE)}\n[Recording paused]\n\n{render(TURNS[2:4], ABOVE)}\nBo Lund started sharing their screen\n\n{render(TURNS[4:], ABOVE)}", TURNS),
    "a last paragraph below turns of one line": (render(TURNS, LABELLED, joint="\n") + "\nI will ring them.", [*UNTIMED, ("Bo Lund", None, "I will ring them.")]),
    "timed links above": (LINKS + "\n" + render(TURNS, LABELLED), UNTIMED),
    "timed links below": (render(TURNS, LABELLED) + "\n## Links\n" + LINKS, UNTIMED),
    "rewrapped first turns": (render(TURNS[:2], "{name} {time} {words}") + "\n" + render(TURNS[2:], ABOVE), TURNS),
    "timed headings": (f"## [0:03] Oak\n{render(TURNS[:3], INLINE)}## [1:03] Crane: Who Pays\n{render(TURNS[3:], INLINE)}", TURNS),
    "a heading like a label": (f"{render(TURNS[:3], LABELLED)}## Crane: Who Pays\n{render(TURNS[3:], LABELLED)}", UNTIMED),
    "bold names": (render(TURNS, "{time} **{name}** {words}"), TURNS),
    "bold names in a page": (render(TURNS, "<p><b>{name}</b> {words}</p>"), UNTIMED),
    "full names with nothing after them": (render(TURNS, "{time} {name} {words}"), TURNS),
    "roles and counters": (render(TURNS, "{name}, Gull Yard, Inc. - Head of Sales [{seconds}]\n{words}"), UNTIMED),
    "roles after dashes": (render(TURNS, "{name} -- Chief Executive Officer\n\n{words}"), UNTIMED),
    "notices": (f"{render(TURNS[:2], ABOVE)}\nCy Moor joined the meeting\n\n{render(TURNS[2:4], ABOVE)}\nCy Moor hat die Besprechung verlassen\n\n{render(TURNS[4:], ABOVE)}", TURNS),
    "page headers": ("".join(f"Boatyard, June\n{render(TURNS[2 * n : 2 * n + 2], ABOVE)}Page {n + 1} of 3\n" for n in range(3)), TURNS),
    "adverts": (f"(Transcribed by Owl.example. Pay to remove this.) {render(TURNS, '{words}')}\n(Upgrade at Owl.example for more.)", NAMELESS),
    "speech like a chat message": ("00:00:01 From the top, then:\n00:00:05 One plank.", [(None, 1, "From the top, then:"), (None, 5, "One plank.")]),
    "a lone sign beside a heading": (f"# Boatyard\n\n{render(TURNS, ABOVE)}\nAna Gil  2:03\n- 5 degrees is cold.", [*TURNS, ("Ana Gil", 123, "- 5 degrees is cold.")]),
    "a transcript in one cell of a CSV": (f'title,speaker,transcript\nBoatyard,Ana,"{render(TURNS, INLINE)}"\n', TURNS),
    "a transcript in one cell of a workbook": (workbook([["Title", "Transcript"], ["Boatyard", render(TURNS, INLINE)]]), TURNS),
    "a name with its accent apart": ("Jos\u00e9: One.\nBo: Two.\nJose\u0301: Three.", [("José", None, "One."), ("Bo", None, "Two."), ("José", None, "Three.")]),
    "a lone heading word": (render(TURNS[:3], LABELLED) + "Agenda: oak.", [*UNTIMED[:3], ("Ana Gil", None, "Agenda: oak.")]),
}  # fmt: skip


@pytest.mark.parametrize("name", FILES)
def test_only_the_speech_is_read(name):
    text, expected = FILES[name]
    assert said(text) == expected


@pytest.mark.parametrize("layout", [LABELLED, "**{name}:**\n{words}", "{name}\n{words}"])
@pytest.mark.parametrize("time", ["00:05:00", "(05:00)", "00:05:00.000"])
def test_a_time_every_five_minutes(layout, time):
    read = said(f"\n{time}\n\n".join(render(part, layout) for part in (TURNS[:4], TURNS[4:] + TURNS)))
    assert [(name, None, words) for name, _, words in read] == UNTIMED * 2
    assert (read[0][1], read[4][1]) == (0, 300)


@pytest.mark.parametrize("repeats", [1, 3])
def test_a_last_turn_of_several_paragraphs_is_kept(repeats):
    more = ["The lease renews automatically in May.", *SPEECH]
    read = said(render(TURNS * repeats, LABELLED) + "\n" + "\n\n".join(more))
    assert read[-7:] == [("Bo Lund", None, words) for words in more]


def test_a_spoken_time_does_not_turn_the_speech_above_it_into_a_preface():
    turns = [(name, 3 + 5 * n, words) for n, (name, _, words) in enumerate(TURNS * 3)]
    read = said(render(turns[:5], "{time} {name}\n{words}") + "8:00 breakfast\n\n" + render(turns[5:], "{time} {name}\n{words}"))  # fmt: skip
    assert [words.removesuffix(" 8:00 breakfast") for _, _, words in read] == SPEECH * 3


def prose(seed, count):
    chosen = random.Random(seed)
    return [" ".join(chosen.choices(re.findall("[a-z]{3,}", " ".join(SPEECH)), k=16)).capitalize() + "." for _ in range(count)]  # fmt: skip


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from([*NAMED_TURNS, *UNTIMED_TURNS, "{words}", "## Notes\n{words}"]), st.integers(4, 20)), min_size=2, max_size=3))  # fmt: skip
def test_no_reading_drops_much_without_saying_how_much(parts):
    """Parts in different layouts are joined, so that no one reading may fit the whole file."""
    texts = [prose(seed, count) for seed, (_, count) in enumerate(parts)]
    turns = [[(TURNS[n % 2][0], 3 + 9 * n, words) for n, words in enumerate(text)] for text in texts]
    try:
        result = reading("\n".join(render(part, layout) for part, (layout, _) in zip(turns, parts, strict=True)))
    except InputError:
        return
    read = " ".join(turn["words"] for turn in result.turns)
    dropped = sum(words not in read for text in texts for words in text) / sum(map(len, texts))
    told = re.search(r"About (\d+)% of", str(result.warnings))
    assert int(told[1]) / 100 == pytest.approx(dropped, abs=0.2) if told else dropped < 0.35


def entries(**marks):
    return [{"speaker": name, "start": start, "end": start + 4, "text": words} | marks for name, start, words in TURNS]


GERMAN = [entry | {"text": "Das rote Boot kommt heute aus dem Wasser, sagt der Hafenmeister."} for entry in entries()]


@pytest.mark.parametrize(
    "document",
    [
        {"result": {"transcription": {"utterances": entries()}, "translation": {"results": [{"utterances": GERMAN}]}}},
        {"tokens": entries(translation_status="original") + [it | {"translation_status": "translation"} for it in GERMAN]},
        {"results": [it for entry in entries(isPartial=False) for it in (entry | {"isPartial": True, "text": "The"}, entry)]},
        {"results": [it for entry in entries(is_final=True) for it in (entry | {"is_final": False}, entry)]},
        {"results": entries(is_final=False)},
    ],
)  # fmt: skip
def test_translations_and_partial_results_are_not_speech(document):
    assert said(document) == TURNS


def test_speakers_on_words_with_no_times():
    def result(name, start, words):
        listed = [{"word": word, "attendee": {"attendeeId": "7f", "externalUserId": name}} for word in words.split()]
        return {"startTime": start, "endTime": start + 4, "alternatives": [{"transcript": words, "items": listed}]}

    assert said({"results": [result(*turn) for turn in TURNS]}) == TURNS


def test_a_last_result_that_lists_every_word_again_is_read_once():
    listed = [{"word": word, "speakerTag": name} for name, _, words in TURNS for word in words.split()]
    results = [{"transcript": " ".join(SPEECH)}, {"words": listed}]
    assert said({"results": [{"alternatives": [result]} for result in results]}) == UNTIMED


def test_a_token_that_is_a_space_parts_words():
    tokens = ["We", " need", " ", "4", "0", " new", " plan", "ks", " now"]
    assert said({"tokens": [{"text": it, "start_ms": 200 * n} for n, it in enumerate(tokens)]}) == [(None, 0, "We need 40 new planks now")]  # fmt: skip


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("Boatyard\nSummary\nThey went over the boats.\nNext steps\nOak: Ana will order it.", "notes"),
        ("Summary\nThey went over the boats.\nAction items\nAna: order oak\nBo: hire a crane\nAna: buy paint", "notes"),
        ("[Recording](https://example.invalid/share/7)", "link"),
        ("Yard,Q1,Q2\nNorth,12,15.5\nSouth,9,4\nEast,3,8", "figures"),
        ("BEGIN:VCALENDAR\nVERSION:2.0\nSUMMARY:Boats", "invitation"),
        ("Ana is inviting you.\nTopic: Boats\nJoin at\nhttps://example.zoom.us/j/1\nMeeting ID: 1", "invitation"),
        ("https://example.invalid/share/7\n", "link"),
    ],
)
def test_what_is_no_transcript_is_refused_unless_its_format_is_named(content, told):
    with pytest.raises(InputError, match=told):
        rows(content)
    assert rows(content, format="text")


CHAPTERS = [{"start": 200 * n, "end": 200 * n + 200, "title": it} for n, it in enumerate(["Oak", "Crane: who pays?", "Paint"])]  # fmt: skip
NOTES = {"summary": "Oak is short.", "subtopics": CHAPTERS[:1], "actions": [{"text": "Order oak.", "owner": "Ana"}] * 2}


@pytest.mark.parametrize("output", WRITERS)
@pytest.mark.parametrize("result", [{"segments": CHAPTERS}, {"segments": [it | NOTES for it in CHAPTERS], "summary": "All is well.", "language": "de"}])  # fmt: skip
def test_our_own_chapter_files_are_refused(result, output):
    with pytest.raises(InputError, match="list of chapters"):
        rows(write_chapters(result, output).text)


def test_turns_that_look_like_our_markdown_are_read():
    text = "".join(f"{n}. **{name}** – {words}\n" for n, (name, _, words) in enumerate(TURNS, 1))
    assert (said(text), codes(text)) == (UNTIMED, [])
