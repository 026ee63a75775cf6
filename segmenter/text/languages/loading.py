"""A language other than English, from its stop list, its Snowball stemmer and its file in `data/`, if it has them."""

import json
import re
from functools import cache
from importlib import import_module

from pydantic import BaseModel, ValidationError

from segmenter.errors import InputError
from segmenter.text.languages.english import PHRASES, STOP_WORDS
from segmenter.text.languages.language import Language, TitleStyle
from segmenter.text.languages.tables import DATA, expand, read_cues, read_table
from segmenter.text.lexicon import Lexicon
from segmenter.text.stemmers import SNOWBALL
from segmenter.text.tokenisers import ELIDING, SPACED
from segmenter.text.tokens import UNSPACED_LETTER

# Stop words in every language: sounds, and the English that comes along with a borrowed term.
_EVERYWHERE = frozenset("ok okay hm hmm mm mmm mhm uh ah oh eh the and of with this that".split())
# Finding words where there are no spaces takes code.
_MODULES = {"zh": "chinese", "ja": "japanese"}


class _File(BaseModel, extra="forbid"):
    """`data/template.toml` explains each key."""

    elisions: bool = False
    capitals_mark_names: bool = True
    opening_words: str = ""
    stop_words: str = ""
    content_words: str = ""
    cues: str = ""
    phrases: dict[str, str] = {}
    titles: TitleStyle = TitleStyle()


def load_language(code: str) -> Language:
    try:
        language = _build(code, _read_file(code))
    except ValidationError as error:
        fault = error.errors()[0]
        is_unknown = fault["type"] in ("extra_forbidden", "unexpected_keyword_argument")
        cause = f"{'.'.join(map(str, fault['loc']))}: {'there is no such key' if is_unknown else fault['msg']}"
    except re.error as error:
        cause = f"`{error.pattern!s}` is not a regular expression: {error}"
    except ValueError as error:
        cause = str(error)
    else:
        return import_module(f"{__package__}.{_MODULES[code]}").complete(language) if code in _MODULES else language
    raise InputError("bad_language_file", f"The language file {code}.toml is faulty: {cause}. See template.toml.")


def _read_file(code: str) -> _File:
    file = _File.model_validate(read_table(code) if (DATA / f"{code}.toml").exists() else {})
    for pattern in (file.titles.verb_forms, file.titles.leading_adjectives, *file.titles.conjunction_before):
        re.compile(pattern)
    if unknown := {*file.phrases} - {*PHRASES} or {*file.titles.stock_titles} - {"opening", "closing", "chatter"}:
        raise ValueError(f"{min(unknown)}: there is no such key")
    return file


def _build(code: str, file: _File) -> Language:
    cues = read_cues(file.cues)
    listed = {word.casefold() for word in (*_stop_lists().get(code, ()), *file.stop_words.split())}
    stop_words = listed | _EVERYWHERE | {form for form, english in cues.items() if english in STOP_WORDS}
    # A script with no spaces and no code of its own is read in pairs of letters, which make no titles.
    has_words = code in _MODULES or not UNSPACED_LETTER.search("".join(listed))
    return Language(
        code,
        Lexicon(frozenset(stop_words - {*file.content_words.casefold().split()}), stemmer=SNOWBALL + code),
        cues,
        phrases={group: expand(patterns) for group, patterns in file.phrases.items()},
        capitals_mark_names=file.capitals_mark_names,
        tokeniser=ELIDING if file.elisions else SPACED,
        titles=file.titles if (listed or cues) and has_words else None,
        opening_words=frozenset(file.opening_words.casefold().split()),
    )


@cache
def _stop_lists() -> dict[str, list[str]]:
    return dict(json.loads((DATA / "stopwords-iso" / "stopwords-iso.json").read_bytes()))
