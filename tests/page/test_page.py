"""The page, in a real browser."""

import json
import random
import re
from functools import cache
from itertools import pairwise

import pytest
from playwright.sync_api import expect, sync_playwright
from support import EXAMPLE, cli, invented_meeting, program, serving
from support.browsing import DEVICES, QUIET, Editor, centre, seconds_of, silence
from support.model_server import mock_model

from segmenter import write_chapters
from segmenter.datasets.corpora import read_labelled
from segmenter.text.tokens import split_text

MARKUP = '<img src=x onerror="alert(1)">'
AGENDA = ["1. Battery cost", "2. Brakes", "3. Office plants", "4. Mobile app", "5. Launch event", "6. Hiring"]
FOR_PROGRAMMERS = re.compile(r"split_turns|time_unit|SEGMENTER_|The formats are|was read as|fetch|the option")

expect.set_options(timeout=30_000)

on_both = pytest.mark.parametrize("device", DEVICES)
on_a_phone = pytest.mark.parametrize("device", ["phone"])


@pytest.fixture(scope="module")
def browser():
    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """A server with all that an operator may add: a prefix, a key, a language model and a small limit."""
    with mock_model() as mock:
        settings = {"root_path": "/topics", "api_key": "sésame", "llm_url": mock.url, "llm_model": "small"}
        with serving(tmp_path_factory.mktemp("guarded"), max_body_bytes=50_000, **settings) as server:
            yield server


@pytest.fixture(scope="module")
def tabs(browser):
    """One for each device, since opening a tab costs more than most tests do."""
    return cache(lambda device: Editor(browser, DEVICES[device]))


@pytest.fixture
def device():
    return "laptop"


@pytest.fixture
def editor(tabs, server, device):
    with tabs(device).visiting(server.url) as editor:
        yield editor


def retimed(turns, scale=1, shift=0):
    return {"turns": [turn | {key: turn[key] * scale + shift for key in ("start", "end")} for turn in turns]}


@on_both
def test_the_first_screen_and_choosing_a_place(editor, device):
    page = editor.page
    for way_in in ("#start h1", "#drop-area", "#paste", "#example", "a[href=docs]"):
        expect(page.locator(way_in)).to_be_in_viewport()
    editor.open_example()
    last = editor.rows.count() - 1
    assert editor.rows.locator(".number").all_text_contents() == [str(n + 1) for n in range(last + 1)]
    expect(page.get_by_label("Legend")).to_contain_text("Chance of a new topic")
    expect(editor.button("Titles by AI")).to_be_hidden()

    place = centre(editor.rows.nth(2))
    for _ in range(2):
        editor.press_at(*place)
        editor.expect_at(2)
        assert centre(editor.rows.nth(2)) == place
    expect(editor.heading.locator(".why")).to_have_text(re.compile(r"Why here\? .{20,}% confident"))
    expect(editor.heading).to_be_in_viewport(ratio=1)
    for index in reversed(range(last + 1)):
        editor.press_at(*centre(page.locator(".band").nth(index)))
        editor.expect_at(index)

    plot = page.locator("#signals").bounding_box()
    editor.press_at(plot["x"] + 0.6 * plot["width"], plot["y"] + 5)
    expect(editor.line).to_be_in_viewport(ratio=0.9)
    assert seconds_of(editor.line.locator(".when").inner_text()) == pytest.approx(0.6 * 635, abs=15)

    page.locator(".line").last.scroll_into_view_if_needed()
    expect(editor.rows.nth(last)).to_have_attribute("aria-current", "true")
    size = page.evaluate("({width: document.body.scrollWidth, height: document.documentElement.scrollHeight})")
    assert size == DEVICES[device]["viewport"]

    editor.drop("next.json", {"turns": invented_meeting(1)["turns"]})
    editor.expect_at(0)
    assert page.locator("#transcript").evaluate("pane => pane.scrollTop") == 0


@on_a_phone
def test_long_reasons_leave_a_phone_room_for_the_talk(editor, example):
    topics = [{"turn": 30, "editor": {"why": ["The talk moves on to something else. " * 12]}}]
    editor.drop("reasons.json", {"turns": example, "topics": topics})
    editor.press(editor.rows.nth(1))
    editor.expect_at(1)
    why, is_cut = editor.heading.locator(".why"), "why => why.scrollHeight > why.clientHeight"
    assert why.evaluate(is_cut)
    editor.press(why)
    assert not why.evaluate(is_cut)


@on_both
def test_correcting_and_undoing(editor):
    page = editor.page
    editor.open_example()
    titles, starts = editor.titles(), editor.starts()

    editor.rename(1, "What the cells cost")
    assert editor.titles() == [titles[0], "What the cells cost", *titles[2:]]

    editor.press(editor.rows.nth(2))
    later = centre(editor.button("Start a line later", editor.heading))
    for _ in range(2):
        editor.press_at(*later)
    editor.press(editor.button("Start a line earlier", editor.heading))
    assert editor.starts()[2] == starts[2] + 1

    editor.press(page.locator(".line").nth(starts[2] + 3))
    editor.press("Move chapter 3 here")
    assert editor.starts()[2] == starts[2] + 3
    editor.drag(page.get_by_role("slider"), -page.viewport_size["width"] / 10)
    assert starts[1] < editor.starts()[2] < starts[2]
    editor.expect_at(2)

    editor.press(page.locator(".line").nth(starts[3] + 6))
    editor.press("New chapter here")
    assert editor.starts()[3:5] == [starts[3], starts[3] + 6]
    assert not editor.titles()[4].startswith("Part")
    editor.remove(3)
    corrected = editor.starts()
    assert starts[3] not in corrected and len(corrected) == len(starts)

    editor.press_again("Undo", 8)
    assert (editor.titles(), editor.starts()) == (titles, starts)
    expect(editor.button("Undo")).to_be_disabled()
    editor.press_again("Redo", 8)
    assert editor.starts() == corrected


def test_all_by_keyboard(editor):
    editor.tab_to("#example")
    editor.keys("Enter")
    starts = editor.starts()
    editor.tab_to("#chapters button")
    editor.keys("ArrowDown", "ArrowDown")
    editor.expect_at(2)
    editor.keys("F2", "x", "Escape", "F2", *"Brakes", "Enter")
    assert editor.titles()[2] == "Brakes"

    editor.keys("ArrowDown", "ArrowDown", "m", *["ArrowDown"] * 5, "Enter")
    assert editor.starts()[2:4] == [starts[2] + 2, starts[2] + 7]
    editor.keys("Delete")
    assert editor.starts()[2:4] == [starts[2] + 2, starts[3]]
    editor.keys("Control+z")
    editor.tab_to("#handle", "Shift+Tab")
    editor.keys("ArrowLeft", "ArrowLeft", "ArrowRight")
    assert editor.starts()[3] == starts[2] + 6

    editor.tab_to("#export", "Shift+Tab")
    editor.keys("Enter", "ArrowDown")
    expect(editor.page.locator("#preview")).to_have_value(re.compile(r"\n\d:\d\d Brakes\n"))
    editor.tab_to("#download")
    with editor.page.expect_download():
        editor.keys("Enter")


def test_corrections_survive_a_change_of_the_count(editor, example):
    editor.open_example()
    starts = editor.starts()
    editor.rename(1, "Cells")
    editor.press(editor.page.locator(".line").nth(starts[4] + 6))
    editor.press("New chapter here")
    editor.remove(3)

    def expect_corrections():
        now = editor.starts()
        assert editor.titles()[now.index(starts[1])] == "Cells" and starts[4] + 6 in now
        assert all(abs(example[line]["start"] - example[starts[3]]["start"]) > 30 for line in now)
        return len(now)

    for count in (10, 3, 6):
        editor.set_count(count)
        assert expect_corrections() == count
    editor.press("More chapters")
    assert expect_corrections() == 7
    editor.set_count(1)
    expect(editor.alert).to_contain_text("Your corrections pin 3 chapters")
    expect(editor.page.get_by_label("Number of chapters")).to_have_value("3")
    editor.press("Auto")
    expect_corrections()
    editor.press("Discard corrections")
    assert editor.starts() == starts and "Cells" not in editor.titles()


@on_a_phone
def test_an_agenda_shows_the_time_on_each_item(editor, segmenter, example):
    editor.open_example()
    editor.use_agenda(AGENDA)
    spent = segmenter.segment(example, agenda=AGENDA, split_turns=True)["agenda"]
    items = editor.page.locator("#agenda-items button")
    expect(items.nth(0)).to_contain_text(f"{round(spent[0]['seconds'] / 60)} min")
    expect(items.nth(2)).to_contain_text("Not discussed")
    editor.press(items.nth(3))
    expect(editor.heading.get_by_role("textbox")).to_have_value("Mobile app")
    assert json.loads(editor.preview("JSON"))["agenda"] == spent
    editor.press("Close")
    editor.use_agenda(["Volcano tourism", "Opera tickets", "Penguin feeding"])
    expect(editor.alert).to_contain_text("does not follow this agenda")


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
        file_name, text = editor.download(name)
        assert file_name.startswith("Monday.") and text == write_chapters(shown, output).text
    text = editor.download("JSON")[1]
    assert write_chapters(json.loads(text), "vtt").text == write_chapters(shown, "vtt").text
    editor.press("Copy")
    expect(editor.page.locator("#export-status")).to_have_text("Copied.")
    assert editor.page.evaluate("navigator.clipboard.readText()") == text

    # Over plain HTTP, a page has no clipboard API.
    editor.page.evaluate("navigator.clipboard.writeText = undefined")
    text = editor.preview("YouTube")
    editor.press("Copy")
    assert editor.page.evaluate("navigator.clipboard.readText()") == text


def test_a_labelled_file_trains_and_restores_the_work(editor, example, tmp_path):
    # Long turns, so that chapters start inside them.
    parts = [example[first : first + 8] for first in range(0, len(example), 8)]
    turns = [part[0] | {"end": part[-1]["end"], "words": " ".join(turn["words"] for turn in part)} for part in parts]
    editor.drop("bikes.json", {"turns": turns})
    editor.set_count(6)
    editor.rename(1, "Cells")
    removed = editor.starts()[3]
    editor.remove(3)
    shown = editor.starts(), editor.titles()
    first_words = editor.page.locator(".heading + .line .words").all_text_contents()

    name, text = editor.download("Labelled file")
    (tmp_path / name).write_text(text)
    topics = read_labelled(tmp_path / name).topics
    assert [topic.title for topic in topics] == shown[1] and any(topic.word for topic in topics)
    for topic, words in zip(topics, first_words, strict=True):
        assert " ".join(turns[topic.turn]["words"].split()[topic.word or 0 :]).startswith(words)
    training = cli("train", tmp_path, "--from=shipped", "--out", tmp_path / "mine.joblib")
    assert training.returncode == 0, training.stderr

    editor.drop("other.txt", "Ana: The budget.")
    assert editor.starts() == [0]
    editor.drop(name, text)
    assert (editor.starts(), editor.titles()) == shown
    assert editor.download("Labelled file") == (name, text)
    editor.press("Close")
    editor.set_count(8)
    assert "Cells" in editor.titles() and removed not in editor.starts()

    editor.drop("theirs.json", {"topics": [{"start": 100, "title": "By time"}, {"turn": 99}, None], "turns": example})
    assert editor.titles()[1:] == ["By time"]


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

    for origin, warning in (("14:09:30", "only if there are at least three"), ("15:00:00", "Enter an earlier start")):
        page.fill("#origin", origin)
        editor.keys("Enter")
        expect(page.get_by_label("Warnings")).to_contain_text(warning)
    expect(editor.button("Download")).to_be_disabled()


def test_pasted_text_with_no_times(editor, example):
    editor.page.fill("#paste", "\n".join(f"{turn['speaker']}: {turn['words']}" for turn in example))
    editor.press("Find chapters")
    expect(editor.page.locator("#notes")).to_contain_text("no times")
    editor.set_count(4)
    editor.press(editor.page.locator(".band").nth(2))
    editor.expect_at(2)
    assert editor.download("Markdown")[1] == "".join(f"{n}. **{t}**\n" for n, t in enumerate(editor.titles(), 1))
    expect(editor.page.get_by_role("radio", name="WebVTT")).to_be_disabled()


def test_a_recording_follows_the_chapters_and_is_not_uploaded(editor, example):
    editor.drop("call.wav", silence(640), "audio/wav")
    expect(editor.alert).to_contain_text("call.wav is a recording. A transcript is needed")
    editor.open_example()
    audio, starts = editor.page.locator("audio"), editor.starts()
    editor.press(editor.rows.nth(2))
    expect(audio).to_have_js_property("currentTime", example[starts[2]]["start"])
    expect(audio).to_have_js_property("seeking", False)

    audio.evaluate("(audio, time) => { audio.currentTime = time; }", example[starts[4]]["start"] - 0.3)
    editor.expect_at(3)
    audio.evaluate("audio => audio.play()")
    editor.expect_at(4)
    assert [len(r.post_data_buffer) for r in editor.requests if r.method == "POST"] == [EXAMPLE.stat().st_size]

    editor.page.set_input_files("#recording", {"name": "bad.mp4", "mimeType": "video/mp4", "buffer": b"no film"})
    expect(editor.alert).to_contain_text("bad.mp4 cannot be played")


def test_a_wrong_file_keeps_the_last_result_and_says_what_to_do(editor, example):
    editor.open_example()
    titles = editor.titles()
    for name, content, media_type, advice in (
        ("logo.svg", "<svg><text>Ana: Hello</text></svg>", "image/svg+xml", "a picture, not a transcript"),
        ("call.txt", silence(1), "", "A transcript is needed"),
        ("cut.vtt", "WEBVTT\n\n00:01.000 --> soon\nHi", "", "Line 3"),
        ("other.json", {"name": "x"}, "", "Choose captions"),
        ("empty.txt", "", "", "Choose captions"),
        ("milliseconds.json", retimed(example, scale=1000), "", "too large to be seconds"),
    ):
        editor.drop(name, content, media_type)
        expect(editor.alert).to_contain_text(f"{name} could not be opened.")
        expect(editor.alert).to_contain_text(advice)
        expect(editor.alert).not_to_contain_text(FOR_PROGRAMMERS)
        assert editor.titles() == titles
    editor.press("Read them as milliseconds")
    expect(editor.page.locator("#meeting-name")).to_have_text("milliseconds.json")

    # The browser is told to decline the question whether to discard this correction.
    editor.rename(0, "Mine")
    editor.drop("next.txt", "Ana: The budget.")
    assert editor.titles()[0] == "Mine"


def test_warnings_name_no_option_even_if_the_page_does_not_know_them(editor):
    def with_later_warnings(route):
        answer = route.fetch().json()
        answer["warnings"] += [
            {"code": "echo", "message": "Some lines come twice. Set drop_echoes."},
            {"code": "thin_evidence", "message": "Set the option threshold."},
        ]
        route.fulfill(json=answer)

    editor.page.route("**/segment/file?*", with_later_warnings)
    editor.drop("old.txt", "Zoë: Grüße aus München, schön.\nBo: Très bien, à côté.".encode("cp1252"))
    notes = editor.page.locator("#notes")
    for text in ("save it as UTF-8", "Some lines come twice.", "warns of “thin evidence”"):
        expect(notes).to_contain_text(text)
    expect(notes).not_to_contain_text(re.compile("option|drop_echoes"))


def test_a_failed_request_keeps_the_work_and_can_be_tried_again(editor):
    page = editor.page
    editor.open_example()
    assert len(editor.starts()) > 3
    for fail, check in (
        (lambda: editor.set_count(3), lambda: len(editor.starts()) == 3),
        (lambda: editor.remove(1), lambda: len(editor.starts()) == 2),
        (lambda: editor.press("Export"), lambda: editor.preview("Markdown").count("\n") == 2),
    ):
        page.context.set_offline(True)
        fail()
        expect(page.get_by_text("The server could not be reached")).to_be_visible()
        expect(page.locator(".line")).to_have_count(80)
        page.context.set_offline(False)
        editor.press("Try again")
        assert check()


def test_a_late_answer_does_not_undo_a_correction(editor):
    editor.open_example()
    starts, held = editor.starts(), []
    editor.page.route("**/segment", lambda route: held.append(route), times=1)
    with editor.page.expect_request("**/segment"):
        editor.press("More chapters")
    with editor.page.expect_event("requestfailed"):
        editor.remove(1)
    assert editor.starts() == [0, *starts[2:]]
    expect(editor.page.get_by_label("Number of chapters")).to_have_value(str(len(starts) - 1))


def test_markup_stays_text(editor, example):
    turns = [turn | {"speaker": MARKUP, "words": MARKUP + turn["words"]} for turn in example]
    topics = [{"turn": 9, "title": MARKUP, "editor": {"why": [MARKUP], "summary": MARKUP}}]
    editor.drop(f"{MARKUP}.json", {"turns": turns, "topics": topics, "editor": {"agenda": [MARKUP]}})
    for place in ("#meeting-name", "#speakers", "#chapters", "#bands", "#agenda-items", "#lines"):
        expect(editor.page.locator(place)).to_contain_text(MARKUP)
    expect(editor.page.locator("img")).to_have_count(0)


def test_words_are_counted_as_the_service_counts_them(editor):
    count = "async text => (await import('./static/meeting/words.js')).wordStarts(text)"
    assert editor.page.evaluate(count, " So,\u00a0next.\n") == [1, 5]
    assert editor.page.evaluate(count, "好。「次は、予算！」です OK") == [0, 2, 6, 10, 13]
    pieces, draw = ["好", "预算" * 16, "。", "，", ",", ".", "」", '"', " ", "\u3000", "Q3"], random.Random(0)
    for text in ("".join(draw.choices(pieces, k=60)) + "预算" * 70 for _ in range(10)):
        starts = editor.page.evaluate(count, text)
        assert [text[first:stop].strip() for first, stop in pairwise([*starts, None])] == split_text(text, 1000)
    assert editor.page.evaluate(count, "「好！？」，対") == [0, 6]


def test_a_three_hour_meeting_is_laid_out_only_where_it_is_read(editor):
    turns = invented_meeting(3, topics=30, turns_per_topic=80)["turns"]
    assert turns[-1]["end"] > 3 * 3600
    editor.drop("long.json", {"turns": turns})
    editor.set_count(30)
    for index in (29, 11, 20):
        editor.press(editor.rows.nth(index))
        editor.expect_at(index)
        expect(editor.heading).to_be_in_viewport(ratio=1)
    first = editor.page.locator(".line").first.element_handle()
    editor.remove(20)
    assert len(editor.starts()) == 29 and first.evaluate("line => line.isConnected")
    laid_out = "lines => lines.filter(line => line.checkVisibility({contentVisibilityAuto: true})).length"
    assert editor.page.locator(".line").evaluate_all(laid_out) < len(turns) / 5


def test_behind_a_prefix_with_a_key_and_a_language_model(tabs, guarded):
    with tabs("phone").visiting(f"{guarded.url}/topics") as editor:
        editor.press("Try the example meeting")
        editor.page.fill("#key", "ключ")
        editor.keys("Enter")
        expect(editor.page.get_by_text("That key was not accepted")).to_be_visible()
        editor.page.fill("#key", " “sés\u200bame” ")
        editor.keys("Enter")

        editor.rename(1, "Mine")
        editor.press("Titles by AI")
        written = editor.titles()
        assert written[1] == "Mine" and written[2].startswith("All about")
        editor.remove(len(written) - 1)
        assert editor.titles()[:3] == written[:3] and not editor.titles()[-1].startswith("All about")
        assert f"**{written[2]}** – They discuss" in editor.download("Markdown")[1]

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
