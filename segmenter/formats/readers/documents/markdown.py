"""Markdown, a line at a time: lines keep their numbers, and one with no markup stays exactly as it is."""

import re
from collections.abc import Iterable
from typing import Any

from segmenter.formats.readers.bounds import MOST_MARKUP, refuse_over

_SHOWS_MARKDOWN = re.compile(r"#{1,6} |(?:[-*>] )?(?:[*_]{1,2}\w|!\[|\\\[)|.{0,120}?(?:\*\*[^\s*]|\]\(|\\[-.]|\\$)")
_MAY_BE_MARKED = re.compile(r"[*_`\\<&]|\]\(|!\[|^[#>+-]")
_MARKS = "*_[]!`\\<>&"
_LIST_MARKS = ("- ", "+ ", ". ", ") ", "\t")
# The parser holds all of a line's events at once, at about a kilobyte for each mark.
_MOST_MARKS_IN_LINE = 50_000
_PICTURE_DATA = re.compile(r"\[[^\[\]]{1,80}\]: <?data:")
_PICTURE_BY_REFERENCE = re.compile(r"!\[[^\[\]]{0,200}\]\[[^\[\]]{0,80}\]")
_TAG = re.compile(r"</?(?:a|b|br|div|em|font|i|img|mark|p|small|span|strong|sub|sup|u)\b[^<>]{0,500}>", re.I)


def plain_lines(lines: list[str]) -> list[str]:
    """Without emphasis, links, pictures and escapes, if this is Markdown. A heading keeps one `#`."""
    if not any(map(_SHOWS_MARKDOWN.match, lines)):
        return lines
    import pyromark

    text = "".join(lines)
    refuse_over(MOST_MARKUP, sum(map(text.count, _MARKS)))
    parser = pyromark.Markdown(options=pyromark.Options.ENABLE_HEADING_ATTRIBUTES)
    plain = []
    for line in lines:
        if _PICTURE_DATA.match(line):
            line = ""
        elif _MAY_BE_MARKED.search(line):
            if len(line) > _MOST_MARKS_IN_LINE:
                refuse_over(_MOST_MARKS_IN_LINE, sum(map(line.count, (*_MARKS, *_LIST_MARKS))))
            line = _PICTURE_BY_REFERENCE.sub("", line).removesuffix("\\")
            events = list(parser.events(line))
            # `[Ana]: Yes` would define a link, and show nothing.
            line = _text_of(events) if events else line
        plain.append(line)
    return plain


def _text_of(events: Iterable[Any]) -> str:
    parts, in_picture = [], False
    for event in events:
        kind, value = (event, "") if isinstance(event, str) else next(iter(event.items()))
        if kind in ("Start", "End") and "Image" in value:
            in_picture = kind == "Start"
        elif kind == "Start" and "Heading" in value:
            parts.append("# ")
        elif kind == "Rule":
            parts.append("---")
        elif kind in ("Text", "Code") and not in_picture:
            parts.append(value)
        elif kind in ("Html", "InlineHtml") and not value.startswith("<!--"):
            parts.append(_TAG.sub(" ", value))
    # Exporters write `**Ana: **words`, which the specification does not take for bold.
    return "".join(parts).replace("**", "").strip()
