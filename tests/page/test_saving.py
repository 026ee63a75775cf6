"""No work is lost: to a reload, to another file, or to a server that is slow or fails."""

import json

from playwright.sync_api import expect
from support import cli, eventually
from support.browsing import AGENDA, by_finger_and_mouse, in_both_browsers

from segmenter.datasets.corpora import read_labelled


def test_every_kind_of_work_brings_a_warning_until_it_is_saved(editor):
    page = editor.page

    def type_in(button, field, text):
        editor.press(page.locator(button))
        page.fill(field, text)

    def close_dialog():
        if page.locator("dialog[open]").count():
            editor.keys("Escape")

    editor.open_example()
    for work in (
        lambda: editor.set_count(6),
        lambda: editor.use_agenda(AGENDA),
        lambda: type_in("#export", "#origin", "0:03"),
        lambda: type_in("#ask-model", "#context", "A team that makes bikes"),
        editor.write_minutes,
        lambda: editor.retype(editor.heading.locator("input"), "Half a tit"),
        lambda: editor.retype(editor.heading.get_by_label("Summary", exact=True), "Half a summ"),
        lambda: (editor.press("Agenda"), type_in("#edit-agenda", "#agenda-text", "Half an agen")),
    ):
        assert not editor.would_warn()
        work()
        assert editor.would_warn()
        close_dialog()
        editor.save()
        editor.settle()
    assert not editor.would_warn()


@in_both_browsers
def test_an_export_is_no_save(editor):
    editor.open_example()
    editor.rename(0, "Mine")
    editor.download("Markdown")
    editor.preview("YouTube")
    editor.press("Copy")
    assert "Mine" in editor.clipboard()

    editor.agrees = False
    editor.drop("next.txt", "Ana: The budget.")
    editor.page.evaluate("setTimeout(() => location.reload())")
    eventually(lambda: editor.page.wait_for_timeout(50) or len(editor.questions) == 2, 30)
    assert editor.questions == ["confirm", "beforeunload"] and editor.titles()[0] == "Mine"
    editor.press("Undo")
    assert not editor.would_warn()


@by_finger_and_mouse
def test_saved_work_comes_back_whole(editor):
    def shown():
        editor.settle()
        exported = editor.preview("JSON")
        editor.press("Close")
        return editor.starts(), editor.titles(), editor.minutes(), exported

    editor.open_example()
    editor.use_agenda(AGENDA)
    editor.write_minutes(context="Bikes")
    editor.rename(1, "Cells")
    editor.retype(editor.heading.get_by_label("Action", exact=True), "Ring the supplier.")
    editor.press(editor.button("Remove this decision", editor.heading))
    editor.heading.get_by_label("Agenda item").select_option("Not on the agenda")
    editor.remove(3)
    editor.press("Export")
    editor.page.fill("#origin", "2")
    editor.press("Close")
    before, saved = shown(), editor.save()
    expect(editor.alert).to_contain_text("Saved as Example meeting.labelled.json")

    editor.drop("other.txt", "Ana: The budget.")
    assert editor.starts() == [0]
    editor.drop("bikes.labelled.json", saved)
    assert shown() == before and editor.save() == saved and editor.questions == []
    assert json.loads(saved)["editor"]["context"] == "Bikes"


def test_saved_work_trains_and_can_be_corrected_further(editor, example, tmp_path):
    # Long turns, so that chapters start inside them.
    parts = [example[first : first + 8] for first in range(0, len(example), 8)]
    turns = [part[0] | {"end": part[-1]["end"], "words": " ".join(turn["words"] for turn in part)} for part in parts]
    editor.drop("bikes.json", {"turns": turns})
    editor.set_count(6)
    editor.settle()
    editor.rename(1, "Cells")
    removed = editor.starts()[3]
    editor.remove(3)
    shown = editor.starts(), editor.titles()
    first_words = editor.page.locator(".heading + .line .words").all_text_contents()

    name, text = "bikes.labelled.json", editor.save()
    (tmp_path / name).write_text(text)
    topics = read_labelled(tmp_path / name).topics
    assert [topic.title for topic in topics] == shown[1] and any(topic.word for topic in topics)
    for topic, words in zip(topics, first_words, strict=True):
        assert " ".join(turns[topic.turn]["words"].split()[topic.word or 0 :]).startswith(words)
    training = cli("train", tmp_path, "--from=shipped", "--out", tmp_path / "mine.joblib")
    assert training.returncode == 0, training.stderr

    editor.drop(name, text.replace(json.dumps(shown[1][2]), '"An older title"'))
    assert (editor.starts(), editor.titles()) == shown
    editor.set_count(8)
    assert "Cells" in editor.titles() and removed not in editor.starts()


def test_built_in_titles_follow_a_boundary_after_a_restore(editor):
    def title_after_a_move():
        editor.press(editor.rows.nth(1))
        editor.drag(editor.page.get_by_role("slider"), editor.page.viewport_size["width"] / 2)
        return editor.titles()[1]

    editor.open_example()
    title, saved = editor.titles()[1], editor.save()
    moved = title_after_a_move()
    editor.drop("saved.json", saved)
    assert title_after_a_move() == moved != title


def test_a_labelled_file_from_elsewhere_holds_no_corrections(editor, example):
    topics = [{"start": 100, "title": "By time"}, {"turn": 99}, None, {"turn": 50, "title": "By turn"}]
    editor.drop("theirs.json", {"topics": topics, "turns": example})
    titles = editor.titles()
    assert titles[1:] == ["By time", "By turn"]
    expect(editor.button("Discard corrections")).to_be_disabled()
    editor.set_count(1)
    expect(editor.alert).to_contain_text("This displaced “By time” and “By turn”")
    editor.press("Auto")
    assert editor.titles() == titles


def test_one_more_chapter_says_whose_title_it_moves(editor, example):
    # Every clear boundary is labelled but the one at turn 37.
    topics = [{"turn": turn, "title": f"From {turn}"} for turn in (0, 20, 28, 52, 67)]
    editor.drop("theirs.json", {"topics": topics, "turns": example})
    editor.press("More chapters")
    assert editor.titles()[3] == "From 28"
    start = editor.rows.nth(3).locator(".when").inner_text()
    expect(editor.alert).to_contain_text(f"This displaced “From 28” (now at {start}). Undo goes back.")
    editor.press("Undo")
    expect(editor.alert).to_be_empty()


def test_a_file_saved_by_the_last_release_opens(editor, example):
    topics = [
        {"turn": 0, "title": "By a model", "editor": {"pinned": False, "renamed": False, "summary": "Its summary."}},
        {"turn": 30, "title": "Mine", "editor": {"pinned": True, "renamed": True, "summary": None}},
    ]
    editor.drop("old.json", {"topics": topics, "editor": {"removed": [], "agenda": [], "origin": 4}, "turns": example})
    assert (editor.titles(), editor.minutes()) == (["By a model", "Mine"], ["Its summary."])
    expect(editor.page.locator(".line .when").first).to_have_text("0:00")


def test_a_correction_does_not_cancel_a_count_or_an_agenda(editor):
    editor.open_example()
    starts = editor.starts()
    with editor.slow_server() as await_request:
        editor.set_count(8)
        await_request()
        editor.remove(1)
        editor.rename(1, "Mine")
    assert len(editor.starts()) == 8 and starts[1] not in editor.starts() and "Mine" in editor.titles()

    with editor.slow_server() as await_request:
        editor.use_agenda(AGENDA)
        await_request()
        editor.press(editor.rows.first)
        editor.retype(editor.heading.locator("input"), "Still ty")
    assert {"Mine", "Hiring"} < set(editor.titles())
    expect(editor.alert).to_contain_text("in place of 8")
    editor.page.keyboard.type("ping")
    assert editor.titles()[0] == "Still typing"


def test_a_failed_request_keeps_the_work_and_can_be_tried_again(editor):
    editor.open_example()
    editor.write_minutes()
    for ask, is_done in (
        (lambda: editor.use_agenda(AGENDA), lambda: editor.heading.locator("select").input_value() == AGENDA[0]),
        (lambda: editor.set_count(3), lambda: len(editor.starts()) == 3),
        (lambda: editor.press("Export"), lambda: "## Actions" in editor.preview("Markdown")),
    ):
        work = editor.titles(), editor.minutes()
        with editor.failing_server():
            ask()
            expect(editor.page.get_by_text("The server did not manage it")).to_be_visible()
        assert (editor.titles(), editor.minutes()) == work
        editor.press("Try again")
        editor.settle()
        assert is_done()


def test_a_request_that_failed_is_saved_and_met_later(editor):
    editor.open_example()
    editor.page.context.set_offline(True)
    editor.set_count(2)
    expect(editor.alert).to_contain_text("The server could not be reached")
    editor.page.context.set_offline(False)
    saved = editor.save()
    expect(editor.button("Try again")).to_be_visible()
    editor.drop("saved.json", saved)
    assert len(editor.starts()) == 2
