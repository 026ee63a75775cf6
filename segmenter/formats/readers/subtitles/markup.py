"""A cue's text without its tags and entities."""

import html
import re
from functools import lru_cache

_MARKUP = re.compile(
    r"<rt>[^<>]{0,200}|</?(?:[bciuv]|lang|ruby|rt|font|span|em|strong)(?:[.\s][^<>]{0,200})?>|<\d[\d:.]{4,14}>|\{\\[^{}]{0,80}\}",
    re.IGNORECASE,
)
_NOT_SPEECH = re.compile(r"\[(?:music|applause|laughter|silence|blank_audio)\]|^>>|<br ?/?>|\[br\]", re.IGNORECASE)
_ENTITY = re.compile(r"(&#?\w{1,8};)")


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
