"""Finding one's way in a meeting, on any screen and with a recording."""

import random
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect
from support import EXAMPLE, invented_meeting
from support.browsing import DEVICES, by_finger_and_mouse, centre, in_both_browsers, on_a_phone, seconds_of, silence

from segmenter.text.tokens import split_text


@by_finger_and_mouse
def test_the_first_screen_and_choosing_a_place(editor, device):
    page = editor.page
    for way_in in ("#start h1", "#drop-area", "#paste", "#example", "a[href=docs]"):
        expect(page.locator(way_in)).to_be_in_viewport()
    editor.open_example()
    last = editor.rows.count() - 1
    assert editor.rows.locator(".number").all_text_contents() == [str(n + 1) for n in range(last + 1)]
    expect(page.get_by_label("Legend")).to_contain_text("Chance of a new topic")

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


@pytest.mark.parametrize(("device", "width", "height"), [("phone", 740, 340), ("laptop", 640, 360)])
def test_a_short_window_leaves_room_for_the_talk(editor, device, width, height):
    with editor.resized(width, height):
        for name in ("Choose a file", "Find chapters"):
            expect(editor.button(name)).to_be_in_viewport(ratio=1)
        editor.open_example()
        editor.press(editor.rows.nth(2))
        editor.expect_at(2)
        pane, line = editor.page.locator("#transcript").bounding_box(), editor.line.bounding_box()
        assert pane["height"] > 2 * height / 3 and pane["y"] + pane["height"] - line["y"] > 120
        for name in ("Save", "Export", "More chapters", "Auto", "New chapter here"):
            expect(editor.button(name)).to_be_in_viewport(ratio=1)

        editor.set_count(0)
        assert editor.alert.bounding_box()["x"] >= pane["x"]
        editor.press("Minutes by AI")
        expect(editor.button("Write the minutes")).to_be_in_viewport(ratio=1)


@in_both_browsers
def test_a_three_hour_meeting_keeps_its_place_and_is_laid_out_only_there(editor):
    turns = invented_meeting(3, topics=30, turns_per_topic=80)["turns"]
    assert turns[-1]["end"] > 3 * 3600
    editor.drop("long.json", {"turns": turns})
    editor.set_count(30)
    starts = editor.starts()
    for index in (29, 11, 20):
        editor.press(editor.rows.nth(index))
        editor.expect_at(index)
        expect(editor.heading).to_be_in_viewport(ratio=1)
    with editor.resized(700, 600):
        editor.expect_at(20)
    editor.expect_at(20)

    for share in (0.1, 0.9, 0.45):
        before = editor.line.get_attribute("data-line")
        editor.page.locator("#transcript").evaluate(
            "(pane, share) => pane.scrollTo(0, share * pane.scrollHeight)", share
        )
        expect(editor.line).not_to_have_attribute("data-line", before)
        expect(editor.line).to_be_in_viewport()
        line = int(editor.line.get_attribute("data-line"))
        assert line / len(turns) == pytest.approx(share, abs=0.1)
        number = sum(start <= line for start in starts)
        expect(editor.page.locator(".band.current .number")).to_have_text(str(number))
        expect(editor.rows.nth(number - 1)).to_have_attribute("aria-current", "true")

    first = editor.page.locator(".line").first.element_handle()
    editor.remove(20)
    assert len(editor.starts()) == 29 and first.evaluate("line => line.isConnected")
    laid_out = "lines => lines.filter(line => line.checkVisibility({contentVisibilityAuto: true})).length"
    assert editor.page.locator(".line").evaluate_all(laid_out) < len(turns) / 5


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


def test_a_short_recording_says_where_it_ends_and_can_be_followed_and_removed(editor):
    editor.open_example()
    starts, audio = editor.starts(), editor.page.locator("audio")
    editor.drop("half.wav", silence(200), "audio/wav")
    expect(editor.page.locator("#player")).to_contain_text("The recording ends at 3:20")
    editor.press(editor.page.locator(".line").nth(2))
    audio.evaluate("audio => audio.play()")
    editor.press(editor.rows.last)
    expect(audio).to_have_js_property("paused", True)
    editor.expect_at(len(starts) - 1)

    editor.press("Follow")
    editor.expect_at(0)
    expect(editor.button("Follow")).to_be_hidden()
    editor.press("Remove the recording")
    expect(audio).to_have_count(0)
    expect(editor.button("Add a recording")).to_be_visible()


def test_words_are_counted_as_the_service_counts_them(editor):
    count = "async text => (await import('./static/meeting/words.js')).wordStarts(text)"
    assert editor.page.evaluate(count, " So,\u00a0next.\n") == [1, 5]
    assert editor.page.evaluate(count, "好。「次は、予算！」です OK") == [0, 2, 6, 10, 13]
    pieces, draw = ["好", "预算" * 16, "。", "，", ",", ".", "」", '"', " ", "\u3000", "Q3"], random.Random(0)
    for text in ("".join(draw.choices(pieces, k=60)) + "预算" * 70 for _ in range(10)):
        starts = editor.page.evaluate(count, text)
        assert [text[first:stop].strip() for first, stop in pairwise([*starts, None])] == split_text(text, 1000)
    assert editor.page.evaluate(count, "「好！？」，対") == [0, 6]
