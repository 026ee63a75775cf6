"""The command line."""

import json
import os
import shutil

import pytest
from support import EXAMPLE, cli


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
