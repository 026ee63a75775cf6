"""Titles that say a thing twice, or say only what the title before did. It goes by spelling, in any language."""

from collections.abc import Iterable
from itertools import chain, product, starmap

from segmenter.chapters.titler import Heading
from segmenter.text.tokens import UNSPACED_LETTER, split_word

# Shorter words are alike by chance.
_FEWEST_LETTERS = 4


def is_echo(one: str, other: str) -> bool:
    """Whether two parts of a title share a word, in forms that a stemmer may not join.

    >>> is_echo("list price", "pricing"), is_echo("Grundsteuer", "Steuer"), is_echo("end of May", "cost of ink")
    (True, True, False)
    """
    return any(starmap(_are_alike, product(split_word(one), split_word(other))))


def _are_alike(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) < _FEWEST_LETTERS:
        return one == other and bool(UNSPACED_LETTER.match(one))
    # The last letter of a word can change with its ending, and that of a number cannot.
    shared = max(len(shorter) - shorter.isalpha(), _FEWEST_LETTERS)
    return longer.endswith(shorter) or one[:shared] == other[:shared]


def repeats(title: str, previous: str) -> bool:
    """Whether a title has no word that the previous one lacks.

    >>> repeats("Brake tests", "Brakes and testing"), repeats("Phase 3", "Phase 2")
    (True, False)
    """
    before = split_word(previous)
    return all(word in before or any(_are_alike(word, other) for other in before) for word in split_word(title))


def choose(chapters: Iterable[Iterable[Heading]]) -> list[Heading]:
    """For each chapter, the first heading that does not repeat the previous title, or else simply the first."""
    chosen: list[Heading] = []
    for options in map(iter, chapters):
        previous, best = (chosen[-1].title if chosen else None) or "", next(options)
        fresh = (option for option in chain([best], options) if option.title and not repeats(option.title, previous))
        chosen.append(next(fresh, best))
    return chosen
