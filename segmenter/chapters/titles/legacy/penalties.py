"""Marking down phrases that overlap a title well and yet read badly, which the learned rules cannot see."""

import numpy as np

from segmenter.arrays import Bools, Floats
from segmenter.chapters.titles.phrase_signals import share_of_uses
from segmenter.chapters.titles.phrases import Phrases
from segmenter.chapters.titles.word_lists import Role

# A word with less chance than this of being in the title adds nothing to one.
_IDLE = 0.06
_FEW_USES = 3

# For each fault, the phrases that have it, and the share of their worth that they keep.
Faults = tuple[tuple[Bools, float], ...]


def penalties(phrases: Phrases) -> Floats:
    """The share of its worth that each phrase keeps after all its penalties."""
    faults = (*_faults_of_words(phrases), *_faults_of_pairs(phrases), *_faults_of_edges(phrases))
    return np.prod([np.where(found, kept, 1) for found, kept in faults], axis=0)


def _faults_of_words(phrases: Phrases) -> Faults:
    talk, tokens, once = phrases.talk, phrases.tokens, phrases.count == 1
    form, in_compound = talk.form[tokens], talk.glued[tokens] | talk.glued[tokens + 1]
    is_strange = (phrases.traits["known"][form] == 0) & (talk.uses[form] < _FEW_USES) & ~in_compound
    is_number = (talk.role[tokens[1:]] == Role.NUMBER) & (tokens[1:] > tokens[:-1])
    after_ordinary = (phrases.traits["known"][form[:-1]] > 0) & ~talk.proper[tokens[:-1]] & ~talk.glued[tokens[1:]]
    says_little = talk.vague | talk.listed(talk.lists.procedure)
    return (
        # "Telephone keypad".
        ((phrases.counted & ~says_little[form]).sum(axis=0) == 0, 0.3),
        (once & (phrases.size > 1), 0.85),
        (once & (phrases.size > 3), 0.7),
        # "Business spot", "people online".
        (once & (phrases.size > 1) & (phrases.least(phrases.chance[tokens]) < _IDLE), 0.6),
        # A strange word that hardly recurs was probably misheard.
        ((is_strange & phrases.counted).any(axis=0), 0.7),
        # "Revisions 12", unlike "RFC 9580".
        (once & (is_number & after_ordinary).any(axis=0), 0.3),
        # "Ordinance 96-10-102".
        (is_number.sum(axis=0) > 2, 0.3),
        # It is as much the subject of other chapters.
        (share_of_uses(phrases) < min(0.25, 2.5 / len(phrases.chapter_chance)), 0.7),
    )


def _faults_of_pairs(phrases: Phrases) -> Faults:
    """With no punctuation, and in loose speech, neighbours need not belong together."""
    talk, traits, tokens = phrases.talk, phrases.traits, phrases.tokens
    form = talk.form[tokens]
    # A row for each place but the last.
    runs_on = phrases.counted[:-1] & phrases.counted[1:] & ~talk.glued[tokens[1:]]
    by_chance = runs_on & (talk.pair_uses[tokens[1:]] == 1)
    is_name = (traits["known"][form] == 0) | (talk.capital_share[form] > 0.7)
    is_plural = phrases.grammar.ends_as_plural[form] & (traits["modifier"][form] < traits["head"][form] / 2)
    return (
        # "Updates relay".
        ((phrases.count == 1) & (runs_on & is_plural[:-1]).any(axis=0), 0.4),
        # "Property Knoxville".
        ((by_chance & ~is_name[:-1] & is_name[1:] & (traits["noun"][form[:-1]] > 0.3)).any(axis=0), 0.4),
        # A verb and its object: "nearing working group".
        (by_chance[0] & phrases.grammar.participle[form[0]] & (talk.before[phrases.start] != Role.DETERMINER), 0.6),
        (by_chance.sum(axis=0) > 1, 0.7),
    )


def _faults_of_edges(phrases: Phrases) -> Faults:
    talk, traits, grammar = phrases.talk, phrases.traits, phrases.grammar
    head = talk.form[phrases.head]
    is_noun = phrases.is_content & grammar.can_end & grammar.can_continue & ~grammar.barred
    adds = np.append(is_noun & talk.joined[:-1] & ~talk.vague[talk.form], False)
    follows = (talk.before[phrases.use_start] == Role.CONTENT) & grammar.can_start[phrases.use_start - 1]
    is_adjective = (traits["known"][head] > 0) & (traits["noun"][head] < 0.45) & (traits["title_end"][head] < 0.4)
    return (
        # A noun always follows: "tax increment", of "tax increment financing".
        ((phrases.mean(adds[phrases.use_stop]) == 1) & (phrases.stop - 1 == phrases.head), 0.6),
        # It recurs, and never opens its noun phrase: "density housing".
        ((phrases.mean(follows) == 1) & (phrases.count > 1), 0.7),
        # "Planned residential".
        (is_adjective & ~talk.proper[phrases.head] & ~talk.glued[phrases.head], 0.6),
        # "2.0 issuers".
        ((phrases.count == 1) & ~phrases.counted[0], 0.6),
    )
