"""From labelled meetings to a titler."""

from collections.abc import Sequence

import numpy as np

from segmenter.chapters.titles.composing import Composer
from segmenter.chapters.titles.titler import Titler, shipped_titler
from segmenter.chapters.titles.word_lists import ENGLISH
from segmenter.datasets.folds import assign_folds
from segmenter.datasets.labelled import Labelled
from segmenter.text.languages.english.title_words import TITLE_STOP_WORDS
from segmenter.text.lexicon import Lexicon
from segmenter.text.stemmers import SNOWBALL_PORTER
from segmenter.text.tokens import WORDS_1
from segmenter.training.progress import Progress
from segmenter.training.titles.glossary_learning import WordCounts
from segmenter.training.titles.lessons import prepare_lessons

# About half of what the shipped titler learned from. Being of the user's own meetings must make up the rest.
FEWEST_TITLES = 2000
_FOLDS = 4


def fit_titler(meetings: Sequence[Labelled], seed: int, progress: Progress) -> Titler | None:
    """None where the meetings are too few to beat the shipped titler."""
    lexicon = Lexicon(TITLE_STOP_WORDS, stemmer=SNOWBALL_PORTER)
    lessons = prepare_lessons(meetings, lexicon, ENGLISH)
    titles = sum(len(tiling.targets) for lesson in lessons for tiling in lesson.tilings)
    if titles < FEWEST_TITLES:
        progress(f"Keeping the shipped titler: {titles:,} titles are usable, and a better one needs {FEWEST_TITLES:,}")
        return None
    # Only now is LightGBM needed.
    from segmenter.training.titles.kind_learning import fit_kinds
    from segmenter.training.titles.ranking import fit_rankers

    progress(f"Learning titles from {titles:,} chapters")
    counts, fold = WordCounts(lessons), assign_folds(lessons, _FOLDS, seed)
    # The rules must see traits like those of meetings that the glossary never met.
    without = [counts.glossary(np.flatnonzero(fold != part).tolist()) for part in range(_FOLDS)]
    traits = [without[part].describe(lesson.talk) for lesson, part in zip(lessons, fold, strict=True)]
    subject_rules, phrase_rules = fit_rankers(lessons, traits, seed)

    glossary = counts.glossary(range(len(lessons)))
    words = [entry for entry in glossary.entries if not entry.startswith("-")]
    kind_model = fit_kinds(lessons, fold, words, seed)
    if kind_model is None:
        progress("Keeping the shipped titler's kinds: too few chapters are labelled as opening, closing or chatter")
    kind_model = kind_model or shipped_titler().kind_model
    return Titler(WORDS_1, lexicon, ENGLISH, glossary, subject_rules, phrase_rules, kind_model, Composer())
