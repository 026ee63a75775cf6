"""A list for people to read."""

import re

from segmenter.errors import Notice
from segmenter.formats.clock import format_clock
from segmenter.formats.writers.chapter import Chapter

MEDIA_TYPE = "text/markdown"
SUFFIX = ".chapters.md"

_MARKUP = re.compile(r"[\\`*_\[\]<>&~|$]")


def write(chapters: list[Chapter], warnings: list[Notice]) -> str:
    lines = []
    for number, (start, end, title, summary) in enumerate(chapters, 1):
        time = f"{format_clock(start // 1000)} " if end else ""
        lines.append(f"{number}. {time}**{_escaped(title)}**{f' – {_escaped(summary)}' if summary else ''}\n")
    return "".join(lines)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
