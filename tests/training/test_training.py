"""Training and cross-validation."""

import json
import os
from types import SimpleNamespace

import numpy as np
import pytest
from support import cli, invented_meeting, places, write_corpus

from segmenter import Segmenter
from segmenter.datasets.corpora import load_corpora
from segmenter.datasets.folds import assign_folds
from segmenter.datasets.labelled import Labelled, Topic
from segmenter.datasets.views import lone_chapters
from segmenter.evaluation.cross_validation import held_out, quietly
from segmenter.methods.model_file import load_model, shipped_model
from segmenter.training.paper import fitting as paper
from segmenter.training.rules.examples import prepare_examples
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


def test_adapting_learns_a_new_taste_and_keeps_the_rest(segmenter, example, tmp_path):
    def coarse(seed):
        """Only the topics that the chair opens with "finally" count."""
        meeting = invented_meeting(seed, topics=8)
        meeting["topics"] = meeting["topics"][::4]
        for turn in (meeting["turns"][topic["turn"]] for topic in meeting["topics"]):
            turn["words"] = turn["words"].replace("okay next", "finally")
        return meeting

    for seed in range(5):
        (tmp_path / f"{seed}.json").write_text(json.dumps(coarse(seed)))
    assert cli("train", tmp_path, "--from=shipped", "--out", tmp_path / "m.joblib").returncode == 0
    adapted, unseen = Segmenter(tmp_path / "m.joblib"), coarse(99)
    wanted = {(unseen["topics"][1]["turn"], 0)}
    before, after = (len(wanted ^ {*places(one.segment(unseen["turns"]))}) for one in (segmenter, adapted))
    assert after < before / 2
    assert places(adapted.segment(example))[-4:] == places(segmenter.segment(example))[-4:]
    base, model = shipped_model("rules"), load_model(tmp_path / "m.joblib")
    assert (model.titler_digest, model.agenda) == (base.titler_digest, base.agenda)


def test_cross_validation_never_trains_on_the_series_it_tests(tmp_path):
    for seed, name in enumerate(["a-2026-01-05", "a-2026-01-12", "b-2026-01-05", "ES2002a", "ES2002b"]):
        (tmp_path / f"{name}.json").write_text(json.dumps(invented_meeting(seed, 2) | {"id": name}))
    meetings = load_corpora([tmp_path])
    pairs = held_out(meetings, paper.prepare_examples(meetings), assign_folds(meetings, 3, 0), list, quietly)
    seen = {meeting.id: {example.id[0] for example in trained_on} for meeting, trained_on in pairs}
    assert seen == {meeting.id: set("abE") - {meeting.id[0]} for meeting in meetings}


def test_evaluating_a_trained_model_needs_no_training_library(corpus, tmp_path):
    (tmp_path / "lightgbm.py").write_text("raise ModuleNotFoundError(name='lightgbm')")
    without = os.environ | {"PYTHONPATH": str(tmp_path)}
    assert f"| {corpus.name} " in cli("evaluate", corpus, env=without).stdout
    assert "pip install '.[train]'" in cli("evaluate", corpus, "--folds=2", env=without).stderr


def test_a_series_shares_a_fold_across_corpora_unless_it_is_a_whole_corpus():
    rows = [("a", "Bmr"), ("a", "Bmr"), ("a", "Bed"), ("b", "Bmr"), ("b", "other"), *[("c", "only")] * 3]
    meetings = [SimpleNamespace(id=str(n), corpus=corpus, series=series) for n, (corpus, series) in enumerate(rows)]
    fold = assign_folds(meetings, 3, 0).tolist()
    assert fold[0] == fold[1] == fold[3] != fold[2]
    assert sorted(fold[5:]) == [0, 1, 2]


def test_no_subject_or_name_is_a_cue():
    words = set(shipped_model("rules").method.recipe.cues["topic"].vocabulary.words)
    assert {"okay", "agenda", "next"} <= words
    assert not words & {"remote", "ethereum", "devnet", "gas", "wales", "minister", "tim", "david"}


def test_made_up_times_teach_nothing_but_keep_a_topic_on_its_word():
    def examples(pause):
        turns = [{"start": n * pause, "end": n * pause + 9, "words": "We like this plan. " * 15} for n in range(4)]
        topics = [Topic(turn=0), Topic(turn=2, word=48, start=2 * pause + 7.2)]
        return prepare_examples([Labelled("m", "c", "s", turns, topics, real_times=False)], most_views=1)

    brisk, slow = examples(10), examples(40)
    assert all(np.array_equal(a.table.values, b.table.values) for a, b in zip(brisk, slow, strict=True))
    assert brisk[0].labels[1].units.tolist() == [2 * 15 + 12]


def test_a_monologue_alone_is_divided_at_its_subtopics_and_a_discussion_is_not():
    turns = [{"speaker": name, "words": "word " * 250} for name in "AAAAABCB"]
    topics = [Topic(turn=0), Topic(turn=2, level=2), Topic(turn=4), Topic(turn=6, level=2)]
    [monologue], [discussion] = lone_chapters(Labelled("m", "c", "s", turns, topics))
    assert (monologue.turns, monologue.reference().units.tolist()) == (turns[:4], [2])
    assert (discussion.turns, discussion.reference().units.tolist()) == (turns[4:], [])
