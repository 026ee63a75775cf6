"""The page, in a real browser."""

import json

import pytest
from playwright.sync_api import expect, sync_playwright
from support import EXAMPLE, program, serving

from segmenter import write_chapters

MARKUP = '<img src=x onerror="alert(1)">'
QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET.split())


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    page.on("request", lambda request: "//127.0.0.1:" not in request.url and faults.append(request.url))
    yield page
    page.close()
    assert not faults


def choose(page, content):
    page.set_input_files("#file", {"name": "talk.txt", "mimeType": "text/plain", "buffer": content.encode()})


def test_the_example_by_keyboard(page, server):
    page.goto(server.url)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#chapters")).to_contain_text("mechanic")
    page.locator("#count").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator("#chapters li")).to_have_count(3)
    page.locator(".boundary").first.press("Enter")
    expect(page.locator("#reasons")).to_contain_text("Why chapter 2 starts")
    for name, output in (("WebVTT", "vtt"), ("YouTube", "youtube"), ("Podcast", "podcast"), ("FFmpeg", "ffmetadata")):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).press("Enter")
        expected = server.http.post(f"/segment/file?segments=3&output={output}", content=EXAMPLE.read_bytes())
        assert download.value.path().read_text() == expected.text


def test_markup_in_a_dropped_file_stays_text(page, server, example):
    page.goto(server.url)
    content = json.dumps({"turns": [turn | {"speaker": MARKUP, "words": MARKUP + turn["words"]} for turn in example]})
    dropped = page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], '<b>.json')); return d; }", content
    )
    page.dispatch_event("body", "drop", {"dataTransfer": dropped})
    expect(page.locator(".label.speaker")).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_a_file_with_no_times_and_a_broken_one(page, server):
    page.goto(server.url)
    choose(page, "Ana: The budget.")
    expect(page.locator("#transcript")).to_contain_text("The budget.")
    expect(page.get_by_role("button", name="WebVTT")).to_be_disabled()
    choose(page, "WEBVTT\n\n00:01.000 --> soon\nHi")
    expect(page.get_by_role("alert")).to_contain_text("Line 3")


def test_the_page_asks_for_the_key_behind_a_prefix(page, tmp_path):
    with serving(tmp_path, api_key="sesame", root_path="/topics") as server:
        page.goto(f"{server.url}/topics")
        page.click("#example")
        page.fill("#key", "sesame")
        page.keyboard.press("Enter")
        expect(page.locator("#chapters")).to_contain_text("mechanic")


def test_a_browser_reads_the_webvtt_chapters(browser):
    segments = [{"start": 5, "end": 70.25, "title": "R&D --> <b>"}, {"start": 70.25, "end": 4000, "title": "Next"}]
    read = """text => new Promise((resolve, reject) => {
        const video = document.body.appendChild(document.createElement("video"));
        const track = video.appendChild(document.createElement("track"));
        Object.assign(track, {kind: "chapters", src: URL.createObjectURL(new Blob([text])), onerror: reject});
        const plain = cue => [cue.startTime, cue.endTime, cue.getCueAsHTML().textContent];
        track.onload = () => resolve([...track.track.cues].map(plain));
        track.track.mode = "hidden";
    })"""
    cues = browser.new_page().evaluate(read, write_chapters({"segments": segments, "warnings": []}, "vtt").text)
    assert cues == [[0, 70.25, "R&D --> <b>"], [70.25, 4000, "Next"]]
