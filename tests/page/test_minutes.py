"""Chapters and minutes from a language model, which may be slow or fail."""

import json

from playwright.sync_api import expect
from support import eventually
from support.browsing import AGENDA, WRONG_AGENDA, by_finger_and_mouse
from support.model_server import numbered_lines

DOWN = (400, b"{}", {})


def otherwise(request):
    """Three chapters, two of them where the built-in model has none. Each decision is on a chapter's third line."""
    lines = list(numbered_lines(request))
    chapters = [
        {
            "line": lines[first],
            "title": f"{name} things",
            "summary": f"{name} summary.",
            "decisions": [{"line": lines[first + 2], "text": f"{name} decision."}],
            "actions": [],
        }
        for first, name in ((0, "Early"), (10, "Middle"), (50, "Late"))
    ]
    return {"chapters": chapters, "overview": "Another overview."}


@by_finger_and_mouse
def test_minutes_are_shown_edited_and_exported(editor, mock):
    page, mock.answer = editor.page, otherwise
    editor.open_example()
    editor.write_minutes(context="Chidi is spelt so.")
    assert "Chidi is spelt so." in json.dumps(mock.requests)
    assert editor.titles() == ["Early things", "Middle things", "Late things"]
    assert editor.minutes()[:3] == ["Another overview.", "Early summary.", "Early decision."]

    editor.press(editor.rows.nth(1))
    said = editor.heading.get_by_title("Go to where this was said")
    time = said.inner_text()
    editor.press(said)
    expect(editor.line).to_have_attribute("data-line", str(editor.starts()[1] + 2))
    expect(editor.line.locator(".when")).to_have_text(time)
    expect(editor.line).to_be_in_viewport(ratio=0.9)

    editor.retype(editor.heading.get_by_label("Decision", exact=True), "Go on.")
    editor.keys("Enter")
    editor.retype(editor.heading.get_by_label("Summary", exact=True), "A slip")
    editor.keys("Escape")
    editor.press(editor.rows.nth(2))
    editor.press(editor.button("Remove this summary", editor.heading))
    editor.press(editor.button("Remove this decision", editor.heading))
    editor.retype(page.get_by_label("Summary of the meeting"), "We met.")
    times, first = editor.rows.locator(".when").all_text_contents(), page.locator(".said").first.text_content()
    assert editor.download("Markdown") == (
        "## Summary\n\nWe met.\n\n## Chapters\n\n"
        f"1. {times[0]} **Early things** – Early summary.\n"
        f"2. {times[1]} **Middle things** – Middle summary.\n"
        f"3. {times[2]} **Late things**\n\n"
        f"## Decisions\n\n- Early decision. ({first})\n- Go on. ({time})\n"
    )


def test_corrections_made_before_and_during_the_wait_stay(editor, mock):
    mock.answer = otherwise
    editor.open_example()
    starts = editor.starts()
    editor.rename(1, "Before")
    mock.open.clear()
    editor.ask_model()
    expect(editor.page.get_by_role("timer")).not_to_have_text("0:00")
    editor.press(editor.rows.last)
    editor.retype(editor.heading.locator("input"), "Dur")
    mock.open.set()
    editor.await_model()
    editor.page.keyboard.type("ing")
    named = dict(zip(editor.starts(), editor.titles(), strict=True))
    assert (named[0], named[starts[1]], named[starts[-1]]) == ("Early things", "Before", "During")


def test_typing_in_a_heading_that_the_answer_takes_away_moves_no_boundary(editor, mock):
    mock.answer = otherwise
    editor.open_example()
    mock.open.clear()
    editor.ask_model()
    editor.press(editor.rows.nth(1))
    editor.press(editor.button("Rename", editor.heading))
    mock.open.set()
    editor.await_model()
    starts = editor.starts()
    editor.keys(*"Time", "Enter")
    assert editor.starts() == starts


def test_a_count_asked_for_during_the_wait_stays(editor, mock):
    editor.open_example()
    mock.open.clear()
    editor.ask_model()
    editor.set_count(7)
    starts = editor.starts()
    mock.open.set()
    editor.await_model()
    assert editor.starts() == starts and len(starts) == 7 and editor.minutes()


def test_cancel_ends_the_request(editor, mock):
    editor.open_example()
    titles = editor.titles()
    mock.open.clear()
    editor.ask_model()
    eventually(lambda: mock.requests)
    editor.save()
    assert editor.would_warn()
    with editor.page.expect_event("requestfailed"):
        editor.press("Cancel")
    expect(editor.button("Minutes by AI")).to_be_focused()
    assert editor.titles() == titles and not editor.would_warn()


def test_asking_again_keeps_what_was_edited_or_removed(editor):
    editor.open_example()
    editor.write_minutes()
    editor.retype(editor.heading.get_by_label("Summary", exact=True), "My summary.")
    editor.retype(editor.heading.get_by_label("Owner").last, "Bo")
    editor.press(editor.button("Remove this decision", editor.heading))
    editor.press(editor.button("Remove the meeting's summary"))
    minutes = editor.minutes()
    editor.write_minutes()
    assert editor.minutes() == minutes and minutes[0] == "My summary."
    assert "- **Bo**: Check" in editor.preview("Markdown")


def test_the_chapters_can_be_kept_where_they_are(editor):
    editor.open_example()
    editor.set_count(3)
    starts = editor.starts()
    editor.press("Minutes by AI")
    expect(editor.page.get_by_label("Keep the chapters where they are")).to_be_checked()
    editor.press("Write the minutes")
    editor.await_model()
    assert editor.starts() == starts and all(title.startswith("All about") for title in editor.titles())


def test_nothing_wipes_what_the_model_wrote(editor, mock):
    def work():
        return editor.starts(), editor.titles(), editor.minutes()

    mock.answer = otherwise
    editor.open_example()
    editor.write_minutes()
    written = work()

    mock.answer = lambda request: DOWN
    editor.write_minutes()
    expect(editor.alert).to_contain_text("nothing was changed. The language model failed: its server answered 400.")
    assert work() == written
    for agenda in (WRONG_AGENDA, AGENDA, []):
        editor.use_agenda(agenda)
        assert work() == written
    editor.set_count(12)
    expect(editor.alert).to_contain_text("This displaced")
    assert {"Early decision.", "Middle decision.", "Late decision."} < set(editor.minutes())
    editor.press("Auto")
    assert work() == written

    editor.press(editor.rows.nth(2))
    editor.press(editor.button("Start a line later", editor.heading))
    assert work()[1:] == written[1:]
    editor.remove(1)
    expect(editor.page.get_by_text("Written before the chapter changed").first).to_be_visible()


def test_news_of_a_failure_outlasts_other_work_but_not_its_meeting(editor, mock):
    mock.answer = lambda request: DOWN
    editor.open_example()
    editor.write_minutes()
    editor.press("More chapters")
    editor.settle()
    editor.press("Undo")
    expect(editor.alert).to_contain_text("No minutes were written")
    editor.drop("next.txt", "Ana: The budget.")
    expect(editor.alert).to_be_empty()


def test_where_the_model_fails_its_earlier_work_stays(editor, mock):
    def without_the_start(request):
        """The service then asks about the start alone, and that call fails."""
        if '"chapters"' not in request["messages"][0]["content"]:
            return DOWN
        return {"chapters": otherwise(request)["chapters"][2:], "overview": "Another overview."}

    editor.open_example()
    editor.write_minutes()
    titles, minutes = editor.titles(), editor.minutes()
    mock.answer = without_the_start
    editor.write_minutes()
    expect(editor.alert).to_contain_text("Some of the minutes are missing")
    assert editor.titles()[:2] == titles[:2] and editor.titles()[-1] == "Late things"
    assert editor.minutes()[1:7] == minutes[1:7]
