"""Cue words: those that open sentences significantly more, or less, often near boundaries."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from segmenter.features.openers import CONTINUING, sentence_starts
from segmenter.features.recipe import Recipe
from segmenter.text.languages.english import KNOWN_MARKERS
from segmenter.training.paper.measuring import RECIPE, PaperExample

# χ² with one degree of freedom, at p = 0.01.
_SIGNIFICANT = 6.635
_CUE_SECONDS = 5.0
# A word that opens one or two sentences reaches any χ² by chance.
_LEAST_USES = 10


class Opener(NamedTuple):
    chi_squared: float
    # Whether it is commoner near boundaries, or else rarer.
    favoured: bool


def chi_squared(near: int, far: int, all_near: int, all_far: int) -> float:
    """For a word that opens `near` of `all_near` sentences near boundaries, and `far` of `all_far` others.

    >>> chi_squared(10, 10, 20, 80)
    14.0625
    """
    total, uses = all_near + all_far, near + far
    spread = all_near * all_far * uses * (total - uses)
    return total * (near * all_far - far * all_near) ** 2 / spread if spread else 0.0


def significant_openers(examples: Sequence[PaperExample]) -> dict[str, Opener]:
    """By the two-sided test, highest χ² first."""
    near: Counter[str] = Counter()
    far: Counter[str] = Counter()
    for example in examples:
        tokens, (first, times) = example.meeting.cue_tokens, sentence_starts(example.meeting)
        close = example.distance(times) <= _CUE_SECONDS
        near.update(tokens.forms[form] for form in tokens.form[first[close]].tolist())
        far.update(tokens.forms[form] for form in tokens.form[first[~close]].tolist())
    all_near, all_far = near.total(), far.total()
    common = (word for word, uses in (near + far).items() if uses >= _LEAST_USES)
    scores = sorted((-chi_squared(near[word], far[word], all_near, all_far), word) for word in common)
    return {
        word: Opener(-score, near[word] * all_far > far[word] * all_near)
        for score, word in scores
        if -score >= _SIGNIFICANT
    }


def learn_recipe(examples: Sequence[PaperExample]) -> Recipe:
    """Words that are commoner at boundaries and words that are rarer are separate features, or they would cancel."""
    known = {word: opener for word, opener in significant_openers(examples).items() if word in KNOWN_MARKERS}
    opening, continuing = ([word for word in known if known[word].favoured == kind] for kind in (True, False))
    return replace(RECIPE, cue_words=opening, phrases={CONTINUING: continuing})
