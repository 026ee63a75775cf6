"""What a recogniser writes where nobody spoke: one line over and over, and tags that name a sound."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from segmenter.arrays import Bools, Ints, offsets_of, run_starts
from segmenter.text.sounds import NOTE_TAG, NOTES, SOUND_TAG
from segmenter.text.tokens import Tokens

# In tokens: the longest line that is looked for, and how many must repeat. People's own repeats are shorter.
_LONGEST_LINE, _FEWEST_REPEATED = 48, 24
_FEWEST_COPIES = 3


def find_invented(words: Sequence[str], tokens: Tokens, word_offsets: Ints, speaker: Ints) -> Bools:
    """For each word, whether it is in a loop or a sound tag. `word_offsets` and `speaker` are those of the turns."""
    invented = np.zeros(len(words), bool)
    for first, stop in (*_loops(tokens, word_offsets, speaker), *_sound_tags(words, word_offsets)):
        invented[first:stop] = True
    return invented


def _loops(tokens: Tokens, word_offsets: Ints, speaker: Ints) -> Iterator[tuple[int, int]]:
    """The first and stop word of each loop. A change of speaker ends a loop, so a roll call is none."""
    edges = tokens.of_word[word_offsets]
    said = np.repeat(np.cumsum(run_starts(speaker)), np.diff(edges)) * len(tokens.forms) + tokens.form
    for period in range(1, _LONGEST_LINE + 1):
        repeats = (said[period:] == said[:-period]).tobytes()
        enough = b"\1" * max(_FEWEST_REPEATED, (_FEWEST_COPIES - 1) * period)
        for run in re.finditer(enough + b"\1*", repeats) if enough in repeats else ():
            first, stop = run.start(), run.end() + period
            # A neighbouring turn may happen to end or begin as the line does.
            inner = edges[edges.searchsorted(first) : edges.searchsorted(stop, "right")]
            if len(inner):
                first = inner[0] if inner[0] - first < period else first
                stop = inner[-1] if stop - inner[-1] < period else stop
            yield int(tokens.of_word.searchsorted(first)), int(tokens.of_word.searchsorted(stop, "right")) - 1


def _sound_tags(words: Sequence[str], word_offsets: Ints) -> Iterator[tuple[int, int]]:
    """The first and stop word of each tag."""
    if not _may_hold_tag("".join(words)):
        return
    for first, stop in pairwise(word_offsets.tolist()):
        if _may_hold_tag("".join(words[first:stop])):
            bare = [word.strip() for word in words[first:stop]]
            text, starts = " ".join(bare), offsets_of([len(word) + 1 for word in bare])
            for tag in (*SOUND_TAG.finditer(text), *NOTE_TAG.finditer(text)):
                before, within = starts.searchsorted(tag.start()), starts.searchsorted(tag.end() + 1, "right")
                yield first + int(before), first + int(within) - 1


def _may_hold_tag(text: str) -> bool:
    """Far quicker than the patterns."""
    return any(map(text.__contains__, "[【(（*" + NOTES))
