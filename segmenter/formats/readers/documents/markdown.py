"""Markdown, a line at a time, so that lines keep their numbers. Signs that may be speech stay as they are."""

import re
from collections.abc import Iterable
from typing import Any

from segmenter.formats.readers.bounds import MOST_MARKUP, refuse_over
from segmenter.formats.readers.documents.bold import BOLD_END, mark_bold_names

# Markup that sets out a line, as speech never does: a heading, bold or a picture at its start, a link, or an escape.
_SETS_OUT_LINE = re.compile(
    r"#{1,6} |(?:[-*>|] |\d+\. )?(?:\W?\d[\d:.,]{2,12}\W{0,3} )?"
    r"(?:\*\*+[^\s*].*\*\*|__[A-Z]|[*_]\w[^*_]*+[*_]:|!\[|\\\[)|"
    r".{0,120}?(?:\]\((?:http|#|\.|/)|\\[-.](?!\w)|\\$|[*_][\[(]?\d+:\d\d)"
)
_MARKDOWN_SHARE = 0.1
# What the parser would take for markup in `f**k`, `2*3*4`, `__init__` and `1999. That year`.
_SPEECH = re.compile(r"(?<=[A-Za-z\d])\*++(?=[A-Za-z\d])|\b__[a-z_]{1,40}__\b|^\d+[.)](?= )")
# Exporters write `**Ana: **words`, which the specification does not take for bold.
_BOLD = re.compile(r"(?<![\w*\\])\*\*(?=[^\s*])([^*]{1,200})\*\*(?!\*)")
_LIST_OR_QUOTE = re.compile(r"^(?:[-*>] |\d{1,4}[.)] (?=[*\[]))++")
_MAY_BE_MARKED = re.compile(r"[*_`\\<&]|\]\(|!\[|^[#>+-]")
_MARKS = "*_[]!`\\<>&"
_LIST_MARKS = ("- ", "+ ", ". ", ") ", "\t")
# The parser holds all of a line's events at once, at about a kilobyte for each mark.
_MOST_MARKS_IN_LINE = 50_000
_PICTURE_DATA = re.compile(r"\[[^\[\]]{1,80}\]: <?data:")
_PICTURE_BY_REFERENCE = re.compile(r"!\[[^\[\]]{0,200}\]\[[^\[\]]{0,80}\]")
_TAG = re.compile(r"</?(a|b|br|div|em|font|i|img|mark|p|small|span|strong|sub|sup|u)\b[^<>]{0,500}>", re.I)
_ESCAPES = str.maketrans({sign: f"\\{sign}" for sign in "*_.)"})


def plain_lines(lines: list[str]) -> list[str]:
    """Without emphasis, links, pictures and escapes. A heading keeps one `#`.

    Unless markup sets out many of the lines, the file is plain text, and the other lines are not parsed.
    """
    set_out = [_SETS_OUT_LINE.match(line, 0, 1000) is not None for line in lines]
    if not any(set_out):
        return lines
    import pyromark

    refuse_over(MOST_MARKUP, sum(map("".join(lines).count, _MARKS)))
    marked = sum(is_set_out and not line.startswith("#") for line, is_set_out in zip(lines, set_out, strict=True))
    is_markdown = marked > max(1, _MARKDOWN_SHARE * sum(map(bool, lines)))
    # In plain text, a lone `- ` or `> ` is a sign in the speech.
    has_lists = is_markdown or sum(_LIST_OR_QUOTE.match(line) is not None for line in lines) > 1
    parser = pyromark.Markdown(options=pyromark.Options.ENABLE_HEADING_ATTRIBUTES)
    plain = []
    for line, is_set_out in zip(lines, set_out, strict=True):
        line = "" if _PICTURE_DATA.match(line) else _LIST_OR_QUOTE.sub("", line) if has_lists or is_set_out else line
        if (is_markdown or is_set_out) and _MAY_BE_MARKED.search(line):
            if len(line) > _MOST_MARKS_IN_LINE:
                refuse_over(_MOST_MARKS_IN_LINE, sum(map(line.count, (*_MARKS, *_LIST_MARKS))))
            line = _BOLD.sub(rf"\1{BOLD_END}", _PICTURE_BY_REFERENCE.sub("", line).removesuffix("\\"))
            events = list(parser.events(_SPEECH.sub(lambda found: found[0].translate(_ESCAPES), line)))
            # `[Ana]: Yes` would define a link, and show nothing.
            line = _text_of(events, line) if events else line
        plain.append(line)
    return mark_bold_names("\n".join(plain)).split("\n")


def _text_of(events: Iterable[Any], line: str) -> str:
    parts, in_picture = [], False
    # A tag that is not closed, within other text, is being spoken of.
    has_html = "</" in line or not _TAG.sub("", line).strip()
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
            parts.append(_TAG.sub(lambda tag: " " if has_html or tag[1].lower() in ("br", "img") else tag[0], value))
    return "".join(parts).replace("\n", " ").strip()
