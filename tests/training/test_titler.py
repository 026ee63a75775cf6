"""Training a titler, scoring one, and the promise that a saved one keeps its titles."""

import json
import random
from dataclasses import replace

import joblib
import numpy as np
import pytest
from support import FIXTURES, cli
from support.pinning import TURNS

from segmenter.chapters.titler import load_titler
from segmenter.chapters.titles.glossary import Glossary
from segmenter.chapters.titles.phrase_signals import PHRASE_SIGNALS
from segmenter.chapters.titles.subjects import SUBJECT_SIGNALS
from segmenter.chapters.titles.word_lists import WordLists
from segmenter.datasets.labelled import Labelled, Topic
from segmenter.evaluation.titles import Titled, title_chapters, title_table
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.methods.model_file import fingerprint, shipped_model
from segmenter.text.lexicon import Lexicon
from segmenter.training.titles import fitting, judge_learning, kind_learning
from segmenter.training.titles.examples import prepare_examples
from segmenter.transcript.building import build_transcript

PINNED = FIXTURES / "titlers"


def titled_meeting(seed):
    """Invented. A title is the phrase that follows "about", although another is said more often."""
    chance, rows = random.Random(seed), [("opening", "Hello", "Hello and welcome, Wanjiru, to all of you.")]
    for _ in range(4):
        subject, other = (" ".join("".join(chance.choices("bdfgklmnprt", k=4)) + "ion" for _ in "ab") for _ in "ab")
        sentences = [f"Now it is about the {subject}.", *[f"So Wanjiru has the {other} for us."] * 2]
        sentences.append(f"And the {other.split()[1]} is here.")
        rows.append(("topic", subject.capitalize(), " ".join(chance.sample(sentences, 4))))
    topics = [Topic(turn=turn, kind=kind, title=title) for turn, (kind, title, _) in enumerate(rows)]
    return Labelled(f"m{seed}", "invented", f"m{seed}", [{"words": words} for *_, words in rows], topics)


def test_a_titler_learns_what_its_labellers_name(monkeypatch):
    monkeypatch.setattr(fitting, "FEWEST_TITLES", 100)
    monkeypatch.setattr(kind_learning, "_FEWEST_OTHERS", 10)
    meetings = [titled_meeting(seed) for seed in range(40)]
    first, second = (fitting.fit_titler(meetings, 0, print).to_plain() for _ in range(2))
    assert fingerprint(first) == fingerprint(second)
    opening, *topics = title_chapters([titled_meeting(99)], load_titler(first))
    assert [chapter.kind for chapter in (opening, *topics)] == ["opening", *["topic"] * 4]
    # The judge is the shipped one, which may add a second phrase.
    assert [c.title.partition(" and ")[0] for c in topics] == [c.label.title for c in topics]
    glossary = Glossary.from_plain(first["glossary"]).entries
    assert "welcome" in glossary and "wanjiru" not in glossary


def test_the_judge_learns_what_its_graders_like(monkeypatch):
    """These graders like only the dullest title."""
    monkeypatch.setattr(judge_learning, "FEWEST_GRADES", 50)
    titler, grades = load_titler(shipped_model("rules").titler), {}
    examples = prepare_examples([*map(titled_meeting, range(20))], titler.lexicon, titler.lists)
    for example in examples:
        edges = example.levels[0].edges
        candidates = titler.candidates(example.talk, edges, titler.kinds_of(example.talk, edges))
        titles = {(chapter, candidates.title(place) or "") for place, chapter in enumerate(candidates.chapter.tolist())}
        grades[example.id] = {(n, judge_learning.title_key(t)): 2 * (t == "Further points") for n, t in titles if t}
    assert judge_learning.fit_judge([(examples[0], titler)], {}) is None
    judge = judge_learning.fit_judge([(example, titler) for example in examples], grades)
    before, after = (
        [c.title for c in title_chapters([titled_meeting(99)], t)] for t in (titler, replace(titler, judge=judge))
    )
    assert "Further points" not in before and after[0] == "Further points"


def test_too_few_titles_leave_the_titler_out():
    said = []
    assert fitting.fit_titler([titled_meeting(0)], 0, said.append) is None
    assert said == ["Keeping the shipped titler: 4 titles are usable, and a better one needs 2,000"]


def test_stock_labels_and_unspoken_headings_are_not_learned():
    titles = [*["Digits"] * 5, "Quarterly governance matters", "Battery cost"]
    turns = [{"words": f"So these are the digits for the battery cost, part {n}."} for n in range(len(titles))]
    meeting = Labelled("m", "c", "s", turns, [Topic(turn=turn, title=title) for turn, title in enumerate(titles)])
    (example,) = prepare_examples([meeting], Lexicon(), WordLists.english())
    assert [*example.levels[0].targets] == [6]


def test_the_table_has_hand_worked_figures():
    meeting = titled_meeting(0)
    rows = [
        ("opening", "Welcome", "opening", "Welcome"),
        ("topic", "Battery cost", "topic", "Battery supplier"),
        ("topic", "Brakes", "closing", "Wrap-up"),
    ]
    chapters = [
        Titled(meeting, place, Topic(turn=place, kind=kind, title=label), found, title)
        for place, (kind, label, found, title) in enumerate(rows)
    ]
    cells = [cell.strip() for cell in title_table(chapters, {}).splitlines()[-1].split("|")[1:-1]]
    assert cells == ["invented", "3", "0.500 (0.50–0.50)", "0.250 (0.25–0.25)", "0.67", "1.00"]


def test_the_command_scores_titles(tmp_path):
    turns = [{"words": "So this is about the parking permits."}]
    (tmp_path / "m.json").write_text(json.dumps({"turns": turns, "topics": [{"turn": 0, "title": "Parking fees"}]}))
    assert "| 0.500 " in cli("evaluate", tmp_path, "--titles").stdout


def pinned_answers(monkeypatch):
    """Titles, and a weighted sum of each signal's row, which shows a change that is too small to move a title."""
    titler, sums = load_titler(joblib.load(PINNED / "v2.joblib")), {}
    for stage, registry in (("subject", SUBJECT_SIGNALS), ("phrase", PHRASE_SIGNALS)):

        def measure(subject, names, stage=stage, registry=registry):
            table = type(registry).measure(registry, subject, names)
            weights = 1 + np.arange(table.values.shape[1]) % 7
            sums.update({f"{stage} {name}": float(table[name] @ weights) for name in names})
            return table

        monkeypatch.setattr(registry, "measure", measure)
    meeting, edges = (
        Meeting(build_transcript(TURNS), Recipe()),
        np.array([0, 3, *range(20, len(TURNS), 18), len(TURNS)]),
    )
    kinds = titler.kinds(meeting, edges)
    return {
        "kinds": kinds,
        "headings": [[h.title, h.keywords] for h in titler.headings(meeting, edges, kinds)],
        "sums": sums,
    }


def test_a_saved_titler_gives_the_titles_that_it_always_gave(monkeypatch):
    expected = json.loads((PINNED / "v2.json").read_text())
    assert pinned_answers(monkeypatch) == expected | {"sums": pytest.approx(expected["sums"], rel=1e-5)}
