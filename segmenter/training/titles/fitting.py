"""From labelled meetings to a titler."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from segmenter.chapters.titles.titler import JudgedTitler, from_plain
from segmenter.chapters.titles.word_lists import WordLists
from segmenter.datasets.folds import assign_folds
from segmenter.datasets.labelled import Labelled
from segmenter.methods.model_file import shipped_model
from segmenter.text.languages.english import STOP_WORDS
from segmenter.text.lexicon import Lexicon
from segmenter.text.stemmers import SNOWBALL_PORTER
from segmenter.text.tokens import WORDS_1
from segmenter.training.progress import Progress
from segmenter.training.titles.examples import prepare_examples
from segmenter.training.titles.glossary_learning import WordCounts
from segmenter.training.titles.judge_learning import fit_judge, read_grades

# Under half of the shipped titler's titles. That is enough, since these come from the user's own meetings.
FEWEST_TITLES = 2000
_FOLDS = 4


def fit_titler(meetings: Sequence[Labelled], seed: int, progress: Progress) -> JudgedTitler | None:
    """None where the meetings are too few to beat the shipped titler."""
    lexicon, lists = Lexicon(STOP_WORDS - {"first", "second"}, stemmer=SNOWBALL_PORTER), WordLists.english()
    examples = prepare_examples(meetings, lexicon, lists)
    titles = sum(len(level.targets) for example in examples for level in example.levels)
    if titles < FEWEST_TITLES:
        progress(f"Keeping the shipped titler: {titles:,} titles are usable, and a better one needs {FEWEST_TITLES:,}")
        return None
    # These import LightGBM, which is optional.
    from segmenter.training.titles.kind_learning import fit_kinds
    from segmenter.training.titles.ranking import fit_rankers

    progress(f"Learning titles from {titles:,} chapters")
    counts, fold = WordCounts(examples), assign_folds(examples, _FOLDS, seed)
    # The rankers and the judge learn from out-of-fold glossaries, which behave as the final one will on new meetings.
    glossaries = [counts.glossary(np.flatnonzero(fold != part).tolist()) for part in range(_FOLDS)]
    traits = [glossaries[part].describe(example.talk) for example, part in zip(examples, fold, strict=True)]
    rankers = fit_rankers(examples, traits, seed)
    glossary, shipped = counts.glossary(range(len(examples))), from_plain(shipped_model("rules").titler or {})
    kinds = fit_kinds(examples, fold, glossary.commonest(), seed)
    if kinds is None:
        progress("Keeping the shipped titler's kinds: too few chapters are labelled as opening, closing or chatter")
    kind_model, kinds_without = kinds or (shipped.kind_model, {})
    titler = JudgedTitler(WORDS_1, lexicon, lists, glossary, *rankers, kind_model, shipped.judge)
    held_out = [
        replace(titler, glossary=glossaries[part], kind_model=kinds_without.get(part, kind_model))
        for part in range(_FOLDS)
    ]
    judge = fit_judge(zip(examples, (held_out[part] for part in fold), strict=True), read_grades())
    progress("Learned the judge of titles" if judge else "Keeping the shipped judge of titles: too few are graded")
    return replace(titler, judge=judge or shipped.judge)
