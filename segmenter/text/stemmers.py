"""Stemmers, by the names that model files record. What a name does never changes."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import Stemmer

NLTK_PORTER = "nltk-porter-1"
SNOWBALL_PORTER = "snowball-porter-1"
# Followed by the code of a language other than English. Model files record only the edition of the languages.
SNOWBALL = "snowball:"

_LONGEST = 40


def stem_forms(name: str, forms: Sequence[str]) -> list[str]:
    """A language that Snowball does not cover keeps its forms."""
    if name in STEMMERS:
        return STEMMERS[name](forms)
    try:
        stem = _snowball(name.removeprefix(SNOWBALL))
    except KeyError:
        return list(forms)
    return [stem(form) if 2 < len(form) <= _LONGEST else form for form in forms]


def _snowball(algorithm: str) -> Callable[[str], str]:
    """A new one each time, since threads cannot share one."""
    return Stemmer.Stemmer(algorithm, 0).stemWord


@cache
def _nltk_porter() -> Callable[[str], str]:
    # NLTK takes a second to import, and the default model does without it.
    from nltk.stem.porter import PorterStemmer

    # The only words kept between meetings: this stemmer is so slow that it would take most of a request.
    return lru_cache(20_000)(PorterStemmer(PorterStemmer.NLTK_EXTENSIONS).stem)


def _english(stem: Callable[[str], str], forms: Sequence[str]) -> list[str]:
    """Porter's rules are for English, so they are shown only the forms that end in one of its letters."""
    return [
        (stem(bare) if len(bare := form.removesuffix("'s")) > 2 else bare)
        if len(form) <= _LONGEST and "a" <= form[-1] <= "z"
        else form
        for form in forms
    ]


# Snowball's "porter" is frozen, while its "english" changes between releases.
STEMMERS: dict[str, Callable[[Sequence[str]], list[str]]] = {
    NLTK_PORTER: lambda forms: _english(_nltk_porter(), forms),
    SNOWBALL_PORTER: lambda forms: _english(_snowball("porter"), forms),
}
