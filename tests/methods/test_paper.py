"""The method `paper`: its cues and votes worked out by hand, its threshold, and its accuracy."""

import json

import numpy as np
import pytest
from support import invented_meeting, turns_of

from segmenter import InputError
from segmenter.datasets.corpora import load_corpora
from segmenter.datasets.folds import assign_folds
from segmenter.datasets.labelled import Labelled, Topic
from segmenter.decoding.peaks import Spacing
from segmenter.evaluation.cross_validation import held_out, quietly
from segmenter.evaluation.outcomes import outcome_of
from segmenter.evaluation.reproduction.units import at_speaker_changes, tally_over_words
from segmenter.features.meeting import Meeting
from segmenter.features.openers import CONTINUING
from segmenter.features.recipe import Recipe
from segmenter.features.registry import BREAK_SIGNALS
from segmenter.features.table import Table
from segmenter.methods.paper import PaperMethod, Votes, Voting
from segmenter.methods.rule_set import Condition, Rule, RuleSet
from segmenter.metrics import summarise
from segmenter.training.paper.cue_words import learn_recipe, significant_openers
from segmenter.training.paper.fitting import best_threshold, fit_paper, prepare_examples
from segmenter.transcript.building import build_transcript


def labelled(turns, boundaries):
    return Labelled("m", "c", "m", turns, [Topic(turn=turn) for turn in (0, *boundaries)])


def every_ten_seconds(texts):
    return turns_of(*(("A", 10 * index, 10 * index + 9, text) for index, text in enumerate(texts)))


@pytest.mark.parametrize(
    ("feature", "expected"),
    [
        ("opening_cues:left:5", [2, 0]),
        ("opening_cues:left:3", [0, 0]),
        ("opening_cues:right:5", [2, 0]),
        ("opening_cues:both:20", [4, 4]),
        ("continuing_cues:both:5", [1, 1]),
        ("continuing_cues:left:5", [0, 0]),
    ],
)
def test_cues_count_where_they_open_a_sentence(feature, expected):
    # A word a second. "Okay, so" is two cues at 4 s; "Okay." and "So" are one each, at 8 s and 9 s.
    turns = turns_of(
        ("A", 0, 8, "It is so good. Okay, so brakes next."),
        ("B", 8, 13, "Okay. So what? But why?"),
        ("A", 20, 23, "And cost, okay."),
    )
    meeting = Meeting(build_transcript(turns), Recipe(cue_words=["okay", "so"], phrases={CONTINUING: ["and", "but"]}))
    assert BREAK_SIGNALS.measure(meeting, [feature])[feature].tolist() == expected


@pytest.mark.usefixtures("repeats_are_speech")
def test_cue_words_are_tested_both_ways_inside_turns_and_must_be_known_markers():
    topic = ["Right. Okay then. Brakes are next."] + ["Right. And so on. And so forth."] * 4
    examples = prepare_examples([labelled(every_ten_seconds(topic * 13), range(5, 65, 5))])
    found = significant_openers(examples)
    # Within 5 s of the 12 boundaries, 48 sentences open: "right", "okay", "brakes", and the "and" just before.
    # 147 others do. "Okay" opens 12 and 1, so χ² = 195 (12 × 147 − 1 × 48)² / (48 × 147 × 13 × 182).
    assert found["okay"] == (pytest.approx(34.3956, abs=1e-3), True)
    assert {word: opener.favoured for word, opener in found.items()} == {"okay": True, "brakes": True, "and": False}
    recipe = learn_recipe(examples)
    assert (recipe.cue_words, recipe.phrases[CONTINUING]) == (["okay"], ["and"])


def test_votes_by_hand():
    rules = [Rule((Condition(0, True, 2),), 0.5), Rule((Condition(0, True, 1),), 0.25), Rule((), 0.125)]
    voting = Voting(seconds=10, least=0, own_weight=0.25, every_rule=True, damping_power=0.5, damping_floor=10 / 3)
    method = PaperMethod(Recipe(), RuleSet.of(rules, ["silence_here"]), voting, Spacing(30, 0, 0), 0.5, 0.25, 0.5, 0)
    meeting = Meeting(build_transcript(every_ten_seconds(["word"] * 10)), Recipe())
    scores = method.score_table(meeting, Table(("silence_here",), np.array([[0, 2, 3, 0, 0, 0, 2, 0, 0]], np.float32)))
    # The votes are ½, 1 and ½. Over three breaks the peaks' means are ½ and ⅙, and √(½ + ⅙ + 10/3) is 2.
    assert np.flatnonzero(scores.is_peak).tolist() == [2, 6]
    assert scores.confidence[[2, 6]] == pytest.approx([(1 / 4) / (1 / 4 + 1 / 4), (1 / 12) / (1 / 12 + 1 / 4)])
    # The first rule that holds gives odds of 1, 1/3 and 1/7, which are halved.
    assert scores.probability[[2, 6, 8]] == pytest.approx([1 / 3, 1 / 7, 1 / 15])
    weights = [[reason["weight"] for reason in reasons] for reasons in scores.reasons(np.array([2, 6, 8]))]
    assert weights == [[0.5, 0.25], [0.25], [0.125]]
    assert [reason["rule"].split(" → ")[1] for reason in method.describe()] == ["boundary", "boundary", "no boundary"]


def test_the_threshold_lies_midway_between_the_right_peaks_and_the_wrong():
    examples = prepare_examples([labelled(every_ten_seconds(["word"] * 70), [10, 20, 30, 40, 50])])
    peaks, support = np.array([9, 19, 29, 39, 49, 59, 66]), np.zeros(69)
    support[peaks] = [0.9, 0.8, 0.7, 0.6, 0.5, 0.3, 0.1]
    assert best_threshold(examples, [Votes(None, None, support, peaks)]) == pytest.approx(0.4)


def test_training_needs_two_meetings_with_boundaries():
    turns = invented_meeting(0)["turns"]
    with pytest.raises(InputError, match="at least two"):
        fit_paper(prepare_examples([labelled(turns, [30]), labelled(turns, []), labelled(turns[:1], [])]), 0, quietly)


def test_the_papers_units_run_from_one_change_of_speaker_to_the_next():
    turns = turns_of(
        ("A", 0, 4, "One two. Three four."), ("B", 1, 1.5, "Yes."), ("A", 5, 6, "Five."), ("B", 9, 10, "No.")
    )
    shown = at_speaker_changes(labelled(turns, [3]))
    assert shown.turns == turns_of(
        ("A", 0, 2, "One two."), ("B", 1, 1.5, "Yes."), ("A", 2, 6, "Three four. Five."), ("B", 9, 10, "No.")
    )
    assert shown.reference().units.tolist() == [3]


def test_pk_over_words_counts_a_short_sentence_for_less():
    reference = labelled([{"words": "word " * size} for size in (4, 4, 1, 7)], [2]).reference()
    # One sentence late is wrong in 2 of 3 windows of one sentence, and in 2 of 12 windows of four words.
    assert (reference.tally(np.array([3])).pk, tally_over_words(reference, np.array([3])).pk) == (2 / 3, 2 / 12)


def test_the_threshold_works_in_both_directions(segmenter, data):
    unseen = [json.loads(path.read_text())["turns"] for path in sorted((data / "corpora/group").glob("*.json"))[:5]]
    default = segmenter.describe()["methods"]["paper"]["defaults"]["threshold"]

    def found(threshold):
        results = (segmenter.segment(turns, method="paper", threshold=threshold) for turns in unseen)
        return {(index, boundary["turn"]) for index, result in enumerate(results) for boundary in result["boundaries"]}

    assert (
        set() < found(default + 0.2) < found(default + 0.1) < found(None) < found(default - 0.1) < found(default - 0.3)
    )


def test_accuracy_out_of_fold_on_the_shipped_models_corpora(data):
    meetings = load_corpora(data / "corpora" / name for name in ("icsi", "ami", "zoom"))
    examples, fold = prepare_examples(meetings), assign_folds(meetings, 3, 0)
    pairs = held_out(meetings, examples, fold, lambda seen: fit_paper(seen, 0, quietly), quietly)
    outcomes = [outcome_of(*pair) for pair in pairs]
    for corpus in ("icsi", "ami"):
        found = summarise([outcome.found for outcome in outcomes if outcome.corpus == corpus])
        silence = summarise([outcome.baseline for outcome in outcomes if outcome.corpus == corpus])
        assert found.f1 >= 0.42, corpus
        assert found.pk < silence.pk, corpus
        assert 0.6 <= found.count_ratio <= 1.5, corpus
