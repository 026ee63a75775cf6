"""Languages by their codes. Each is loaded when it is first needed."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from segmenter.text import languages
from segmenter.text.languages.language import Language
from segmenter.text.languages.names import NAMES, UNDETERMINED

# How languages are recognised and read: tokens, stop words, stems, cues and phrases. Model files record this name.
EDITION = "languages-1"


@cache
def modules() -> dict[str, str]:
    """For each language that has a file such as `german.py` or `english/language.py`, that module."""
    codes = {name.lower(): code for code, name in NAMES.items()}
    return {
        codes[found.name]: f"{languages.__name__}.{found.name}{'.language' * found.ispkg}"
        for found in iter_modules(languages.__path__)
        if found.name in codes
    }


@cache
def language_of(code: str) -> Language | None:
    """None for a language that is undetermined. One with no file has what the libraries give."""
    if code == UNDETERMINED:
        return None
    if code in modules():
        language: Language = import_module(modules()[code]).LANGUAGE
        return language
    from segmenter.text.languages.defining import define

    return define(code)
