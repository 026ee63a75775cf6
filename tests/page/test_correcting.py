"""Changing the chapters: by hand, by a count, and by an agenda."""

import json
import re

import pytest
from playwright.sync_api import expect
from support.browsing import AGENDA, by_finger_and_mouse, centre, on_a_phone


@by_finger_and_mouse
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


def test_one_more_chapter_moves_no_other(editor):
    editor.open_example()
    before = editor.starts()
    for _ in range(5):
        editor.press("More chapters")
        after = editor.starts()
        assert set(before) < set(after) and len(after) == len(before) + 1
        before = after


def test_a_refused_count_says_why(editor):
    editor.open_example()
    starts = editor.starts()
    for count, reason in (("0", "at least one"), ("2.5", "a whole number"), ("1000", "at most 999")):
        editor.set_count(count)
        expect(editor.alert).to_contain_text(reason)
        expect(editor.page.get_by_label("Number of chapters")).to_have_value(str(len(starts)))
    assert editor.starts() == starts and not editor.would_warn()
    editor.set_count(500)
    expect(editor.alert).to_contain_text("There is room for only")


def test_undo_does_not_act_behind_a_dialog(editor):
    editor.open_example()
    editor.rename(1, "Mine")
    editor.preview("YouTube")
    editor.keys("Control+z", "Escape")
    assert editor.titles()[1] == "Mine"
    editor.keys("Control+z")
    assert editor.titles()[1] != "Mine"


def test_a_doubtful_title_is_marked_until_it_is_accepted(editor):
    def second_is_doubtful(answer):
        for index, segment in enumerate(answer["segments"]):
            segment["title_confidence"] = 0.49 if index == 1 else 0.5

    with editor.altered_answers(second_is_doubtful):
        editor.open_example()
    marks = editor.page.locator("#chapters .doubt:visible")
    expect(marks).to_have_count(1)
    titles = editor.titles()
    editor.press(editor.rows.nth(1))
    editor.press(editor.button("It is fine", editor.heading))
    expect(marks).to_have_count(0)
    assert editor.titles() == titles


@on_a_phone
def test_an_agenda_shows_the_time_on_each_item_and_a_chapter_can_be_refiled(editor, segmenter, example):
    def exported():
        editor.settle()
        answer = json.loads(editor.preview("JSON"))
        editor.press("Close")
        return answer["segments"], [entry["seconds"] for entry in answer["agenda"]]

    editor.open_example()
    editor.use_agenda(AGENDA)
    segments, seconds = exported()
    spent = segmenter.segment(example, agenda=AGENDA, split_turns=True)["agenda"]
    assert seconds == [entry["seconds"] for entry in spent] and seconds[2] == 0
    editor.press("Agenda")
    items = editor.page.locator("#agenda-items button")
    expect(items.nth(0)).to_contain_text(f"{round(seconds[0] / 60)} min")
    editor.press(items.nth(3))
    expect(editor.heading.get_by_role("textbox").first).to_have_value("Mobile app")

    index = [segment["agenda_item"] for segment in segments].index(3)
    length = segments[index]["end"] - segments[index]["start"]
    editor.heading.get_by_label("Agenda item").select_option(AGENDA[2])
    assert exported()[1][2:4] == pytest.approx([length, seconds[3] - length], abs=0.01)
    editor.use_agenda(["0. Welcome", *AGENDA])
    assert exported()[0][editor.titles().index("Office plants")]["agenda_item"] == 3

    editor.heading.get_by_label("Agenda item").select_option("Not on the agenda")
    assert exported()[1][3] == 0
    expect(items.last).to_contain_text("Not on the agenda")


@on_a_phone
def test_items_are_shown_whole_and_with_their_doubt(editor):
    def two_are_missing(answer):
        answer["agenda"][0].update(seconds=120, confidence=0.4)
        answer["agenda"][1].update(seconds=120, confidence=0.5)
        for entry, confidence in zip(answer["agenda"][-2:], (0.05, 0.4), strict=True):
            entry.update(seconds=0, confidence=confidence)

    editor.open_example()
    with editor.altered_answers(two_are_missing):
        editor.use_agenda([*AGENDA, "Pensions", "Who waters the ferns while everyone is away? " * 4])
        editor.settle()
    editor.press("Agenda")
    items = editor.page.locator("#agenda-items button")
    expect(items.nth(0).locator(".length")).to_have_text("Perhaps 2 min")
    expect(items.nth(1).locator(".length")).to_have_text("2 min")
    expect(items.nth(6).locator(".length")).to_have_text("Not discussed")
    expect(items.nth(7).locator(".length")).to_have_text("Perhaps not discussed")
    assert items.nth(7).locator(".title").evaluate("title => title.scrollWidth <= title.clientWidth")


@on_a_phone
@pytest.mark.parametrize(
    ("code", "words"), [("agenda_by_order", "matched mostly by their order"), ("agenda_mismatch", "was not used")]
)
def test_a_warning_stays_with_its_agenda(editor, code, words):
    warning = editor.page.locator("#agenda-warning")
    editor.open_example()
    with editor.altered_answers(lambda answer: answer.update(warnings=[{"code": code, "message": "Set `agenda`."}])):
        editor.use_agenda(AGENDA)
        editor.settle()
        editor.remove(2)
        editor.settle()
    editor.press("Agenda")
    expect(warning).to_contain_text(words)
    expect(warning).to_be_in_viewport(ratio=1)
    editor.use_agenda([])
    expect(warning).to_be_empty()
