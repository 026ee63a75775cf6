"""From a run of tokens back to the speakers' own spelling."""

import re
from itertools import groupby

import numpy as np

from segmenter.arrays import Bools
from segmenter.chapters.titles.talk import COMPOUND, LONGEST_WORD, Talk
from segmenter.chapters.titles.word_lists import Role

# As transcribers write an abbreviation: `L_C_D_`.
_SPELT_OUT = re.compile(r"\b\w_\w(_|\b)")


def capitalised(text: str) -> str:
    """A first word such as "iPhone" keeps its spelling."""
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


class Speller:
    """`ordinary` is for each form: whether it is a word that needs no capital."""

    def __init__(self, talk: Talk, ordinary: Bools) -> None:
        self._talk, self._ordinary, self._spelt = talk, ordinary, dict[tuple[int, int], str]()
        self._initials = re.compile(talk.lists.initials)
        # Recognisers scatter capitals over ordinary words, so those need more to keep theirs.
        usually = (talk.capital_share > np.where(ordinary, 0.6, 0.3))[talk.form]
        # Beside such a word, a capital is a part of the name.
        named = usually & talk.proper
        self._usually_capital = usually | (talk.proper & (np.roll(named, 1) | np.roll(named, -1)))
        # For each form, its first use with a capital inside a sentence.
        self._with_capital = np.full(len(talk.uses), len(talk))
        np.minimum.at(self._with_capital, talk.form[talk.proper], np.flatnonzero(talk.proper))

    def spell(self, start: int, stop: int) -> str:
        if (start, stop) not in self._spelt:
            self._spelt[start, stop] = self._spell(start, stop)
        return self._spelt[start, stop]

    def _spell(self, start: int, stop: int) -> str:
        talk = self._talk
        if talk.unspaced[talk.form.item(start)]:
            first, *others = (talk.tokens.forms[form] for form in talk.form[start:stop].tolist())
            return str(first) + "".join(form[-1] for form in others)
        firsts = [token for token in range(start, stop) if not talk.glued[token]]
        words: list[str] = []
        for capital, group in groupby(firsts, self._usually_capital.item):
            run = list(group)
            is_name = capital and (len(run) > 1 or not self._ordinary[talk.form.item(run[0])])
            words += [self._word(token, bool(is_name)) for token in run]
        return " ".join(words).removesuffix("'s").removesuffix("’s")

    def _word(self, token: int, is_name: bool) -> str:
        talk = self._talk
        form, is_compound = talk.form.item(token), talk.glued[token + 1]
        plain: str = talk.tokens.forms[form]
        if talk.role.item(token) != Role.CONTENT and not is_compound:
            return plain
        if talk.transcript.words[talk.word.item(token)] == plain and not is_name:
            return plain.upper() if self._are_initials(plain) else plain
        other = self._with_capital.item(form)
        if is_name and not talk.proper[token] and not (is_compound or talk.glued[other + 1]):
            token = other
        text = self._as_written(token)
        if self._are_initials(text):
            return text.upper()
        explained = self._ordinary[form] or not talk.inside_sentence[token]
        return text.lower() if text[1:].islower() and explained and not is_name else text

    def _are_initials(self, text: str) -> bool:
        return self._talk.is_native and bool(self._initials.fullmatch(text))

    def _as_written(self, token: int) -> str:
        talk = self._talk
        form, word = talk.tokens.forms[talk.form.item(token)], talk.word.item(token)
        written = talk.transcript.words[word][: 2 * LONGEST_WORD]
        is_whole = talk.glued[token + 1] or talk.tokens.of_word.item(word + 1) - talk.tokens.of_word.item(word) == 1
        if is_whole and written.isalnum():
            return str(written)
        if is_whole and (match := COMPOUND.fullmatch(written)):
            text = match[1] + "'s" * (form.endswith("'s") and not talk.glued[token + 1])
            return str(text.replace("_", "") if _SPELT_OUT.search(text) else text)
        place = written.lower().find(form)
        text = written[place : place + len(form)]
        return str(text if text.lower() == form else form)
