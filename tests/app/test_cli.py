"""The command line."""

import json
import os
import shutil

import pytest
from support import EXAMPLE, cli
from typer.testing import CliRunner

from app.cli import main
from app.cli.folders import plan, without_done
from app.cli.terminal import chapter_table


def in_process(*arguments):
    return CliRunner().invoke(main.cli, list(map(str, arguments)), catch_exceptions=False)


def test_standard_input_gives_a_table_with_no_escape_sequences(example):
    run = cli("segment", "--segments=2", input=json.dumps([turn | {"speaker": "\x1b[31mAna"} for turn in example]))
    header, *rows = run.stdout.splitlines()
    assert header.split() == ["#", "Start", "Length", "Title", "Speakers"]
    assert [row.split()[-1] for row in rows] == ["?[31mAna"] * 2


def test_a_folder_carries_on_past_a_bad_file(tmp_path):
    (tmp_path / "a.vtt").write_text("WEBVTT\n\n00:01.000 --> soon\nHi")
    (tmp_path / "b.mp4").write_bytes(b"\0")
    shutil.copy(EXAMPLE, tmp_path / "c.json")
    for _ in range(2):
        run = cli("segment", tmp_path, "--output=vtt", "--jobs=2")
        assert (run.returncode, "a.vtt: Line 3" in run.stderr, "1 of 2 files" in run.stderr) == (1, True, True)
    assert os.listdir(tmp_path / "chapters") == ["c.json.chapters.vtt"]  # noqa: PTH208
    assert (tmp_path / "chapters/c.json.chapters.vtt").read_text().startswith("WEBVTT\n\n1\n00:00:00.000")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["segment", "absent.vtt"], "absent.vtt"),
        (["segment", EXAMPLE, "--threshold=7"], "threshold"),
        (["serve", "--model=absent.joblib", "--workers=2"], "absent.joblib"),
        (["serve", "--workers=0"], "--workers"),
        (["train", EXAMPLE, "--out=m.joblib"], "topics"),
        (["import", "ami", ".", "--out=x"], "topic.xml"),
    ],
)
def test_an_error_is_one_line(arguments, named, tmp_path):
    run = cli(*arguments, cwd=tmp_path)
    assert (run.returncode, len(run.stderr.splitlines()), named in run.stderr) == (1, 1, True), run.stderr


def test_a_folder_run_does_or_names_everything_in_it(tmp_path):
    folder, elsewhere = tmp_path / "calls", tmp_path / "elsewhere"
    for path in (folder / "talk.youtube.txt", folder / "locked/a.txt", elsewhere / "b.txt"):
        path.parent.mkdir(exist_ok=True)
        path.write_text("Ana: Hello, all.\nBen: Next up.\n")
    (folder / "linked").symlink_to(elsewhere)
    (folder / "loop").symlink_to(folder)
    (folder / "broken.txt").symlink_to(tmp_path / "absent")
    os.mkfifo(folder / "pipe")
    (folder / "locked").chmod(0)
    is_locked = not os.access(folder / "locked", os.R_OK)
    run = in_process("segment", folder)
    (folder / "locked").chmod(0o700)
    assert run.exit_code == 1
    for named in ("broken.txt: No such file", "loop: skipped", "pipe: skipped", *["locked: Permission"] * is_locked):
        assert named in run.output
    assert (folder / "chapters/talk.youtube.txt.chapters.txt").exists()
    assert (folder / "chapters/linked/b.txt.chapters.txt").exists()


def test_earlier_results_are_not_taken_for_transcripts(tmp_path):
    names = ["a.vtt", "a.vtt.youtube.txt", "old/a.vtt.podcast.json", "chapters/gone.vtt.chapters.txt", "b.youtube.txt"]
    for path in (tmp_path / name for name in names):
        path.parent.mkdir(exist_ok=True)
        path.touch()
    assert [path.name for path in plan([tmp_path], None, "json")] == ["a.vtt", "b.youtube.txt"]


def test_what_is_done_is_skipped_until_it_changes(tmp_path):
    (tmp_path / "chapters").mkdir()
    for name, changed in (("done", 1000), ("edited", 3000), ("new", 1000)):
        (tmp_path / f"{name}.txt").write_bytes("Άννα: Καλημέρα σε όλους.".encode("iso8859-7"))
        os.utime(tmp_path / f"{name}.txt", (changed, changed))
        if name != "new":
            (result := tmp_path / f"chapters/{name}.txt.chapters.txt").write_text("earlier")
            os.utime(result, (2000, 2000))
    run = in_process("segment", tmp_path, "--skip-done", "--encoding=iso-8859-7")
    assert (run.exit_code, "Skipped 1 of 3" in run.output) == (0, True)
    results = {path.name.split(".")[0]: "Άννα" in path.read_text() for path in (tmp_path / "chapters").iterdir()}
    assert results == {"done": False, "edited": True, "new": True}
    assert without_done(plan([tmp_path], None, "table")) == {}


def test_only_an_unlikely_item_is_called_not_discussed(segmenter, example):
    agenda = [{"item": "Pay", "seconds": 0, "confidence": 0.1}, {"item": "Tax", "seconds": 0, "confidence": 0.4}]
    assert chapter_table(segmenter.segment(example) | {"agenda": agenda}).endswith(
        "not discussed  Pay\n    not found  Tax\n"
    )
