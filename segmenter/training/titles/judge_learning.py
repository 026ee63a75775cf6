"""Learning the judge from graded titles."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from segmenter.chapters.titles.judge import Judge, measure
from segmenter.chapters.titles.titler import JudgedTitler
from segmenter.methods.model_file import fingerprint
from segmenter.training.logistic import fit_logistic
from segmenter.training.titles.examples import Example

GRADES = Path(__file__).with_name("grades.txt")
FEWEST_GRADES = 2000
_BEST_GRADE = 2
# Signals are scaled to this standard deviation, so the same penalty shrinks them more than the one-hot wordings.
_SPREAD, _PENALTY = 0.25, 1.5

# By meeting id, and then by chapter and `title_key`.
Grades = dict[str, dict[tuple[int, str], int]]


def title_key(title: str) -> str:
    return fingerprint(title.casefold())[:5]


def read_grades() -> Grades:
    grades: Grades = defaultdict(dict)
    for line in GRADES.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            meeting, chapter, *entries = line.split()
            grades[meeting] |= {(int(chapter), entry[:-2]): int(entry[-1]) for entry in entries}
    return dict(grades)


def fit_judge(examples: Iterable[tuple[Example, JudgedTitler]], grades: Grades) -> Judge | None:
    """Each example comes with a titler that has not learned its words. None if too few candidates were graded."""
    cases = [case for example, titler in examples for case in _graded(example, titler, grades.get(example.id, {}))]
    if len(cases) < FEWEST_GRADES:
        return None
    signals, said, grade = zip(*cases, strict=True)
    table, (wordings, wording) = np.array([[*row.values()] for row in signals]), np.unique(said, return_inverse=True)
    mean, scale = table.mean(axis=0), _SPREAD / np.maximum(table.std(axis=0), 1e-3)
    rows = csr_array(np.hstack(((table - mean) * scale, np.eye(len(wordings))[wording])))
    fitted = fit_logistic(rows, np.array(grade)[:, None] / _BEST_GRADE, np.zeros(1), _PENALTY, steps=300)[:, 0]
    weights = dict(zip(signals[0], (fitted[: len(scale)] * scale).tolist(), strict=True))
    # Exactly one `is_` signal holds for each candidate, so their weights can absorb the intercept.
    bias = -float(mean @ [*weights.values()]) / np.log(2)
    weights = {name: round(float(weight + bias * name.startswith("is_")), 4) for name, weight in weights.items()}
    return Judge(weights, dict(zip(wordings.tolist(), fitted[len(scale) :].round(4).tolist(), strict=True)))


def _graded(
    example: Example, titler: JudgedTitler, known: dict[tuple[int, str], int]
) -> Iterator[tuple[dict[str, float], str, int]]:
    """The signals, wording and grade of each of a meeting's candidates that was graded."""
    if not (chapters := [chapter for chapter, _ in known]):
        return
    edges = example.levels[0].edges
    candidates = titler.candidates(example.talk, edges, titler.kinds_of(example.talk, edges))
    table = measure(candidates)
    for place in np.flatnonzero(np.isin(candidates.chapter, chapters)).tolist():
        if (key := (candidates.chapter.item(place), title_key(candidates.title(place) or ""))) in known:
            signals = dict(zip(table.names, table.values[:, place].tolist(), strict=True))
            yield signals, candidates.frames[candidates.frame[place]].wording, known[key]
