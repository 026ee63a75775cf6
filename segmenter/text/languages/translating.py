"""A meeting's tokens as the English cues that they stand for."""

import numpy as np

from segmenter.arrays import number
from segmenter.text.languages.language import Language
from segmenter.text.tokens import ENDS_SENTENCE, Tokens


def own_word(language: Language, form: str) -> str:
    """A word with no English cue, as "de:hand", so that it matches none by chance. Training can still learn it."""
    return f"{language.code}:{form}"


def as_english(tokens: Tokens, language: Language) -> Tokens:
    """Token for token, with the same marks."""
    form_of, size = {form: place for place, form in enumerate(tokens.forms)}, len(tokens.forms)
    pairs = sorted(
        (form_of[parts[0]] * size + form_of[parts[1]], english.split())
        for pair, english in language.cues.items()
        if len(parts := pair.split()) == 2 and parts[0] in form_of and parts[1] in form_of
    )
    singles = (language.cues.get(form) or own_word(language, form) for form in tokens.forms)
    numbers, forms = number([*singles, *(word for _, words in pairs for word in words)])
    form = numbers[tokens.form]
    keys, heard = np.array([key for key, _ in pairs], np.int64), tokens.form[:-1] * size + tokens.form[1:]
    first = np.flatnonzero(np.isin(heard, keys) & ~tokens.marked(ENDS_SENTENCE)[:-1])
    place = size + 2 * keys.searchsorted(heard[first])
    form[first], form[first + 1] = numbers[place], numbers[place + 1]
    return Tokens(forms, form, tokens.marks, tokens.of_word)
