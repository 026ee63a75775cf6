"""The short ways in which a language's file lists its phrases and cues."""

import re
from itertools import product


def expand(patterns: str) -> list[str]:
    """Patterns are parted by commas or lines. `/` parts alternatives, and `+` joins the words of one.

    >>> expand("move/go+straight on, next")
    ['move on', 'go straight on', 'next']
    """
    return [
        " ".join(words).replace("+", " ")
        for pattern in patterns.replace("\n", ",").split(",")
        if pattern.strip()
        for words in product(*(slot.split("/") for slot in pattern.split()))
    ]


def read_cues(entries: str) -> dict[str, str]:
    """Entries are parted by semicolons or lines. Each is an English word or pair, and then those that stand for it.

    >>> read_cues("next: nächste nächster; let's+move: kommen+wir")
    {'nächste': 'next', 'nächster': 'next', 'kommen wir': "let's move"}
    """
    cues: dict[str, str] = {}
    for entry in filter(str.strip, re.split("[;\n]", entries)):
        english, forms = entry.split(":")
        for form in forms.casefold().split():
            if form.count("+") != english.count("+") or form.replace("+", " ") in cues:
                raise ValueError(f"The cue {form} is listed twice, or has not as many words as {english.strip()}.")
            cues[form.replace("+", " ")] = english.strip().replace("+", " ")
    return cues
