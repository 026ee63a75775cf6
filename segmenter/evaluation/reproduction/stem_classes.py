"""Corpus-based stemming (Xu and Croft 1998): split a Porter class where its words seldom occur together."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.sparse.csgraph import connected_components

from segmenter.arrays import Ints, grouped, number
from segmenter.text.lexicon import Lexicon
from segmenter.text.tokens import Tokens

_WINDOW = 100
_LEAST_ASSOCIATION = 0.01


def association(first: Ints, second: Ints, chance: float) -> float:
    """Xu and Croft's co-occurrence score `em`, from two words' positions.

    `chance` is how often any two tokens fall in one window.

    >>> association(np.array([0, 500]), np.array([10]), 0.125)  # (1 - 0.25) / 3
    0.25
    """
    together = (second.searchsorted(first + _WINDOW) - second.searchsorted(first - _WINDOW, "right")).sum()
    return max(float(together - chance * len(first) * len(second)) / (len(first) + len(second)), 0.0)


def refine(lexicon: Lexicon, texts: Sequence[Tokens]) -> Lexicon:
    """The lexicon with each class cut into its connected parts. The commonest part keeps the stem."""
    form, forms = number(text.forms[index] for text in texts for index in text.form.tolist())
    # A window never reaches from one text into the next.
    position = np.arange(len(form)) + _WINDOW * np.repeat(np.arange(len(texts)), [*map(len, texts)])
    places = np.split(position[np.argsort(form, kind="stable")], np.cumsum(np.bincount(form))[:-1])
    classes = grouped((stem, index) for index, word in enumerate(forms) if (stem := lexicon.stem(word)) is not None)
    chance = 2 * _WINDOW / max(len(form), 1)
    moved: dict[str, str] = {}
    for stem, members in classes.items():
        if len(members) > 1:
            members.sort(key=lambda index: -len(places[index]))
            linked = np.zeros((len(members), len(members)), bool)
            for a, b in combinations(range(len(members)), 2):
                linked[a, b] = association(places[members[a]], places[members[b]], chance) > _LEAST_ASSOCIATION
            parts = connected_components(linked, directed=False)[1]
            moved |= {forms[m]: f"{stem} {part}" for m, part in zip(members, parts, strict=True) if part != parts[0]}
    return Lexicon(lexicon.stop_words, moved)
