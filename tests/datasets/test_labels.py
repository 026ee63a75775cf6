"""Importers, a user's own marks, and the reproduction."""

import json
import shutil

import numpy as np
import pytest
from statsmodels.stats.contingency_tables import cochrans_q as their_q
from support import EXAMPLE, cli, write_corpus

from segmenter import InputError
from segmenter.datasets.agreement import cochrans_q
from segmenter.datasets.corpora import load_corpora, read_labelled
from segmenter.datasets.importers import import_all
from segmenter.datasets.marks import read_marks
from segmenter.evaluation.cross_validation import quietly
from segmenter.evaluation.reproduction.page import write_page


def imported(data, corpus, folder):
    shutil.unpack_archive(data / f"corpora/raw/{corpus}.tar.xz", folder / "raw")
    import_all(corpus, folder / "raw", folder / "out")
    return folder / "out"


@pytest.mark.parametrize("corpus", ["ami", "icsi"])
def test_an_import_equals_the_labelled_json(data, corpus, tmp_path):
    ours, theirs = (
        sorted(folder.glob("*.json")) for folder in (imported(data, corpus, tmp_path), data / "corpora" / corpus)
    )
    for mine, reference in zip(ours, theirs, strict=True):
        assert json.loads(mine.read_text()) == json.loads(reference.read_text()), mine.name


def test_choi_has_700_texts_of_ten_segments(data, tmp_path):
    texts = load_corpora([imported(data, "choi", tmp_path)])
    assert [len(text.topics) for text in texts] == [10] * 700


def test_cochrans_q_equals_statsmodels():
    marked = np.random.default_rng(0).random((4, 60)) < np.linspace(0, 0.6, 60)
    expected = their_q(marked)
    assert cochrans_q(marked) == pytest.approx((expected.statistic, expected.pvalue))


@pytest.mark.parametrize(
    "text",
    [
        "0:00 Start\n2:45 Brakes",
        "Chapters\r\n\r\n1. 00:00:00 - Start\r\n2. 00:02:45 - Brakes\r\n",
        "time;title\n0;Start\n165;Brakes",
        "time,title\n0:00,Start\n2:45,Brakes",
        "Start (0:00)\nBrakes (2:45)",
        "0m Start\n2m 45s Brakes",
    ],
)
def test_marks_however_typed(text):
    assert read_marks(text.encode(), 0, 600) == [(0, 0, "Start"), (165, 0, "Brakes")]


@pytest.mark.parametrize("text", ["0:00 Start\nsoon Brakes", "0:00 Start\n2:45:00 Brakes"])
def test_a_bad_mark_names_its_line(text):
    with pytest.raises(InputError, match="Line 2"):
        read_marks(text.encode(), 0, 600)


def test_marks_are_combined_by_majority_at_their_median(tmp_path):
    for name, text in {"a": "0:00 Start\n2:40 Brakes\n5:00", "b": "2:46\n7:00", "c": "2:58\n5:10\n9:00"}.items():
        (tmp_path / name).write_text(text)
    run = cli("label", EXAMPLE, "a", "b", "c", "--out=m.json", cwd=tmp_path)
    assert "labellers agree beyond chance" in run.stdout
    assert run.stderr.splitlines() == [
        "Merged 2:40 in a and 2:46 in b and 2:58 in c into one boundary, at 2:46.",
        "Merged 5:00 in a and 5:10 in c into one boundary, at 5:05.",
        "Dropped 7:00 in b: only 1 of 3 people marked it.",
        "Dropped 9:00 in c: only 1 of 3 people marked it.",
    ]
    assert [(t.start, t.title) for t in read_labelled(tmp_path / "m.json").topics] == [
        (4, "Start"),
        (166, "Brakes"),
        (305, None),
    ]


def rows_of(page, table):
    lines = page.split(f"<!-- {table} -->")[1].split(f"<!-- /{table} -->")[0].strip().splitlines()
    header, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_the_reproduction_rewrites_its_tables_and_keeps_the_prose(tmp_path, capsys):
    corpus, page = write_corpus(tmp_path / "invented", range(4)), tmp_path / "page.md"
    page.write_text("Prose.\n<!-- icsi -->stale<!-- /icsi -->\n<!-- cues --><!-- /cues -->\n")
    write_page(corpus, corpus, page, 0, quietly)
    text = page.read_text()
    assert ("Prose." in text, "stale" in text) == (True, False)
    # The paper's own figures and words are printed whatever happens, so look at the cells that were measured.
    systems = {row["System"]: row for row in rows_of(text, "icsi") if row["Count"] == "unknown"}
    for column in ("Pk, whole meetings", "Pk, no chatter or digits", "Pk, speaker changes"):
        ours, silence = (float(systems[name][column].split()[0]) for name in ("All features", "No boundaries"))
        assert ours < silence / 2
    cues = {row["Word"]: (row["At boundaries"], row["Folds of 4 that keep it"]) for row in rows_of(text, "cues")}
    assert (cues["okay"], cues["anyway"]) == (("commoner", "4"), ("", "0"))
    printed = capsys.readouterr().out
    assert "opening_cues" in printed and "opening_cues" not in text
    assert (tmp_path / "cohesion.png").read_bytes().startswith(b"\x89PNG")
