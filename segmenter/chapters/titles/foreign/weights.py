"""How much each word says of the chapter that it is in."""

import numpy as np

from segmenter.arrays import Floats, Ints, running_total
from segmenter.chapters.titles.foreign.words import Words
from segmenter.text.languages.english import WORD_CLASSES

# A use this many words into its chapter gets half of the bonus for coming early.
_EARLY_WORDS = 80
_EARLY_BONUS = 2.0
_ANNOUNCED_WORDS = 8
_ANNOUNCED_BONUS = 0.7
_VAGUE_SHARE = 0.15
# With no word counts for the language, length shows rarity: up to so many letters, or characters.
_RARE_LETTERS, _RARE_CHARACTERS = 11, 3


def emphasis(words: Words, edges: Ints, chapter: Ints) -> Floats:
    """What each use counts for. Whoever opens a topic tends to name it."""
    place, cues = np.arange(len(words)), running_total(words.stands_for(WORD_CLASSES["announcing"]))
    is_announced = cues[place] > cues[np.maximum(place - _ANNOUNCED_WORDS, 0)]
    early = 1 / (1 + ((place - edges[chapter]) / _EARLY_WORDS) ** 2)
    return (1 + _EARLY_BONUS * early) * (1 + _ANNOUNCED_BONUS * is_announced)


def word_weights(words: Words, chapter: Ints, emphasis: Floats) -> Floats:
    """High for a stem that is frequent here and rare in the rest of the meeting, and zero for a function word."""
    at, talk = np.flatnonzero(words.is_content), words.talk
    stem, form = words.stem[at], words.form[at]
    subject = np.unique(chapter[at] * len(talk.uses) + stem, return_inverse=True)[1]
    share = np.bincount(subject)[subject] / np.bincount(stem)[stem]
    length = np.minimum(talk.letters / np.where(talk.unspaced, _RARE_CHARACTERS, _RARE_LETTERS), 1)[form]
    rarity = np.where(words.is_vague[at], _VAGUE_SHARE, np.where(words.is_name[at], 0.8, np.sqrt(length)))
    weights = np.zeros(len(words))
    weights[at] = np.bincount(subject, emphasis[at])[subject] * np.sqrt(share) * rarity
    return weights
