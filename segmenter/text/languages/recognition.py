"""Which language a meeting is in. Function words decide, so that borrowed terms do not.

Scripts and stop lists come before py3langid, whose model is slow to load and errs on short texts.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from segmenter.schema import Options
from segmenter.text.languages.catalogue import ENGLISH, language_of
from segmenter.text.languages.english import UNMISTAKABLE
from segmenter.text.languages.identifier import identify
from segmenter.text.languages.language import Language
from segmenter.text.languages.names import code_of, codes_with_files
from segmenter.text.tokens import WORDS_1

# The sample: this many stretches, spread through the meeting, of this many words, cut to this many letters.
_STRETCHES, _STRETCH_WORDS, _LONGEST_WORD = 50, 8, 40
# Shares of the tokens that are stop words. They are over half of speech, and up to two fifths in a related language.
# The first saves English from loading the other languages, and the last spares notes and lists a call to py3langid.
_SURELY_ENGLISH, _SURELY_OTHER, _TERSE_ENGLISH = 0.4, 0.5, 0.22
# Another language must also show this many different stop words that English lacks, since short texts share a few.
_FEWEST_STOP_WORDS = 4
# py3langid is not asked about fewer tokens than this, nor believed below this probability: it misreads headings.
_FEWEST_TOKENS, _LEAST_PROBABILITY = 20, 0.7

Recogniser = Callable[[Sequence[str]], Language | None]


def recogniser_for(options: Options) -> Recogniser:
    """Raises `InputError` if the caller names no language that exists."""
    if options.language is None:
        return _recognise_so_far if options.live else recognise
    named = language_of(code_of(options.language))
    return lambda _: named


def recognise(words: Sequence[str]) -> Language | None:
    """None if it cannot be told. Silenced words, which are empty, play no part."""
    text = " ".join(_sample([*filter(None, words)]))
    uses = Counter(WORDS_1.split(text))
    english = _share(uses, ENGLISH)
    if english >= _SURELY_ENGLISH:
        return ENGLISH
    known = [language for language in map(language_of, codes_with_files()) if language]
    if by_script := next((language for language in known if language.is_script and language.is_script(text)), None):
        return by_script
    best = max(known, key=lambda language: _share(uses, language))
    if _stop_words_settle(uses, best):
        return best
    fallback = ENGLISH if english >= _TERSE_ENGLISH else None
    if uses.total() < _FEWEST_TOKENS:
        return ENGLISH if "".join(uses).isascii() else fallback
    code, probability = identify(text)
    found = language_of(code) if code and (probability >= _LEAST_PROBABILITY or code == best.code) else None
    # A list of names can look like any language, but has none of its stop words.
    could_be_english = text.isascii() or english >= _TERSE_ENGLISH
    return found if found and (found is ENGLISH or not could_be_english or _share(uses, found) > english) else fallback


def _recognise_so_far(words: Sequence[str]) -> Language | None:
    """For a meeting that is still going on: the answer can change only when its length doubles."""
    words = [*filter(None, words)]
    settled = 1 << max(len(words).bit_length() - 1, 0)
    return recognise(words[: max(settled, _STRETCHES * _STRETCH_WORDS)])


def _sample(words: Sequence[str]) -> list[str]:
    step = max(-(-len(words) // _STRETCHES), _STRETCH_WORDS)
    return [word[:_LONGEST_WORD] for at in range(0, len(words), step) for word in words[at : at + _STRETCH_WORDS]]


def _share(uses: Counter[str], language: Language) -> float:
    return sum(map(uses.__getitem__, language.lexicon.stop_words.intersection(uses))) / max(uses.total(), 1)


def _stop_words_settle(uses: Counter[str], language: Language) -> bool:
    if language is ENGLISH:
        return _share(uses, language) >= _TERSE_ENGLISH and not UNMISTAKABLE.isdisjoint(uses)
    its_own = language.lexicon.stop_words.intersection(uses) - ENGLISH.lexicon.stop_words
    return _share(uses, language) >= _SURELY_OTHER and len(its_own) >= _FEWEST_STOP_WORDS
