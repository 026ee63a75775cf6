"""Stemmers, by the names that model files record. What a name does never changes."""

import threading
from collections.abc import Callable
from functools import cache

import Stemmer

NLTK_PORTER = "nltk-porter-1"
SNOWBALL_PORTER = "snowball-porter-1"
# Followed by the code of a language other than English. Model files record only the edition of the languages.
SNOWBALL = "snowball:"

_LONGEST_STEMMED = 40


class Snowball(threading.local):
    """One of the Snowball algorithms. Each thread has its own, since a stemmer keeps state while it works."""

    def __init__(self, algorithm: str) -> None:
        self._stemmer = Stemmer.Stemmer(algorithm, 0)

    def __call__(self, form: str) -> str:
        return str(self._stemmer.stemWord(form)) if 2 < len(form) <= _LONGEST_STEMMED else form


@cache
def _nltk_porter() -> Callable[[str], str]:
    # NLTK takes a second to import, and the default model does without it.
    from nltk.stem.porter import PorterStemmer

    stem: Callable[[str], str] = PorterStemmer(PorterStemmer.NLTK_EXTENSIONS).stem
    return stem


def _of_english(stem: Callable[[str], str]) -> Callable[[str], str]:
    """Porter's rules are for English, so a form that they cannot change is not shown to them."""

    def stem_form(form: str) -> str:
        if len(form) > _LONGEST_STEMMED or not (form[-1].isalpha() and form[-1].isascii()):
            return form
        return stem(form.removesuffix("'s"))

    return stem_form


# Snowball's "porter" is frozen, while its "english" changes between releases.
STEMMERS: dict[str, Callable[[str], str]] = {
    NLTK_PORTER: _of_english(lambda form: _nltk_porter()(form)),
    SNOWBALL_PORTER: _of_english(Snowball("porter")),
}


def stemmer_named(name: str) -> Callable[[str], str]:
    return STEMMERS.get(name) or _snowball(name.removeprefix(SNOWBALL))


@cache
def _snowball(code: str) -> Callable[[str], str]:
    """A language that Snowball does not cover keeps its forms."""
    try:
        return Snowball(code)
    except KeyError:
        return str
