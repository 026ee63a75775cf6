"""Marking down phrases that overlap a title well and yet read badly, which the learned rules cannot see."""

import numpy as np

from segmenter.arrays import Bools, Floats
from segmenter.chapters.titles.phrases import Phrases
from segmenter.chapters.titles.word_lists import Role

# A word with less chance than this of being in the title adds nothing to one.
_IDLE = 0.06


def soundness(phrases: Phrases) -> Floats:
    """The share of its worth that each phrase keeps."""
    once = phrases.count == 1
    has_idle_word = phrases.least(phrases.chance[phrases.tokens]) < _IDLE
    faults = (
        (_is_cut_short(phrases), 0.6),
        (_is_cut_from_longer(phrases), 0.7),
        # "Business spot", "people online".
        (once & has_idle_word & (phrases.size > 1), 0.6),
        (once & _has_stray_number(phrases), 0.3),
    )
    result: Floats = np.prod([np.where(found, kept, 1) for found, kept in faults], axis=0)
    return result


def _is_cut_short(phrases: Phrases) -> Bools:
    """A noun always follows: "tax increment", of "tax increment financing"."""
    grammar = phrases.grammar
    is_noun = phrases.is_content & grammar.can_end & grammar.can_continue & ~grammar.barred
    adds = np.append(is_noun & phrases.talk.joined[:-1] & ~phrases.talk.vague[phrases.talk.form], False)
    result: Bools = (phrases.mean(adds[phrases.use_stop]) == 1) & (phrases.stop - 1 == phrases.head)
    return result


def _is_cut_from_longer(phrases: Phrases) -> Bools:
    """It recurs, and never opens its noun phrase: "density residential"."""
    follows = phrases.talk.before[phrases.use_start] == Role.CONTENT
    result: Bools = (phrases.mean(follows & phrases.grammar.can_start[phrases.use_start - 1]) == 1) & (
        phrases.count > 1
    )
    return result


def _has_stray_number(phrases: Phrases) -> Bools:
    """One after an ordinary word, as in "revisions 12", is seldom a part of a name, as in "RFC 9580"."""
    talk, tokens = phrases.talk, phrases.tokens
    is_number = (talk.role[tokens[1:]] == Role.NUMBER) & (tokens[1:] > tokens[:-1]) & ~talk.glued[tokens[1:]]
    is_ordinary = (phrases.traits["known"][talk.form[tokens[:-1]]] > 0) & ~talk.proper[tokens[:-1]]
    result: Bools = (is_number & is_ordinary).any(axis=0)
    return result
