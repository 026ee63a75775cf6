"""Where a noun phrase can start and end, and which words no title may hold."""

import numpy as np

from segmenter.arrays import Bools
from segmenter.chapters.titles.people import people
from segmenter.chapters.titles.talk import Talk
from segmenter.chapters.titles.word_lists import Role
from segmenter.features.table import Table
from segmenter.text.tokens import CAPITAL

_LONG_TALK = 2500


class Grammar:
    """`traits`, `participle` and `ends_as_plural` are for each form, and the other arrays for each token."""

    def __init__(self, talk: Talk, traits: Table) -> None:
        form, in_compound = talk.form, talk.glued[:-1] | talk.glued[1:]
        is_content, unknown = talk.role == Role.CONTENT, traits["known"] == 0
        named = talk.tokens.marked(CAPITAL) & (talk.capital_share > 0.7)[form] & is_content
        self.barred: Bools = talk.listed(talk.lists.unfit, talk.lists.numbers)[form] | people(talk, traits)
        self.barred |= talk.listed(talk.lists.empty)[form] & ~in_compound & ~(named & talk.proper)
        if talk.is_native and len(talk) > _LONG_TALK:
            # In a long meeting, a strange word that comes once was misheard, or is a passer-by's name.
            once = np.bincount(talk.stem_of_form + 1, talk.uses)[talk.stem_of_form + 1] == 1
            opens_name = np.append(named[1:] & ~unknown[form[1:]] & talk.joined[1:-1], False)
            self.barred |= (unknown & once)[form] & is_content & ~in_compound & ~opens_name
        # No phrase takes only a part of a word, or of a name.
        named &= ~self.barred
        bound = talk.glued.copy()
        bound[1:-1] |= named[1:] & named[:-1] & talk.joined[1:-1] & talk.proper[1:] & talk.proper[:-1] & talk.is_native
        self.can_start, self.can_end, self.can_continue = ~bound[:-1], ~bound[1:], np.ones(len(talk), bool)
        self.participle = talk.ending_in(talk.lists.participle_endings)
        self.ends_as_plural = talk.ending_in(talk.lists.plural_endings)
        if not talk.is_native:
            return

        noun, action = traits["noun"], traits["action"]
        stands_alone = traits["head"] + traits["after_preposition"]
        is_noun = (noun >= np.where(unknown, 0.25, 0.3)) & (stands_alone >= 0.03)
        is_noun |= (traits["title_end"] > 0.6) & (traits["form_lift"] > 1) & (noun >= 0.15)
        is_adverb = (stands_alone + traits["modifier"] < 0.035) & ~self.participle
        is_adverb |= talk.ending_in(talk.lists.adverb_endings) & (traits["head"] + traits["modifier"] < 0.1)
        is_noun &= ~is_adverb | unknown
        is_verb = ((action > 0.6) & ~self.participle & ~is_noun) | (is_adverb & ~unknown)
        is_verb |= self.ends_as_plural & (action > 0.35) & ~is_noun
        # Words such as "test" are verbs or nouns by their place.
        follows_subject = (talk.before == Role.BEFORE_VERB) | (talk.before == Role.INFINITIVE)
        takes_object = (talk.after == Role.DETERMINER) | (talk.after == Role.OBJECT)
        acts = (follows_subject | takes_object) & (action > 0.3)[form]
        judged = is_content & ~named & ~in_compound
        determined = talk.before == Role.DETERMINER
        self.can_continue = ~judged | determined | ~(is_verb[form] | acts)
        self.can_start &= self.can_continue
        self.can_end &= ~judged | (is_noun[form] & (determined | ~acts))
