"""The word tables in `data/`, and the short notation in which they list phrases and cues."""

import re
import tomllib
from itertools import product
from pathlib import Path
from typing import Any

DATA = Path(__file__).with_name("data")


def read_table(name: str) -> dict[str, Any]:
    """The file `data/NAME.toml`."""
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8-sig"))


def expand(patterns: str) -> list[str]:
    """Patterns are separated by commas or lines. `/` separates alternatives, and `+` joins the words of one.

    >>> expand("move/go+straight on, next")
    ['move on', 'go straight on', 'next']
    """
    return [
        " ".join(words).replace("+", " ")
        for pattern in filter(str.strip, re.split("[,\n]", patterns))
        for words in product(*(slot.split("/") for slot in pattern.split()))
    ]


def read_cues(entries: str) -> dict[str, str]:
    """Entries are separated by semicolons or lines. Each is an English word or pair, and those that stand for it.

    >>> read_cues("next: nächste nächster; let's+move: kommen+wir")
    {'nächste': 'next', 'nächster': 'next', 'kommen wir': "let's move"}
    """
    cues: dict[str, str] = {}
    for entry in filter(str.strip, re.split("[;\n]", entries.casefold())):
        if entry.count(":") != 1:
            raise ValueError(f"cues: `{entry.strip()}` needs exactly one colon, after the English word")
        english, forms = map(str.strip, entry.split(":"))
        for form in forms.split():
            if form.count("+") != english.count("+"):
                raise ValueError(f"cues: `{form}` must have as many words as `{english}`")
            if form.replace("+", " ") in cues:
                raise ValueError(f"cues: `{form}` is listed twice")
            cues[form.replace("+", " ")] = english.replace("+", " ")
    return cues
