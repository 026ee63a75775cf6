"""Which words are people's names. A title names the subject, and not whoever speaks of it."""

from collections.abc import Sequence

import numpy as np

from segmenter.arrays import Bools
from segmenter.chapters.titles.talk import Talk
from segmenter.chapters.titles.word_lists import Listed, Role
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
    is_called = (talk.count(called) >= 0.25 * talk.uses) | talk.listed(Listed.GIVEN_NAME)
    takes_no_article = talk.count(talk.before == Role.DETERMINER) <= talk.uses // 8
    return (unknown | (talk.capital_share > 0.7)) & takes_no_article & is_called


def _beside(talk: Talk, expressions: Sequence[str], before: bool) -> Bools:
    """Whether one of these, of one or two words, comes just before each token, or else just after it."""
    number, size = talk.form_number, len(talk.uses)
    spoken = [[number[word] for word in words] for e in expressions if {*(words := e.split())} <= number.keys()]
    single, opens = np.zeros((2, size), bool)
    single[[forms[0] for forms in spoken if len(forms) == 1]] = True
    opens[[forms[0] for forms in spoken if len(forms) == 2]] = True
    pairs = np.flatnonzero(opens[talk.form[:-1]])
    pairs = pairs[
        np.isin(talk.form[pairs] * size + talk.form[pairs + 1], [f[0] * size + f[1] for f in spoken if f[1:]])
    ]
    singles = np.flatnonzero(single[talk.form])
    found = np.zeros(len(talk) + 1, bool)
    found[np.concatenate((singles + 1, pairs + 2) if before else (singles - 1, pairs - 1))] = True
    return found[:-1]
