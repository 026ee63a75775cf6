"""A language from the libraries' stop list and stemmer, and whatever its file adds."""

from collections.abc import Callable, Mapping

import stopwordsiso

from segmenter.text.languages.english.stop_words import STOP_WORDS
from segmenter.text.languages.language import Language, TitleStyle
from segmenter.text.languages.notation import expand, read_cues
from segmenter.text.lexicon import Lexicon
from segmenter.text.stemmers import snowball_name
from segmenter.text.tokenisers import SPACED
from segmenter.text.tokens import UNSPACED_LETTER, Tokeniser

# Sounds, and the English that comes along with a borrowed term.
_EVERYWHERE = frozenset("ok okay hm hmm mm mmm mhm uh ah oh eh the and of with this that".split())
_PLAIN_TITLES = TitleStyle()


def define(
    code: str,
    *,
    cues: str = "",
    phrases: Mapping[str, str] | None = None,
    opening_words: str = "",
    stop_words: str = "",
    content_words: str = "",
    is_stop_word: Callable[[str], bool] | None = None,
    capitals_mark_names: bool = True,
    tokeniser: Tokeniser = SPACED,
    is_script: Callable[[str], bool] | None = None,
    titles: TitleStyle = _PLAIN_TITLES,
) -> Language:
    """The stop list is the library's, `stop_words`, and whatever stands for an English one, less `content_words`."""
    english_of = read_cues(cues)
    listed = {word.casefold() for word in (*stopwordsiso.stopwords(code), *stop_words.split())}
    # A script with no spaces and no tokeniser of its own is read in pairs of letters, which are not words.
    has_words = tokeniser.counts_words or not UNSPACED_LETTER.search("".join(listed))
    stops = listed | _EVERYWHERE
    stops |= {form for form, english in english_of.items() if english in STOP_WORDS}
    return Language(
        code,
        Lexicon(frozenset(stops - {*content_words.casefold().split()}), {}, snowball_name(code), is_stop_word),
        english_of,
        {group: expand(patterns) for group, patterns in (phrases or {}).items()},
        capitals_mark_names,
        tokeniser,
        is_script,
        titles if listed and has_words else None,
        frozenset(opening_words.casefold().split()),
    )
