"""Model files, and the promise that each keeps giving the answers that it always gave."""

import ast
import json
import os
from copy import deepcopy

import joblib
import numpy as np
import pytest
from support import FIXTURES, ROOT, cli
from support.pinning import TURNS, answers, measured_rows, pinned_rows

from segmenter import ModelError, Segmenter
from segmenter.features.registry import BREAK_SIGNALS, Feature
from segmenter.methods.model_file import FORMAT_VERSION, SHIPPED, load_model, save_model, shipped_model
from segmenter.methods.rules.candidates import PEAK_SIGNALS
from segmenter.text.stemmers import STEMMERS

MODELS = sorted(FIXTURES.glob("*.joblib"))
WITH_SCORES = [path for path in MODELS if path.with_suffix(".json").exists()]
WITH_TABLES = [path for path in MODELS if path.with_suffix(".npz").exists()]


def changed_rows(path):
    pinned = pinned_rows(path)
    rows = measured_rows(load_model(path).method, pinned)
    return [
        name
        for name, values in pinned.items()
        if rows[name].shape != values.shape or not np.allclose(rows[name], values, rtol=1e-5, atol=1e-5)
    ]


def test_every_format_of_every_method_is_pinned():
    files = map(joblib.load, WITH_TABLES)
    assert {(file["method"], file["format_version"]) for file in files} == {
        (method, version) for method in ("paper", "rules") for version in range(1, FORMAT_VERSION + 1)
    }


@pytest.mark.parametrize("path", WITH_SCORES, ids=lambda path: path.stem)
def test_a_model_gives_the_answers_that_it_always_gave(path):
    found = answers(path)
    for label, expected in json.loads(path.with_suffix(".json").read_text()).items():
        assert found[label]["boundaries"] == expected["boundaries"]
        for score in ("probability", "confidence"):
            assert found[label][score] == pytest.approx(expected[score], abs=2e-5)


@pytest.mark.parametrize("path", WITH_TABLES, ids=lambda path: path.stem)
def test_a_models_feature_table_is_what_it_always_was(path):
    assert not changed_rows(path)


@pytest.mark.parametrize("name", [*BREAK_SIGNALS.signals, *PEAK_SIGNALS.signals])
def test_changing_any_signal_by_a_hundredth_is_noticed(name, monkeypatch):
    signals = (BREAK_SIGNALS if name in BREAK_SIGNALS else PEAK_SIGNALS).signals
    right = signals[name]
    monkeypatch.setitem(signals, name, right._replace(measure=lambda *arguments: 1.01 * right.measure(*arguments)))
    users = (path for path in WITH_TABLES if any(Feature.named(row).signal == name for row in pinned_rows(path)))
    assert any(Feature.named(row).signal == name for path in users for row in changed_rows(path))


@pytest.mark.parametrize("path", WITH_TABLES, ids=lambda path: path.stem)
def test_turning_stemming_off_is_noticed(path, monkeypatch):
    for stemmer in STEMMERS:
        monkeypatch.setitem(STEMMERS, stemmer, list)
    assert changed_rows(path)


@pytest.mark.parametrize("path", MODELS, ids=lambda path: path.stem)
def test_a_model_saved_again_is_whole(path, tmp_path):
    save_model(load_model(path), tmp_path / path.name)
    assert joblib.load(tmp_path / path.name)["training"] == joblib.load(path)["training"]
    assert Segmenter(tmp_path / path.name).segment(TURNS, explain=True) == Segmenter(path).segment(TURNS, explain=True)


@pytest.mark.parametrize(
    ("method", "place", "value"),
    [
        ("rules", ("levels", 0, "threshold"), 0.99),
        ("rules", ("stages", "usual_segment_words"), 5000),
        ("rules", ("stages", "spacing", "apart"), 400.0),
        ("rules", ("stages", "gathering", "seconds"), 5.0),
        ("rules", ("stages", "rivalry", "reach"), 30),
        ("rules", ("recipe", "splitting", "longest_turn"), 500),
        ("paper", ("voting", "seconds"), 60.0),
        ("paper", ("spacing", "apart"), 600.0),
    ],
)
def test_a_constant_comes_from_the_file_and_changes_the_version(method, place, value, tmp_path):
    original = SHIPPED / f"{method}.joblib"
    part = file = deepcopy(joblib.load(original))
    for key in ("model", *place[:-1]):
        part = part[key]
    part[place[-1]] = value
    joblib.dump(file, tmp_path / "edited")
    before, after = (Segmenter(path).segment(TURNS, split_turns=True) for path in (original, tmp_path / "edited"))
    assert before["model"]["version"] != after["model"]["version"]
    assert (before["breaks"], before["boundaries"]) != (after["breaks"], after["boundaries"])


def is_plain(value):
    if type(value) in (dict, list, tuple):
        return all(map(is_plain, [*value, *value.values()] if type(value) is dict else value))
    return type(value) in (str, int, float, bool, np.ndarray)


@pytest.mark.parametrize("method", ["paper", "rules"])
def test_shipped_models_are_plain_and_their_text_is_fresh(method, tmp_path):
    assert is_plain(joblib.load(SHIPPED / f"{method}.joblib"))
    save_model(shipped_model(method), tmp_path / "m")
    assert (tmp_path / "m.txt").read_text() == (SHIPPED / f"{method}.joblib.txt").read_text()


def test_unusable_files_say_why(tmp_path):
    path, good = tmp_path / "m.joblib", joblib.load(SHIPPED / "paper.joblib")
    unknown = good["model"]["rules"] | {"rows": ["mood:left:1"]}
    cases = [
        (lambda: None, "Cannot read"),
        (lambda: path.write_bytes((SHIPPED / "paper.joblib").read_bytes()[:500]), "damaged"),
        (lambda: joblib.dump([1], path), "not a model"),
        (lambda: joblib.dump(good | {"format_version": FORMAT_VERSION + 1}, path), "Upgrade"),
        (lambda: joblib.dump(good | {"model": good["model"] | {"rules": unknown}}, path), "newer"),
    ]
    for write, message in cases:
        write()
        with pytest.raises(ModelError, match=message):
            Segmenter(path)


def test_no_sort_leaves_its_ties_to_the_processor():
    for path in (ROOT / "segmenter").rglob("*.py"):
        for call in (node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Call)):
            if getattr(call.func, "attr", None) in ("argsort", "argpartition"):
                assert "kind='stable'" in ast.unparse(call), f"{path}:{call.lineno}"


def test_the_answer_is_the_same_without_vector_instructions():
    present = np.show_config("dicts")["SIMD Extensions"].get("found", [])
    plain = os.environ | {"NPY_DISABLE_CPU_FEATURES": " ".join(present)}
    arguments = ("segment", FIXTURES / "meeting.json", "--output=json", "--explain", "--subtopics", "--split-turns")
    assert json.loads(cli(*arguments, env=plain).stdout) == json.loads(cli(*arguments).stdout)
