"""A cue, and the words that it adds: without tags, entities, or what the cues before it showed."""

import html
import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

_MARKUP = re.compile(
    r"<rt>[^<>]{0,200}|</?(?:[bciuv]|lang|ruby|rt|font|span|em|strong)(?:[.\s][^<>]{0,200})?>|<\d[\d:.]{4,14}>|\{\\[^{}]{0,80}\}",
    re.IGNORECASE,
)
_NOT_SPEECH = re.compile(r"\[(?:music|applause|laughter|silence|blank_audio)\]|^>>|<br ?/?>|\[br\]", re.IGNORECASE)
_ENTITY = re.compile(r"(&#?\w{1,8};)")
# Rolling captions hold each finished line for 10 ms.
_FLASH_SECONDS = 0.02
_HIGHLIGHT = re.compile(r"<(?:u|b|font|c\.)[^<>]{0,80}>", re.IGNORECASE)


@dataclass(slots=True)
class Cue:
    start: float
    end: float
    id: str | None = None
    lines: list[str] = field(default_factory=list)
    # Files that were joined keep their headers.
    ends_file: bool = False


@lru_cache(maxsize=256)
def _character(entity: str) -> str:
    return html.unescape(entity).strip("\u200e\u200f")


def plain(text: str) -> str:
    """Tags go before entities are decoded, so that `&lt;b&gt;` stays text."""
    if "<" in text or "{" in text:
        text = _MARKUP.sub("", text)
    if "&" in text:
        text = _ENTITY.sub(lambda found: _character(found[0]), text)
    if "[" in text or ">" in text:
        text = _NOT_SPEECH.sub(" ", text)
    return " ".join(text.split())


def unroll(cues: list[Cue]) -> None:
    """Rolling captions show each line up to three times. Keep its first showing."""
    if not any(len(cue.lines) > 1 or cue.end - cue.start <= _FLASH_SECONDS for cue in cues):
        return
    shown = [[plain(line) for line in cue.lines] for cue in cues]
    repeats = [False, *(bool(now) and before[-1:] == now[:1] for before, now in pairwise(shown))]
    rolls = [r and (len(c.lines) > 1 or c.end - c.start <= _FLASH_SECONDS) for r, c in zip(repeats, cues, strict=True)]
    if 4 * sum(rolls) >= len(cues):
        for cue, repeat in zip(cues, repeats, strict=True):
            # A lone line with timed words is said again, not shown again.
            is_new = len(cue.lines) == 1 and "<c>" in cue.lines[0]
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
