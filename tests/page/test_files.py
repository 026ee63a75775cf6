"""Opening transcripts and exporting chapters."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import EXAMPLE, serving
from support.browsing import retimed, seconds_of, silence

from segmenter import write_chapters
from segmenter.formats import reading

MARKUP = '<img src=x onerror="alert(1)">'
FOR_PROGRAMMERS = re.compile(
    r"split_turns|time_unit|SEGMENTER_|The formats are|was read as|fetch|the option|\(s\)|Send |set format|`"
)


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """A server with a prefix, a key and a small limit, and no language model."""
    settings = {"root_path": "/topics", "api_key": "sésame", "max_body_bytes": 50_000}
    with serving(tmp_path_factory.mktemp("guarded"), **settings) as server:
        yield server


def test_the_file_chooser_offers_every_format(editor):
    usual = {"text": ["txt"], "ttml": ["ttml", "dfxp", "xml"], "json": ["json", "jsonl"]}
    of_readers = [
        ["json"] if module.startswith("vendors.") else usual.get(name, [name])
        for name, module in reading.READERS.items()
    ]
    # A new module must be added here, with no suffix if it only serves the others.
    of_documents = {"html": ["html", "htm"], "markdown": ["md"], "word": ["docx"], "extractor": ["pdf", "xlsx"]}
    of_documents |= dict.fromkeys(("__init__", "binary", "bold", "collector", "pages"), ())
    assert {path.stem for path in Path(reading.__file__).parent.glob("readers/documents/*.py")} == set(of_documents)
    suffixes = {f".{suffix}" for some in (*of_readers, *of_documents.values()) for suffix in some}
    assert set(editor.page.get_attribute("#file", "accept").split(",")) == suffixes


def test_downloads_hold_what_is_on_screen_when_the_file_has_gone(editor, segmenter, example, tmp_path):
    path = tmp_path / "Monday.json"
    path.write_bytes(EXAMPLE.read_bytes())
    with editor.page.expect_file_chooser() as chooser:
        editor.press("Choose a file")
    chooser.value.set_files(path)
    editor.rename(1, "R&D <costs>")
    path.rename(tmp_path / "Tuesday.json")
    editor.remove(2)
    pins = [{"turn": line, "title": title} for line, title in zip(editor.starts(), editor.titles(), strict=True)]
    shown = segmenter.segment(example, pinned=pins, threshold=1)

    outputs = {"Markdown": "markdown", "YouTube": "youtube", "WebVTT": "vtt", "Podcast": "podcast"}
    for name, output in (outputs | {"FFmpeg": "ffmetadata"}).items():
        assert editor.download(name) == write_chapters(shown, output).text
    assert editor.preview("Markdown").startswith(f"1. {editor.rows.first.locator('.when').inner_text()} ")
    with editor.page.expect_download() as download:
        text = editor.download("JSON")
    assert download.value.suggested_filename == "Monday.chapters.json"
    assert write_chapters(json.loads(text), "vtt").text == write_chapters(shown, "vtt").text
    editor.press("Copy")
    assert editor.clipboard() == text

    # Over plain HTTP, a page has no clipboard API.
    editor.page.evaluate("navigator.clipboard.writeText = undefined")
    text = editor.preview("YouTube")
    editor.press("Copy")
    assert editor.clipboard() == text


def test_times_of_day_are_offered_an_offset(editor, example):
    page = editor.page
    editor.drop("afternoon.json", retimed(example, shift=14 * 3600))
    expect(page.locator("#notes")).to_contain_text("14:00:04")
    assert "\n14:0" in editor.preview("YouTube")
    editor.press(editor.button("Count from the first words", page.get_by_role("dialog")))
    second = editor.rows.nth(1).locator(".when").inner_text()
    assert seconds_of(second) < 200
    expect(page.locator("#preview")).to_have_value(re.compile(f"\n{second} "))
    expect(page.locator(".line .when").first).to_have_text("0:00")

    for origin, warning in (
        ("14:00:30", "What comes before the recording starts is written at 0:00"),
        ("14:09:30", "only if there are at least three"),
        ("15:00:00", "Enter an earlier start"),
    ):
        page.fill("#origin", origin)
        editor.keys("Enter")
        expect(page.get_by_label("Warnings")).to_contain_text(warning)
    expect(editor.button("Download")).to_be_disabled()


def test_copy_uses_the_offset_as_it_is_typed(editor):
    editor.open_example()
    editor.preview("Markdown")
    with editor.slow_server():
        editor.page.fill("#origin", "0:03")
        editor.press("Copy")
    assert editor.clipboard().startswith("1. 0:01 ")

    editor.press(editor.page.locator("#origin"))
    editor.keys("Control+a")
    editor.page.keyboard.type("1:3o")
    expect(editor.page.get_by_label("Warnings")).to_contain_text("Write the recording's start as a time")
    for name in ("Copy", "Download"):
        expect(editor.button(name)).to_be_disabled()
    expect(editor.page.locator("#preview")).to_have_value("")
    expect(editor.page.locator(".line .when").first).to_have_text("0:01")


def test_pasted_text_with_no_times(editor, example):
    editor.page.fill("#paste", "\n".join(f"{turn['speaker']}: {turn['words']}" for turn in example))
    editor.press("Find chapters")
    expect(editor.page.locator("#notes")).to_contain_text("no times")
    editor.set_count(4)
    editor.settle()
    editor.press(editor.page.locator(".band").nth(2))
    editor.expect_at(2)
    assert editor.download("Markdown") == "".join(f"{n}. **{t}**\n" for n, t in enumerate(editor.titles(), 1))
    expect(editor.page.get_by_role("radio", name="WebVTT")).to_be_disabled()


def test_a_wrong_file_keeps_the_last_result_and_says_what_to_do(editor, example):
    editor.open_example()
    titles = editor.titles()
    for name, content, media_type, advice in (
        ("logo.svg", "<svg><text>Ana: Hello</text></svg>", "image/svg+xml", "a picture, not a transcript"),
        ("call.txt", silence(1), "", "A transcript is needed"),
        ("cut.vtt", "WEBVTT\n\n00:01.000 --> soon\nHi", "", "Line 3"),
        ("other.json", {"name": "x"}, "", "Choose captions"),
        ("empty.txt", "", "", "Choose captions"),
        ("quoted.json", {"turns": [{"start": "soon", "words": "Hi."}]}, "", "number"),
        ("wordless.json", {"turns": [{"start": 1}]}, "", "neither “words” nor “text”"),
        ("backward.json", {"turns": [{"start": 5, "end": 2, "words": "Hi."}]}, "", "Use the time at which it ends"),
        ("call.ics", "BEGIN:VCALENDAR\nVERSION:2.0\nEND:VCALENDAR", "", "Choose captions"),
        ("milliseconds.json", retimed(example, scale=1000), "", "too large to be seconds"),
    ):
        editor.drop(name, content, media_type)
        expect(editor.alert).to_contain_text(f"{name} could not be opened.")
        expect(editor.alert).to_contain_text(advice)
        expect(editor.alert).not_to_contain_text(FOR_PROGRAMMERS)
        assert editor.titles() == titles
    editor.press("Read them as milliseconds")
    expect(editor.page.locator("#meeting-name")).to_have_text("milliseconds.json")


def test_warnings_name_no_option_even_if_the_page_does_not_know_them(editor):
    def with_later_warnings(answer):
        answer["warnings"] += [
            {"code": "echo", "message": "Some lines come twice. Set drop_echoes."},
            {"code": "thin_evidence", "message": "Set the option threshold."},
        ]

    with editor.altered_answers(with_later_warnings):
        editor.drop("old.txt", "Zoë: Grüße aus München, schön.\nBo: Très bien, à côté.".encode("cp1252"))
    notes = editor.page.locator("#notes")
    for text in ("save it as UTF-8", "Some lines come twice.", "warns of “thin evidence”"):
        expect(notes).to_contain_text(text)
    expect(notes).not_to_contain_text(re.compile("option|drop_echoes"))


def test_markup_stays_text(editor, example):
    turns = [turn | {"speaker": MARKUP, "words": MARKUP + turn["words"]} for turn in example]
    topics = [{"turn": 9, "title": MARKUP, "editor": {"why": [MARKUP], "summary": MARKUP}}]
    outcomes = [{"turn": 9, "kind": "actions", "text": MARKUP, "owner": MARKUP}]
    work = {"agenda": [MARKUP], "outcomes": outcomes, "overview": {"text": MARKUP}}
    editor.drop(f"{MARKUP}.json", {"turns": turns, "topics": topics, "editor": work})
    for place in (
        "#meeting-name",
        "#speakers",
        "#chapters",
        "#bands",
        "#agenda-items",
        "#overview",
        ".outcomes li",
        "#lines",
    ):
        expect(editor.page.locator(place)).to_contain_text(MARKUP)
    expect(editor.page.locator("img")).to_have_count(0)


def test_behind_a_prefix_with_a_key(tabs, guarded):
    with tabs("phone").visiting(f"{guarded.url}/topics") as editor:
        editor.press("Try the example meeting")
        editor.page.fill("#key", "ключ")
        editor.keys("Enter")
        expect(editor.page.get_by_text("That key was not accepted")).to_be_visible()
        editor.page.fill("#key", " “sés\u200bame” ")
        editor.keys("Enter")

        editor.rename(1, "Mine")
        expect(editor.page.locator("#ask-model")).to_be_hidden()
        editor.remove(2)
        assert "**Mine**" in editor.download("Markdown")

        editor.drop("huge.txt", "Ana: The budget.\n" * 5000)
        expect(editor.alert).to_contain_text("huge.txt could not be opened. It is larger than this server accepts")


def test_the_api_docs_need_no_internet_behind_a_prefix(tabs, guarded):
    with tabs("laptop").visiting(f"{guarded.url}/topics") as editor:
        editor.page.get_by_role("link", name="API docs").click()
        expect(editor.page.locator(".opblock-summary-path", has_text="/segment/file")).to_be_visible()
    # A gateway may strip the prefix.
    for path, status in (("docs/swagger-ui.css", 200), ("static/views/dom.js", 200), ("docs/favicon.png", 404)):
        assert guarded.http.get(f"/{path}").status_code == status


def test_a_browser_reads_the_webvtt_chapters(tabs):
    segments = [{"start": 5, "end": 70.25, "title": "R&D --> <b>"}, {"start": 70.25, "end": 4000, "title": "Next"}]
    read = """text => new Promise((resolve, reject) => {
        const video = document.body.appendChild(document.createElement("video"));
        const track = video.appendChild(document.createElement("track"));
        Object.assign(track, {kind: "chapters", src: URL.createObjectURL(new Blob([text])), onerror: reject});
        const plain = cue => [cue.startTime, cue.endTime, cue.getCueAsHTML().textContent];
        track.onload = () => resolve([...track.track.cues].map(plain));
        track.track.mode = "hidden";
    })"""
    page = tabs("laptop").page
    page.goto("about:blank")
    cues = page.evaluate(read, write_chapters({"segments": segments, "warnings": []}, "vtt").text)
    assert cues == [[0, 70.25, "R&D --> <b>"], [70.25, 4000, "Next"]]
