"""Web pages and fragments, such as Podcasting 2.0's transcripts."""

import re
from collections.abc import Mapping

from segmenter.formats.readers.bounds import count_matches, refuse_dense_markup
from segmenter.formats.readers.documents.collector import Collector, Tags

_HEADINGS = "h1 h2 h3 h4 h5 h6".split()
_BLOCKS = "article blockquote dd details div dl dt figure footer header li main ol p pre section summary table ul"
_TAGS = Tags(
    blocks=frozenset([*_BLOCKS.split(), *_HEADINGS]),
    hidden=frozenset("aside audio button head nav noscript script select style svg template title video".split()),
    row="tr",
    cells=frozenset({"td", "th"}),
    signs={"br": "\n", "hr": "\n---\n", "footer": "---\n", "cite": " ", "time": " "} | dict.fromkeys(_HEADINGS, "# "),
)
_OPENS_HTML = re.compile(
    r"(?:\s*+(?:<\?xml[^>]{0,200}>|<!--.{0,2000}?-->)){0,9}+\s*+"
    rf"<(?:!doctype\s+html|html|head|body|meta|style|title|cite|time|span|b|strong|h\d|{'|'.join(_BLOCKS.split())})[\s>]",
    re.IGNORECASE | re.DOTALL,
)
# Enough for a tag around each word of a twelve-hour meeting.
_MOST_TAGS = 300_000
_MOST_GAPS = 1_200_000
# Each attribute and each wrapped line has a cost, and follows one of these.
_GAP = re.compile(r"""[\s/]++|["'](?=\w++=)""")
_LINE_WRAP = re.compile(r"[\t\r\n][ \t\r\n]*+")


def is_html(text: str) -> bool:
    """Markdown and plain text may open with a tag too, but few of their lines hold one."""
    found = _OPENS_HTML.match(text)
    return found is not None and ("html" in found[0].lower() or 8 * text.count("<") >= text.count("\n"))


class _Page(Collector):
    """Only in `pre` is a line of the source a line of the text."""

    _verbatim = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._verbatim += tag == "pre"
        super().start(tag, attributes)

    def end(self, tag: str) -> None:
        self._verbatim -= tag == "pre"
        super().end(tag)
        if tag in ("cite", "time"):
            self.data(" ")

    def data(self, text: str) -> None:
        super().data(text if self._verbatim else " " if text.isspace() else _LINE_WRAP.sub(" ", text))


def html_text(page: str) -> str:
    from lxml import etree  # type: ignore[import-untyped]

    refuse_dense_markup(page.count("<") + page.count("&"), _MOST_TAGS)
    if len(page) > 2 * _MOST_GAPS:
        refuse_dense_markup(count_matches(_GAP, page, _MOST_GAPS), _MOST_GAPS)
    parser = etree.HTMLParser(target=_Page(_TAGS), encoding="utf-8", huge_tree=True)
    return str(etree.fromstring(page.encode(errors="replace"), parser))
