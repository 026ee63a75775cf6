"""What is measured of a phrase: whether its words matter, and whether it is whole."""

import numpy as np

from segmenter.arrays import Floats, Ints
from segmenter.chapters.signals import TitleSignals
from segmenter.chapters.titles.phrases import Phrases
from segmenter.chapters.titles.subjects import rank_within
from segmenter.chapters.titles.word_lists import ROLES, Role

PHRASE_SIGNALS: TitleSignals[Phrases] = TitleSignals(len)
_define = PHRASE_SIGNALS.define
# A meeting of fewer tokens than this is too short for a phrase to be repeated.
_SHORT_TALK = 100
_NOUN_OPENERS = np.isin(list(ROLES), [Role.DETERMINER, Role.PREPOSITION, Role.GENITIVE])


def _overlap(phrases: Phrases) -> Floats:
    """The expected F1 between the phrase and a labeller's title of three words."""
    return 2 * phrases.total_chance / (phrases.size + 3)


def _relative_overlap(phrases: Phrases) -> Floats:
    best, overlap = np.full(len(phrases.chapter_chance), 1e-9), _overlap(phrases)
    np.maximum.at(best, phrases.chapter, overlap)
    return overlap / best[phrases.chapter]


def _trait(phrases: Phrases, name: str, tokens: Ints) -> Floats:
    return phrases.traits[name][phrases.talk.form[tokens]].astype(np.float64)


def _cohesion(phrases: Phrases) -> Floats:
    """Its uses, as a share of those of its rarest word."""
    subjects = phrases.subjects
    uses = np.maximum(subjects.on_tokens(1.0 * subjects.count), 1)
    return phrases.count / phrases.least(uses[phrases.tokens])


def _first_link(phrases: Phrases) -> Ints:
    links = phrases.link[phrases.tokens]
    return links[(links > 0).argmax(axis=0), np.arange(len(phrases))]


def _cue(phrases: Phrases) -> Floats:
    cue = np.zeros(len(phrases.talk))
    cue[phrases.subjects.position] = phrases.subjects.cue
    return np.maximum.reduceat(cue[phrases.use_start], phrases.heads)


def _weakest_pair(phrases: Phrases) -> Floats:
    """The meeting's uses of its least used pair of words; 0 if it has none."""
    uses = phrases.talk.pair_uses[phrases.tokens[1:]] * (phrases.tokens[1:] > phrases.start)
    return np.where(uses > 0, uses, uses.max(axis=0)).min(axis=0)


def _early(phrases: Phrases) -> Floats:
    elapsed = phrases.use_start - np.repeat(phrases.subjects.edges[phrases.chapter], phrases.count)
    return phrases.count * phrases.mean(1 / (1 + (elapsed / 100) ** 2))


def share_of_uses(phrases: Phrases) -> Floats:
    """The chapter's greatest share of the meeting's uses of any of its words."""
    subjects = phrases.subjects
    return subjects.on_tokens(subjects.count / subjects.in_meeting)[phrases.tokens].max(axis=0)


def unknown_language_trust(phrases: Phrases) -> Floats:
    """A factor for a language with no word lists. It favours long words that recur together in this chapter."""
    talk = phrases.talk
    by_chance = (phrases.size > 1) & (phrases.count == 1) & (len(talk) > _SHORT_TALK)
    # Most Chinese words have two characters, so three or five are usually a cut. Tokens are overlapping pairs.
    cut = talk.unspaced[talk.form[phrases.start]] & (phrases.size % 2 == 0) & (len(talk) > _SHORT_TALK)
    # Function words are short, and have no capital.
    weight = np.minimum(talk.letters[talk.form[phrases.tokens]].mean(axis=0), 10) * (
        1 + _trait(phrases, "capital", phrases.head)
    )
    return weight * share_of_uses(phrases) * np.where(by_chance, 0.3, 1) * np.where(cut, 0.5, 1)


def _define_trait(trait: str) -> None:
    _define(f"first_{trait}", f"its first word's {trait}", lambda p: _trait(p, trait, p.start))
    _define(f"head_{trait}", f"its last word's {trait}", lambda p: _trait(p, trait, p.head))


_define("overlap", "its expected overlap with a title", _overlap)
_define("relative_overlap", "that overlap beside the chapter's best", _relative_overlap)
_define("overlap_rank", "its rank by that overlap", lambda p: rank_within(p.chapter, _overlap(p)))
_define("mean_chance", "its words' mean chance", lambda p: p.total_chance / p.size)
_define("least_chance", "its words' least chance", lambda p: p.least(p.chance[p.tokens]))
_define("first_chance", "its first word's chance", lambda p: p.chance[p.start])
_define("head_chance", "its last word's chance", lambda p: p.chance[p.head])
_define("size", "its content words", lambda p: p.size)
_define("padding", "its other tokens", lambda p: p.stop - p.start - p.size)
_define("link", "the number of its link", _first_link)
_define("numbered", "whether it ends with a number", lambda p: p.stop - 1 - p.head)
_define("count", "its uses in the chapter", lambda p: p.count)
_define("weakest_pair", "the uses of its least used pair", _weakest_pair)
_define("best_chance", "its words' best chance", lambda p: p.chance[p.tokens].max(axis=0))
_define("early", "its uses, fading from the start", _early)
_define("share", "the chapter's greatest share of any of its words' uses", share_of_uses)
_define("runs_on", "how often a content word follows", lambda p: p.mean(p.talk.after[p.use_stop - 1] == Role.CONTENT))
_define("repeats", "its further uses, if it has several words", lambda p: (p.count - 1) * (p.size > 1))
_define("cohesion", "how often its words come together", _cohesion)
_define("first", "tokens before its first use", lambda p: p.start - p.subjects.edges[p.chapter])
_define("cue", "how it is best announced", _cue)
_define(
    "opened_as_noun", "how often it follows a determiner", lambda p: p.mean(_NOUN_OPENERS[p.talk.before[p.use_start]])
)
_define("least_form_lift", "how seldom titles hold its worst form", lambda p: p.least(_trait(p, "form_lift", p.tokens)))
_define("most_action", "how much a verb any word is", lambda p: -p.least(-_trait(p, "action", p.tokens)))
for _name in ("noun", "action", "modifier", "predicate", "runs_on", "title_end", "form_lift", "capital", "spread"):
    _define_trait(_name)
