"""Gates on the shipped model, on real meetings."""

import json

import pytest

from segmenter.datasets.corpora import load_corpora
from segmenter.evaluation.outcomes import outcome_of
from segmenter.methods.model_file import shipped_model
from segmenter.metrics import summarise
from segmenter.schema import Options

SPLIT = Options(split_turns=True)


def sample(data, corpus, step=1):
    return load_corpora(sorted((data / "corpora" / corpus).glob("*.json"))[::step])


def outcomes(meetings, view="original", options=SPLIT):
    return [outcome_of(meeting, shipped_model("rules").method, view, options) for meeting in meetings]


def summary(found):
    return summarise([outcome.found for outcome in found])


@pytest.fixture(scope="module")
def calls(data):
    return [m for corpus in ("zoom", "ietf", "council", "earnings", "clinic") for m in sample(data, corpus, 7)]


def test_meetings_that_it_never_met(data):
    meetings = sample(data, "scribed")
    assert not any(shipped_model("rules").was_trained_on(meeting.transcript.words) for meeting in meetings)
    found = outcomes(meetings)
    assert summary(found).f1 >= 0.6
    assert summary(found).pk < summarise([outcome.baseline for outcome in found]).pk - 7


def test_calls_that_it_learned_from(calls):
    """These flatter it, but they fall if serving drifts from training."""
    found = outcomes(calls)
    assert summary(found).f1 >= 0.78
    assert summary(found).close_f1 >= 0.72
    assert 0.75 <= summary(found).count_ratio <= 1.33
    lengths = [seconds for outcome in found for seconds in outcome.seconds]
    assert sum(seconds < 60 for seconds in lengths) <= 0.06 * len(lengths)


def test_excerpts_get_about_as_many_boundaries_as_they_have(calls):
    assert 0.75 <= summary(outcomes(calls, "excerpt")).count_ratio <= 1.4


@pytest.mark.parametrize(("corpus", "step"), [("interview", 4), ("committee", 3), ("german", 1)])
def test_splitting_turns_keeps_the_count_of_chapters(data, corpus, step):
    meetings = sample(data, corpus, step)
    whole, split = ([len(o.seconds) for o in outcomes(meetings, options=options)] for options in (Options(), SPLIT))
    assert 0.6 <= sum(split) / sum(whole) <= 1.6
    assert all(3 * after >= before for before, after in zip(whole, split, strict=True))


def test_six_hours_get_about_the_chapters_of_their_parts(segmenter, data):
    turns, apart = [], 0
    for path in sorted((data / "corpora/zoom").glob("acdc*.json"))[:7]:
        meeting, offset = json.loads(path.read_text())["turns"], turns[-1]["end"] if turns else 0
        turns += [turn | {"start": turn["start"] + offset, "end": turn["end"] + offset} for turn in meeting]
        apart += len(segmenter.segment(meeting, split_turns=True)["segments"])
    assert turns[-1]["end"] > 5 * 3600
    assert 0.7 <= len(segmenter.segment(turns, split_turns=True)["segments"]) / apart <= 1.3
