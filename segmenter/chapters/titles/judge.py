"""The judge: a logistic regression from what is measured of a candidate title to the grade that readers give."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

import numpy as np

from segmenter.arrays import Bools, Floats, Ints, expit
from segmenter.chapters.titles.candidates import Candidates, Shape
from segmenter.features.table import Table

_SHAPES = get_args(Shape)
# The phrase signals that also help to predict a grade.
_REUSED = """
    best_chance mean_chance cohesion count repeats weakest_pair share size link first cue runs_on head_title_end
    head_spread head_modifier least_form_lift
""".split()


class Judge(NamedTuple):
    # By the names of `measure`'s rows. Model files record them: never rename or redefine one.
    weights: Mapping[str, float]
    # What each stock wording adds.
    wordings: Mapping[str, float]

    def grade(self, candidates: Candidates) -> Floats:
        """From 0 for embarrassing to 1 for good. Rounded, since the last digit differs between processors."""
        odds = np.einsum("s,sc->c", [*self.weights.values()], measure(candidates).rows([*self.weights]))
        odds += np.array([self.wordings.get(frame.wording, 0.0) for frame in candidates.frames])[candidates.frame]
        return expit(odds).round(4)


def measure(candidates: Candidates) -> Table:
    """Each value is on a logarithmic scale, so that no count can outweigh the rest."""
    frames, phrases = _of_frames(candidates), _of_phrases(candidates)
    better, worse = candidates.better, candidates.worse
    # The last column, of zeros, is for a title with no phrase.
    values = np.pad(phrases.values, ((0, 0), (0, 1)))
    worth = values[phrases.names.index("worth")]
    total_worth = worth[better] + worth[worse] * (better != worse)
    table = np.vstack((frames.values[:, candidates.frame], values[:, better], values[:, worse], total_worth))
    names = (*frames.names, *(f"{which}_{name}" for which in ("better", "worse") for name in phrases.names))
    return Table((*names, "total_worth"), np.sign(table) * np.log1p(np.abs(table)))


def _of_frames(candidates: Candidates) -> Table:
    chapter, shape, _, support, contrast, _ = zip(*candidates.frames, strict=True)
    has_shape = np.array(_SHAPES)[:, None] == np.array(shape)
    names = [f"{name}_{shape}" for name in ("is", "support", "contrast") for shape in _SHAPES]
    top_worth = np.append(candidates.best.worth, 0)[candidates.best.offsets[[*chapter]]]
    rows = (has_shape, has_shape * support, has_shape * contrast, top_worth)
    return Table((*names, "top_worth"), np.vstack(rows).astype(np.float32))


def _of_phrases(candidates: Candidates) -> Table:
    best, phrases, talk = candidates.best, candidates.best.phrases, candidates.best.talk
    forms, counted, stock = talk.form[best.tokens], best.stems >= 0, talk.lists.stock_words

    def mean(of_forms: Ints | Bools) -> Floats:
        return (of_forms[forms] * counted).sum(axis=0) / best.signals["size"]

    # Whether a word of the phrase points to a stock subject, and how strongly the whole chapter does.
    sign, subject_scores = stock.places(talk.tokens)[forms], candidates.subject_scores[:, phrases.chapter[best.place]]
    topical = (stock.weights[:, sign] * (sign >= 0) * subject_scores[:, None]).max(axis=(0, 1), initial=0)
    rows = {name: best.signals[name] for name in _REUSED} | {
        "worth": best.worth,
        "rank": best.rank,
        "letters": mean(talk.letters),
        "vague": mean(talk.vague | talk.listed(talk.lists.procedure)),
        "inner_plural": phrases.grammar.ends_as_plural[forms[0]] & (best.words > 1),
        "topical": topical,
    }
    return Table(tuple(rows), np.array([*rows.values()], np.float32))
