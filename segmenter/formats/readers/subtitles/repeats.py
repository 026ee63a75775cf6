"""Captions that show the same words in several cues."""

import re
from itertools import pairwise

from segmenter.formats.readers.subtitles.cues import Cue
from segmenter.formats.readers.subtitles.markup import plain

# Rolling captions hold each finished line for 10 ms.
_FLASH_SECONDS = 0.02
_HIGHLIGHT = re.compile(r"<(?:u|b|font|c\.)[^<>]{0,80}>", re.IGNORECASE)


def unroll(cues: list[Cue]) -> None:
    """Rolling captions show each line up to three times. Keep its first showing."""
    if not any(len(cue.lines) > 1 or cue.end - cue.start <= _FLASH_SECONDS for cue in cues):
        return
    shown = [[plain(line) for line in cue.lines] for cue in cues]
    repeats = [False, *(bool(now) and before[-1:] == now[:1] for before, now in pairwise(shown))]
    rolls = [r and (len(c.lines) > 1 or c.end - c.start <= _FLASH_SECONDS) for r, c in zip(repeats, cues, strict=True)]
    if 4 * sum(rolls) >= len(cues):
        timed_words = [any("<c>" in line for line in cue.lines[:1]) and len(cue.lines) == 1 for cue in cues]
        for cue, repeat, is_new in zip(cues, repeats, timed_words, strict=True):
            cue.lines = cue.lines[repeat and not is_new :]
        for before, cue in pairwise(cues):
            # A line that is only held on screen still counts as speech time.
            before.end = before.end if any(map(plain, cue.lines)) else max(before.end, cue.end)


def without_highlights(cues: list[Cue]) -> list[Cue]:
    """Whisper can show a sentence once for each word, with that word marked. Make such a run one cue."""
    marks = [_HIGHLIGHT.search(" ".join(cue.lines)) for cue in cues]
    if not any(marks):
        return cues
    kept: list[Cue] = []
    shown, reached = None, -1
    for cue, mark in zip(cues, marks, strict=True):
        text, place = plain(" ".join(cue.lines)), mark.start() if mark else None
        # A sentence that is said twice starts again from its first word.
        if text == shown and (place > reached if place is not None else reached >= 0):
            kept[-1].end = max(kept[-1].end, cue.end)
        else:
            kept.append(cue)
            shown, reached = text, -1
        reached = reached if place is None else place
    return kept
