"""Groups of stock phrases with which people steer a meeting."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Floats, Ints
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side, signal
from segmenter.features.windows import count_in_window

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


class _Trie(NamedTuple):
    """Phrases as a state table. State 0 is dead and state 1 is the root; word 0 is any other word."""

    words: dict[str, int]
    step: Ints
    # A bit for each group that has a phrase ending in the state.
    accepts: Ints


@lru_cache(16)
def _trie(groups: tuple[tuple[str, ...], ...], split: Callable[[str], tuple[str, ...]]) -> _Trie:
    words: dict[str, int] = {}
    edges: dict[tuple[int, int], int] = {}
    finals = []
    for group, phrases in enumerate(groups):
        for phrase in phrases:
            state = 1
            for token in split(phrase):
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
def phrase_starts(meeting: Meeting) -> dict[str, Ints]:
    """For each group, the positions at which one of its phrases begins."""
    tokens, groups = meeting.transcript.tokens, meeting.recipe.phrases
    if meeting.foreign:
        groups = {group: meeting.foreign.phrases.get(group, ()) for group in groups}
    trie = _trie(tuple(map(tuple, groups.values())), meeting.split)
    word = np.append(tokens.look_up(trie.words)[tokens.form], 0)
    found = np.zeros(len(tokens), np.int64)
    starts, state, length = np.arange(len(tokens)), trie.step[1].take(word[:-1]), 1
    while len(alive := np.flatnonzero(state > 0)):
        starts, state = starts[alive], state[alive]
        found[starts] |= trie.accepts[state]
        state, length = trie.step[state, word[starts + length]], length + 1
    starts = np.flatnonzero(found > 0)
    return {group: starts[found[starts] & (1 << bit) > 0] for bit, group in enumerate(groups)}


def _count(group: str, meeting: Meeting, side: Side, size: int) -> Floats:
    return count_in_window(phrase_starts(meeting)[group], meeting, side, size)


for _group, _wording in PHRASE_GROUPS.items():
    signal("cues", f"{_wording} {{window}}", "words", name=f"{_group}_phrases")(partial(_count, _group))
