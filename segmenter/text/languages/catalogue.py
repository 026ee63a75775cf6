"""Languages by their codes. Each is loaded when it is first needed."""

from functools import cache

from segmenter.text.languages.english import PHRASES
from segmenter.text.languages.language import Language
from segmenter.text.languages.names import UNDETERMINED
from segmenter.text.lexicon import Lexicon
from segmenter.text.stemmers import SNOWBALL_PORTER

# How languages are recognised and read: tokens, stop words, stems, cues and phrases. Model files record this name.
EDITION = "languages-1"
ENGLISH = Language("en", Lexicon(stemmer=SNOWBALL_PORTER), phrases=PHRASES)


@cache
def language_of(code: str) -> Language | None:
    """None for a language that is undetermined. Raises `InputError` if the language's file is faulty."""
    if code in ("en", UNDETERMINED):
        return ENGLISH if code == "en" else None
    # Imported late, so that English does not wait for it.
    from segmenter.text.languages.loading import load_language

    return load_language(code)
