"""The words of a meeting, and what each can be in a phrase. The meeting's own usage stands in for a tagger."""

import re
from collections.abc import Callable
from functools import cached_property

import numpy as np

from segmenter.arrays import Bools, Floats, Ints, ratio, run_starts
from segmenter.chapters.titles.talk import Talk, count_pairs
from segmenter.chapters.titles.word_lists import Role
from segmenter.text.languages.english import WORD_CLASSES
from segmenter.text.languages.language import Language, TitleStyle
from segmenter.text.tokens import CAPITAL

_ELIDED = re.compile(r"\W*+[^\W\d]{1,7}['’]")
# With fewer capitals than this inside its sentences, a transcript does not mark its nouns.
_CASED_SHARE = 0.08


class Words:
    """Arrays have an entry for each word. A compound is one word, and an elided article is another."""

    def __init__(self, talk: Talk, language: Language) -> None:
        self.talk, self.language, self.style = talk, language, language.titles or TitleStyle()
        is_content = talk.role == Role.CONTENT
        # Word i holds the tokens from `offsets[i]` to `offsets[i + 1]`.
        self.offsets: Ints = np.flatnonzero(~talk.glued | _follows_elision(talk))
        first, last = self.offsets[:-1], self.offsets[1:] - 1
        # A compound is known by its last content token.
        head = np.maximum(np.maximum.accumulate(np.arange(len(talk)) * is_content)[last], first)
        self.form, self.stem = talk.form[head], talk.stem[head]
        # Whether each runs on from the one before. There is one more entry, for the end.
        self.joined: Bools = talk.joined[self.offsets]
        self.is_number: Bools = (talk.role[first] == Role.NUMBER) & (first == last)
        self.is_capital: Bools = talk.tokens.marked(CAPITAL)[first]
        self._inside = talk.inside_sentence[first]
        self._uses = np.bincount(self.form, minlength=len(talk.uses))
        self._capitals = ratio(self._count(self.is_capital & self._inside), self._count(self._inside))[self.form]
        self.is_name: Bools = self.is_capital & (self._capitals > 0.7) & language.capitals_mark_names

        self.is_content: Bools = is_content[head] & (talk.role[last] != Role.OTHER)
        self.is_content &= ~self.among(self.style.unfit) & ~self._people()
        if self.style.is_unfit:
            self.is_content &= ~self._passes(self.style.is_unfit)
        # Words that are common enough to be cues are too common to be subjects.
        self.is_vague: Bools = self.among(self.style.vague) | talk.tokens.among(language.cues.keys())[self.form]
        self.is_noun, self.is_modifier = self._parts_of_speech()

    def __len__(self) -> int:
        return len(self.form)

    @cached_property
    def in_term(self) -> Bools:
        """Whether each word and the one before it are a recurring pair. A last entry is False."""
        return count_pairs(self.stem, self.is_content & self.follows(self.is_content)) > 1

    def among(self, forms: str) -> Bools:
        return self.talk.listed(forms)[self.form]

    def stands_for(self, english: str) -> Bools:
        tokens = self.talk.cue_tokens
        return tokens.among({*english.split()})[tokens.form[self.offsets[:-1]]]

    def follows(self, chosen: Bools) -> Bools:
        """Whether each word comes straight after a chosen one."""
        return np.roll(chosen, 1) & self.joined[:-1]

    def precedes(self, chosen: Bools) -> Bools:
        return np.roll(chosen, -1) & self.joined[1:]

    def _count(self, chosen: Bools) -> Ints:
        return np.bincount(self.form[chosen], minlength=len(self.talk.uses))

    def _share(self, chosen: Bools) -> Floats:
        """Of the uses of each word's form, how many are chosen."""
        return ratio(self._count(chosen), self._uses)[self.form]

    def _passes(self, test: Callable[[str], object]) -> Bools:
        """Whether each word's form passes the test. Only content words are tested, each form once."""
        passed, tried = np.zeros(len(self._uses), bool), np.flatnonzero(self._count(self.is_content))
        passed[tried] = [bool(test(self.talk.tokens.forms[form])) for form in tried.tolist()]
        return passed[self.form]

    def _people(self) -> Bools:
        """The participants, and names beside a form of address or an office, together with that word."""
        is_cased = self.is_capital.any() and not self.language.is_unspaced
        honorific, office = self.stands_for(WORD_CLASSES["honorifics"]), self.among(self.style.offices)
        on_name_side = self.precedes if self.style.name_first else self.follows
        on_title_side = self.follows if self.style.name_first else self.precedes
        # With no capitals, a name cannot be told from the adjective in "président sortant".
        title = honorific | (office & (is_cased or self.style.name_first))
        called = self._share(on_name_side(title)) >= 0.3
        person: Bools = (self.talk.in_speaker_name[self.form] | called) & (self.is_capital | (not is_cased))
        rest_of_name = self.is_name & (self.follows(person) | self.precedes(person))
        return honorific | person | rest_of_name | (office & on_title_side(person))

    def _parts_of_speech(self) -> tuple[Bools, Bools]:
        """Which words are nouns, and which may qualify one."""
        style, content = self.style, self.is_content
        if style.is_noun:
            return content & self._passes(style.is_noun), content
        if not self.language.cues:
            return content, content
        determiner = self.stands_for(WORD_CLASSES["determiners"])
        after_determiner = self.follows(determiner | self.stands_for(WORD_CLASSES["genitives"]))
        determined = self._share(after_determiner)
        acts = self._share(self.follows(self.stands_for(WORD_CLASSES["before_verbs"])) | self.precedes(determiner))
        has_verb_form = self._passes(re.compile(style.verb_forms).fullmatch)
        is_verb = np.where(has_verb_form, self._share(self.follows(determiner)) < 0.5, acts > determined + 0.25)
        is_modifier = content & (self.is_name | ~is_verb)
        if not style.noun_first:
            is_adjective = self._passes(re.compile(style.leading_adjectives).fullmatch)
            if not self.language.capitals_mark_names and self.talk.proper.sum() > _CASED_SHARE * len(self):
                is_noun = content & (self._capitals > 0.5)
                return is_noun, is_noun | (is_modifier & is_adjective)
            # A noun ends its phrase, so one that is seen to do so after a determiner is no adjective.
            opened = after_determiner | self.follows(after_determiner & is_modifier & is_adjective)
            is_noun = is_modifier & (self.is_name | (self._share(opened & ~self.precedes(is_modifier)) >= 0.2))
            return is_noun, is_noun | (is_modifier & is_adjective)
        return is_modifier & (self.is_name | (determined >= 0.25)), is_modifier


def _follows_elision(talk: Talk) -> Bools:
    """For each token and the end, whether it is the second of a word such as "l'ordre"."""
    second = np.flatnonzero(talk.glued[1:] & run_starts(talk.word) & (talk.role == Role.OTHER)) + 1
    follows = np.zeros(len(talk) + 1, bool)
    follows[second] = [_ELIDED.match(talk.transcript.words[word]) is not None for word in talk.word[second].tolist()]
    return follows
