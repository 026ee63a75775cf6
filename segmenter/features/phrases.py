"""Cue phrases: the paper's turn openers, and groups of stock phrases."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from segmenter.arrays import Bools, Floats, Ints
from segmenter.features.meeting import (
    SIGNALS,
    Meeting,
    Side,
    Signal,
    shared,
    signal,
    token_window,
    unit_window,
    window_sum,
)
from segmenter.text.tokens import CAPITAL, ENDS_QUESTION, ENDS_SENTENCE, split_word

# The groups that a recipe may fill with phrases, and what each is called in a rule.
PHRASE_GROUPS = {
    "transition": "phrases that move on, such as “next up”",
    "agenda": "mentions of the agenda or of a topic",
    "closing": "phrases that wrap up, such as “anything else”",
    "handover": "phrases that hand over, such as “go ahead”",
    "presenting": "phrases that start a report, such as “quick update”",
    "marker": "markers such as “okay, so”",
    "reply": "phrases that reply or continue, such as “yeah, but”",
}


@shared
def _openers(meeting: Meeting) -> Floats:
    """Cue words that open each unit: its first word, and its second too if the first is a cue."""
    tokens, first = meeting.transcript.tokens, meeting.transcript.token_offsets[:-1]
    is_cue = np.append(tokens.among(set(meeting.recipe.cue_words))[tokens.form], [False] * 2)
    result: Floats = (is_cue[first] & (meeting.sizes > 0)) * (1.0 + (is_cue[first + 1] & (meeting.sizes > 1)))
    return result


@signal("cues", "cue words that open a turn {window}")
def cue_openers(meeting: Meeting, side: Side, size: int) -> Floats:
    return window_sum(_openers(meeting), unit_window(meeting, side, size))


@dataclass(frozen=True)
class _Trie:
    """Phrases as a state table. State 0 is dead and state 1 is the root; word 0 is any other word."""

    words: dict[str, int]
    step: Ints
    # A bit for each group that has a phrase ending in the state.
    accepts: Ints


@lru_cache(8)
def _trie(groups: tuple[tuple[str, ...], ...]) -> _Trie:
    words: dict[str, int] = {}
    edges: dict[tuple[int, int], int] = {}
    finals = []
    for group, phrases in enumerate(groups):
        for phrase in phrases:
            state = 1
            for token in split_word(phrase):
                state = edges.setdefault((state, words.setdefault(token, len(words) + 1)), len(edges) + 2)
            finals.append((state, group))
    step = np.zeros((len(edges) + 2, len(words) + 1), np.int64)
    accepts = np.zeros(len(step), np.int64)
    for edge, state in edges.items():
        step[edge] = state
    for state, group in finals:
        accepts[state] |= 1 << group
    return _Trie(words, step, accepts)


@shared
def _phrase_starts(meeting: Meeting) -> dict[str, Ints]:
    """For each group, the positions at which one of its phrases begins."""
    tokens, groups = meeting.transcript.tokens, meeting.recipe.phrases
    trie = _trie(tuple(map(tuple, groups.values())))
    word = np.append(tokens.look_up(trie.words)[tokens.form], 0)
    found = np.zeros(len(tokens), np.int64)
    starts, state, length = np.arange(len(tokens)), trie.step[1].take(word[:-1]), 1
    while len(alive := np.flatnonzero(state)):
        starts, state = starts[alive], state[alive]
        found[starts] |= trie.accepts[state]
        state, length = trie.step[state, word[starts + length]], length + 1
    starts = np.flatnonzero(found)
    return {group: starts[found[starts] & (1 << bit) > 0] for bit, group in enumerate(groups)}


def _count_in_window(positions: Ints, meeting: Meeting, side: Side, size: int) -> Floats:
    starts, stops = token_window(meeting, side, size)
    return (positions.searchsorted(stops) - positions.searchsorted(starts)).astype(np.float64)


def _register_group(group: str, name: str) -> None:
    def count(meeting: Meeting, side: Side, size: int) -> Floats:
        return _count_in_window(_phrase_starts(meeting)[group], meeting, side, size)

    SIGNALS[f"{group}_phrases"] = Signal(count, "cues", f"{name} {{window}}", "words")


for _group, _name in PHRASE_GROUPS.items():
    _register_group(_group, _name)


@signal("cues", "questions {window}", unit="words")
def questions(meeting: Meeting, side: Side, size: int) -> Floats:
    return _count_in_window(np.flatnonzero(meeting.transcript.tokens.marked(ENDS_QUESTION)), meeting, side, size)


@shared
def opens_sentence(meeting: Meeting) -> Bools:
    """Whether each token is the first of a sentence or of a unit."""
    opens = np.append(True, meeting.transcript.tokens.marked(ENDS_SENTENCE))
    opens[meeting.transcript.token_offsets] = True
    return opens[:-1]


@shared
def is_proper(meeting: Meeting) -> Bools:
    """Whether each token is a content word with a capital that no sentence start explains."""
    tokens = meeting.transcript.tokens
    content = meeting.terms.stem_of_form[tokens.form] >= 0
    result: Bools = tokens.marked(CAPITAL) & ~opens_sentence(meeting) & content
    return result
