"""Which language a meeting is in. Function words decide, so that borrowed terms do not."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from segmenter.schema import Options
from segmenter.text.languages.catalogue import ENGLISH, language_of
from segmenter.text.languages.english import UNMISTAKABLE
from segmenter.text.languages.language import Language
from segmenter.text.languages.names import ALIASES, NAMES, code_of, codes_with_files
from segmenter.text.tokens import WORDS_1
from segmenter.text.word_cache import LONGEST_WORD

_STRETCHES, _STRETCH_WORDS = 50, 8
# Stop words are over half of speech in their own language, and up to two fifths in its nearest neighbours.
_PLAIN_ENGLISH, _PLAIN_SHARE = 0.4, 0.5
# Terse English, such as notes, has at least this share.
_LEAST_ENGLISH = 0.22
# Speech in any language has at least this share.
_LEAST_SHARE = 0.12
# Fewer tokens than this settle nothing, unless several are different stop words of one language.
_FEWEST_TOKENS, _FEWEST_STOP_WORDS = 20, 4
_LEAST_PROBABILITY = 0.7

Recogniser = Callable[[Sequence[str]], Language | None]


def recogniser_for(options: Options) -> Recogniser:
    """Raises `InputError` if the caller names no language that exists."""
    if options.language is None:
        return _recognise_so_far if options.live else recognise
    named = language_of(code_of(options.language))
    return lambda _: named


def recognise(words: Sequence[str]) -> Language | None:
    """None if it cannot be told. The work is the same however long the meeting is."""
    text = " ".join(_sample(words))
    uses = Counter(WORDS_1.split(text))
    english = _share(uses, ENGLISH)
    is_short = uses.total() < _FEWEST_TOKENS
    if english >= _PLAIN_ENGLISH and (text.isascii() or not is_short):
        return ENGLISH
    # The commonest languages are told without the library, whose model is slow to load.
    known = [language for language in map(language_of, codes_with_files()) if language]
    if by_script := next((language for language in known if language.is_script and language.is_script(text)), None):
        return by_script
    best = max(known, key=lambda language: _share(uses, language))
    if _is_plain(uses, best):
        return best
    if is_short:
        return ENGLISH if english >= _LEAST_ENGLISH or "".join(uses).isascii() else None
    found = _by_statistics(text, best)
    # Names and terms alone can look like any language.
    least = max(english, _LEAST_SHARE) if text.isascii() or english >= _LEAST_ENGLISH else 0
    if found and (found is ENGLISH or _share(uses, found) >= least):
        return found
    return ENGLISH if english >= _LEAST_ENGLISH else None


def _recognise_so_far(words: Sequence[str]) -> Language | None:
    """For a meeting that is still going on: the answer can change only when its length doubles."""
    settled = 1 << max(len(words).bit_length() - 1, 0)
    return recognise(words[: max(settled, _STRETCHES * _STRETCH_WORDS)])


def _sample(words: Sequence[str]) -> list[str]:
    step = max(-(-len(words) // _STRETCHES), _STRETCH_WORDS)
    return [word[:LONGEST_WORD] for at in range(0, len(words), step) for word in words[at : at + _STRETCH_WORDS]]


def _share(uses: Counter[str], language: Language) -> float:
    return sum(map(uses.__getitem__, language.lexicon.stop_words.intersection(uses))) / max(uses.total(), 1)


def _is_plain(uses: Counter[str], language: Language) -> bool:
    """Whether the stop words leave no doubt."""
    if language is ENGLISH:
        return _share(uses, language) >= _LEAST_ENGLISH and not UNMISTAKABLE.isdisjoint(uses)
    its_own = language.lexicon.stop_words.intersection(uses) - ENGLISH.lexicon.stop_words
    return _share(uses, language) >= _PLAIN_SHARE and len(its_own) >= _FEWEST_STOP_WORDS


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _by_statistics(text: str, likely: Language) -> Language | None:
    """The library's guess, if it is sure, or if the stop words point the same way."""
    label, probability = _identifier().classify(text.encode(errors="ignore"))
    code = ALIASES.get(label, label)
    return language_of(code) if code in NAMES and (probability >= _LEAST_PROBABILITY or code == likely.code) else None
