"""Japanese. Its scripts stand in for a dictionary: kanji and katakana carry the content, and hiragana the grammar."""

from dataclasses import replace

import regex

from segmenter.text.languages.language import Language
from segmenter.text.tokenisers import Unspaced

_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_LETTER = regex.compile(r"\p{L}")
_HIRAGANA = regex.compile(r"[\p{Hiragana}ー]+")


def _is_japanese(text: str) -> bool:
    return 5 * len(_KANA.findall(text)) > len(_LETTER.findall(text))


def complete(language: Language) -> Language:
    """Add what `data/ja.toml` cannot hold."""
    # Inside a run of hiragana, a shorter cue is as often a part of some other word.
    long_cues = [cue for cue in language.cues if len(cue) > 2 and _HIRAGANA.fullmatch(cue)]
    cue = "|".join(sorted(long_cues, key=len, reverse=True))
    # Most words in kanji have two, and a longer run is a compound of them.
    word = regex.compile(
        rf"{cue}|\p{{Hiragana}}(?:(?!{cue})[\p{{Hiragana}}ー]){{0,9}}|[\p{{Katakana}}ー]+"
        r"|\p{Han}{1,3}+(?!\p{Han})|\p{Han}{2}|."
    )
    return replace(
        language,
        lexicon=replace(language.lexicon, is_stop_word=_HIRAGANA.fullmatch),
        tokeniser=Unspaced("japanese", word.findall),
        is_script=_is_japanese,
        # A kanji by itself is usually the stem of a verb or an adjective.
        titles=language.titles and replace(language.titles, is_noun=lambda form: len(form) > 1),
    )
