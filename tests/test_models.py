"""Training, model files, and the promise that old ones keep working."""

import json
import re

import joblib
import numpy as np
import pytest
from support import FIXTURES, cli, invented_meeting, write_corpus

from segmenter import ModelError, Segmenter
from segmenter.datasets.corpora import assign_folds, load_corpora
from segmenter.evaluation.cross_validation import held_out, quietly
from segmenter.methods.model_file import FORMAT_VERSION, SHIPPED, load_model, save_model, shipped_model
from segmenter.training.paper import fitting as paper
from segmenter.training.train import train


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("invented"), range(6))


@pytest.mark.parametrize("method", ["paper", "rules"])
def test_training_is_seeded_and_learns(method, corpus, tmp_path):
    assert cli("train", corpus, "--method", method, "--out", tmp_path / "m.joblib").returncode == 0
    assert load_model(tmp_path / "m.joblib").digest == train(load_corpora([corpus]), method, 0, quietly).digest
    unseen = invented_meeting(99)
    result = Segmenter(tmp_path / "m.joblib").segment(unseen["turns"])
    assert result["model"]["method"] == method
    assert [b["time"] for b in result["boundaries"]] == pytest.approx(
        [t["start"] for t in unseen["topics"][1:]], abs=30
    )
    assert "trained on 6 of these" in cli("evaluate", corpus, "--model", tmp_path / "m.joblib").stderr


def test_cross_validation_never_trains_on_the_series_it_tests(tmp_path):
    for seed, name in enumerate(["a-2026-01-05", "a-2026-01-12", "b-2026-01-05", "ES2002a", "ES2002b"]):
        (tmp_path / f"{name}.json").write_text(json.dumps(invented_meeting(seed, 2) | {"id": name}))
    meetings = load_corpora([tmp_path])
    pairs = held_out(meetings, paper.prepare_examples(meetings), assign_folds(meetings, 3, 0), list, quietly)
    seen = {meeting.id: {example.id[0] for example in trained_on} for meeting, trained_on in pairs}
    assert seen == {meeting.id: set("abE") - {meeting.id[0]} for meeting in meetings}


def test_the_paper_method_meets_its_target_out_of_fold(data):
    output = cli("evaluate", data / "corpora", "--method=paper", "--folds=5").stdout
    for corpus in ("icsi", "ami"):
        _, pk, _, f1, ratio, baseline, _ = map(float, re.findall(r"[\d.]+", re.search(rf"\| {corpus} .*", output)[0]))
        assert (f1 >= 0.42, pk < baseline, 0.6 <= ratio <= 1.5) == (True, True, True), output


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
@pytest.mark.parametrize("method", ["paper", "rules"])
def test_a_model_of_each_format_gives_the_scores_it_always_gave(version, method):
    result = Segmenter(FIXTURES / f"{method}-v{version}.joblib").segment(invented_meeting(50, 3)["turns"])
    expected = json.loads((FIXTURES / f"{method}-v{version}.json").read_text())
    assert [entry["confidence"] for entry in result["breaks"]] == pytest.approx(expected, abs=1e-4)


def is_plain(value):
    if type(value) in (dict, list, tuple):
        return all(map(is_plain, [*value, *value.values()] if type(value) is dict else value))
    return type(value) in (str, int, float, bool, np.ndarray)


@pytest.mark.parametrize("method", ["paper", "rules"])
def test_shipped_models_are_plain_and_their_text_is_fresh(method, tmp_path):
    assert is_plain(joblib.load(SHIPPED / f"{method}.joblib"))
    save_model(shipped_model(method), tmp_path / "m")
    assert (tmp_path / "m.txt").read_text() == (SHIPPED / f"{method}.joblib.txt").read_text()


def test_no_subject_or_name_is_a_cue():
    words = set(shipped_model("rules").method.cues.vocabulary.words)
    assert {"okay", "agenda", "next"} <= words
    assert not words & {"remote", "control", "button", "ethereum", "devnet", "gas", "wales", "minister", "tim", "david"}


def test_unusable_files_say_why(tmp_path):
    path, good = tmp_path / "m.joblib", joblib.load(SHIPPED / "paper.joblib")
    cases = [
        (lambda: None, "Cannot read"),
        (lambda: path.write_bytes((SHIPPED / "paper.joblib").read_bytes()[:500]), "damaged"),
        (lambda: joblib.dump([1], path), "not a model"),
        (lambda: joblib.dump(good | {"format_version": FORMAT_VERSION + 1}, path), "Upgrade"),
        (lambda: joblib.dump(good | {"model": good["model"] | {"features": [("mood", "left", 1)]}}, path), "newer"),
    ]
    for write, message in cases:
        write()
        with pytest.raises(ModelError, match=message):
            Segmenter(path)
