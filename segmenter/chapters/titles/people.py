"""Which words are people's names. A title names the subject, and not whoever speaks of it."""

from collections.abc import Sequence

import numpy as np

from segmenter.arrays import Bools
from segmenter.chapters.titles.talk import Talk
from segmenter.chapters.titles.word_lists import Role
from segmenter.features.table import Table
from segmenter.text.tokens import CAPITAL


def people(talk: Talk, traits: Table) -> Bools:
    """For each token: the participants' names, common given names, and words that are used as people's names are."""
    unknown, joined = traits["known"] == 0, talk.joined[1:-1]
    person = talk.in_speaker_name | _named_like_people(talk, unknown) if talk.is_native else talk.in_speaker_name
    is_person: Bools = person[talk.form] & (unknown[talk.form] | talk.tokens.marked(CAPITAL))
    is_person &= talk.role == Role.CONTENT
    # "George White Road" is no person.
    names_place = talk.proper & (~unknown & (traits["noun"] > 0.5))[talk.form]
    names_place[:-1] |= names_place[1:] & joined & talk.proper[:-1]
    is_person[:-1] &= ~(names_place[1:] & joined) | talk.in_speaker_name[talk.form[:-1]]
    # The rest of a full name.
    other_name = talk.proper & unknown[talk.form]
    is_person[1:] |= is_person[:-1] & joined & other_name[1:]
    is_person[:-1] |= is_person[1:] & joined & other_name[:-1]
    return is_person


def _named_like_people(talk: Talk, unknown: Bools) -> Bools:
    """For each form. A person is greeted and quoted, and takes no "the"."""
    called = _beside(talk, talk.lists.before_person, True) | _beside(talk, talk.lists.after_person, False)
    called |= (talk.before == Role.HONORIFIC) | (talk.proper & (talk.before == Role.PAUSE) & (talk.after == Role.PAUSE))
    is_called = (talk.count(called) >= 0.25 * talk.uses) | talk.listed(talk.lists.given_names)
    takes_no_article = talk.count(talk.before == Role.DETERMINER) <= talk.uses // 8
    return (unknown | (talk.capital_share > 0.7)) & takes_no_article & is_called


def _beside(talk: Talk, expressions: Sequence[str], before: bool) -> Bools:
    """Whether one of these, of one or two words, comes just before each token, or else just after it."""
    number, found = talk.form_number, np.zeros(len(talk) + 1, bool)
    for words in map(str.split, expressions):
        if {*words} <= number.keys():
            first = np.flatnonzero(talk.form[: len(talk) + 1 - len(words)] == number[words[0]])
            first = first[talk.form[first + len(words) - 1] == number[words[-1]]]
            found[first + len(words) if before else first - 1] = True
    return found[:-1]
