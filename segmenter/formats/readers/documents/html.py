"""Web pages and fragments, such as Podcasting 2.0's transcripts."""

import re
from collections.abc import Mapping
from typing import cast

from segmenter.formats.readers.bounds import count_matches, refuse_over
from segmenter.formats.readers.documents.bold import BOLD_END
from segmenter.formats.readers.documents.collector import CLOCK_ALONE, Collector

_HEADINGS = "h1 h2 h3 h4 h5 h6".split()
_BLOCKS = "article blockquote dd details div dl dt figure footer header li main ol p pre section summary table ul"
_OPENS_HTML = re.compile(
    r"(?:\s*+(?:<\?xml[^>]{0,200}>|<!--.{0,2000}?-->)){0,9}+\s*+"
    rf"<(?:!doctype\s+html|html|head|body|meta|style|title|cite|time|span|b|strong|h\d|{'|'.join(_BLOCKS.split())})[\s>]",
    re.IGNORECASE | re.DOTALL,
)
# Enough for a tag around each word of a twelve-hour meeting.
_MOST_TAGS = 300_000
_MOST_GAPS = 1_200_000
# The parser looks for each closing tag among all the open ones.
_MOST_SEARCHING = 100_000_000
_CHUNK = 65_536
# Attributes and wrapped lines cost time to parse, and each follows one of these.
_GAP = re.compile(r"""[\s/]++|["'](?=\w++=)""")
_LINE_WRAP = re.compile(r"[\t\r\n][ \t\r\n]*+")


def is_html(text: str) -> bool:
    """Markdown and plain text may open with a tag too, but few of their lines hold one."""
    found = _OPENS_HTML.match(text)
    return found is not None and ("html" in found[0].lower() or 8 * text.count("<") >= text.count("\n"))


class _Page(Collector):
    """Only in `pre` is a line of the source a line of the text."""

    BLOCKS = frozenset([*_BLOCKS.split(), *_HEADINGS, "tr"])
    CELLS = frozenset({"td", "th"})
    HIDDEN = frozenset("aside audio nav noscript rp rt script select style svg template title video".split())
    ASIDE = "aside"
    SIGNS = {"br": "\n", "hr": "\n---\n", "footer": "---\n", "cite": " ", "time": " "} | dict.fromkeys(_HEADINGS, "# ")

    def __init__(self, deepest: int) -> None:
        super().__init__()
        self._deepest = deepest
        self._depth = self._verbatim = self._buttons = 0
        self._is_new_span = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        refuse_over(self._deepest, self._depth, "tags inside one another")
        self._verbatim += tag == "pre"
        self._buttons += tag == "button"
        self._is_new_span = tag == "span"
        super().start(tag, attributes)

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._verbatim -= tag == "pre"
        self._buttons -= tag == "button"
        super().end(tag)
        if tag in ("cite", "time"):
            self.data(" ")
        elif tag in ("b", "strong"):
            self.add(BOLD_END)

    def data(self, text: str) -> None:
        # A button that plays from a time shows that time.
        if self._buttons and not CLOCK_ALONE.fullmatch(text.strip()):
            return
        # Styles, not spaces, may be all that parts a name from its speech.
        if self._is_new_span and text[:1].isupper() and self._ends_in_word():
            self.add("\t")
        self._is_new_span = False
        self.add(text if self._verbatim else " " if text.isspace() else _LINE_WRAP.sub(" ", text))


def html_text(page: str) -> tuple[str, int]:
    from lxml import etree  # type: ignore[import-untyped]

    refuse_over(_MOST_TAGS, page.count("<") + page.count("&"))
    if len(page) > 2 * _MOST_GAPS:
        refuse_over(_MOST_GAPS, count_matches(_GAP, page, _MOST_GAPS))
    target = _Page(deepest=_MOST_SEARCHING // (1 + page.count("<")))
    parser = etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True)
    # In chunks, since the parser goes on to the end of what it was given after its target has refused.
    for first in range(0, len(page), _CHUNK):
        parser.feed(page[first : first + _CHUNK].encode(errors="replace"))
    return cast(tuple[str, int], parser.close())
