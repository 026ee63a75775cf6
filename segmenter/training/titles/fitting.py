"""From labelled meetings to a titler."""

from collections.abc import Sequence

import numpy as np

from segmenter.chapters.titles.legacy.composing import Composer
from segmenter.chapters.titles.titler import PhraseTitler, shipped_titler
from segmenter.chapters.titles.word_lists import ENGLISH
from segmenter.datasets.folds import assign_folds
from segmenter.datasets.labelled import Labelled
from segmenter.text.languages.english.title_words import TITLE_STOP_WORDS
from segmenter.text.lexicon import Lexicon
from segmenter.text.stemmers import SNOWBALL_PORTER
from segmenter.text.tokens import WORDS_1
from segmenter.training.progress import Progress
from segmenter.training.titles.examples import prepare_examples
from segmenter.training.titles.glossary_learning import WordCounts

# About half of what the shipped titler learned from. Fewer will do because they are of the user's own meetings.
FEWEST_TITLES = 2000
_FOLDS = 4


def fit_titler(meetings: Sequence[Labelled], seed: int, progress: Progress) -> PhraseTitler | None:
    """None where the meetings are too few to beat the shipped titler."""
    lexicon = Lexicon(TITLE_STOP_WORDS, stemmer=SNOWBALL_PORTER)
    examples = prepare_examples(meetings, lexicon, ENGLISH)
    titles = sum(len(level.targets) for example in examples for level in example.levels)
    if titles < FEWEST_TITLES:
        progress(f"Keeping the shipped titler: {titles:,} titles are usable, and a better one needs {FEWEST_TITLES:,}")
        return None
    # These import LightGBM, which is optional.
    from segmenter.training.titles.kind_learning import fit_kinds
    from segmenter.training.titles.ranking import fit_rankers

    progress(f"Learning titles from {titles:,} chapters")
    counts, fold = WordCounts(examples), assign_folds(examples, _FOLDS, seed)
    # The rules must see traits like those of meetings that the glossary never met.
    without = [counts.glossary(np.flatnonzero(fold != part).tolist()) for part in range(_FOLDS)]
    traits = [without[part].describe(example.talk) for example, part in zip(examples, fold, strict=True)]
    subject_rules, phrase_rules = fit_rankers(examples, traits, seed)

    glossary = counts.glossary(range(len(examples)))
    words = [entry for entry in glossary.entries if not entry.startswith("-")]
    kind_model = fit_kinds(examples, fold, words, seed)
    if kind_model is None:
        progress("Keeping the shipped titler's kinds: too few chapters are labelled as opening, closing or chatter")
    kind_model = kind_model or shipped_titler().kind_model
    return PhraseTitler(WORDS_1, lexicon, ENGLISH, glossary, subject_rules, phrase_rules, kind_model, Composer())
