"""The markup of Word documents. Tags go by their local names, since strict documents have another namespace."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import ClassVar, cast

from segmenter.errors import InputError
from segmenter.formats.readers.bounds import MOST_MARKUP, refuse_over
from segmenter.formats.readers.documents.bold import BOLD_END
from segmenter.formats.readers.documents.collector import Collector, span

# A built-in style's name is English in every language's Word. Its id is translated, as in `berschrift1`.
_MARKS_A_HEADING = {"name": re.compile(r"[Hh]eading \d|Title|Subtitle"), "outlineLvl": re.compile("[0-8]")}
_HEADING_ID = re.compile(r"\D*[1-9]")
_OFF = ("0", "false", "off")


def _value(attributes: Mapping[str, str], key: str = "val") -> str:
    return next((value for name, value in attributes.items() if name.rpartition("}")[2] == key), "")


class _Body(Collector):
    """It is given the styles first, and then the document."""

    BLOCKS = frozenset({"p", "tr"})
    CELLS = frozenset({"tc"})
    # Tab stops, pictures and text boxes, the reading above a word, and what tracked changes took out or restyled.
    HIDDEN = frozenset({"tabs", "drawing", "pict", "rt", "del", "moveFrom", "rPrChange", "pPrChange"})
    ASIDE = "drawing"
    SIGNS: ClassVar = {"br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}

    def __init__(self) -> None:
        super().__init__()
        self._in_text = self._is_empty = self._was_bold = False
        # Which of `heading`, `vanish` and `b` hold for each style, for the open paragraph, and for the open run.
        self._styles: dict[str, set[str]] = defaultdict(set)
        self._paragraph: set[str] = set()
        self._run: set[str] = set()

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = tag.rpartition("}")[2]
        self._in_text = name == "t"
        super().start(name, attributes)
        if not self._hidden:
            self._note_format(name, attributes)

    def _note_format(self, name: str, attributes: Mapping[str, str]) -> None:
        if name == "style":
            self._paragraph = self._run = self._styles[_value(attributes, "styleId")]
        elif name == "p":
            self._paragraph, self._run, self._is_empty = set(), set(), True
        elif name == "r":
            self._run = set(self._paragraph)
        elif name in ("pStyle", "rStyle"):
            style = _value(attributes)
            unlisted = {"heading"} if name == "pStyle" and _HEADING_ID.fullmatch(style) else set()
            (self._paragraph if name == "pStyle" else self._run).update(self._styles.get(style, unlisted))
        elif name in ("vanish", "b"):
            (self._run.discard if _value(attributes) in _OFF else self._run.add)(name)
        elif name in _MARKS_A_HEADING and _MARKS_A_HEADING[name].fullmatch(_value(attributes)):
            self._paragraph.add("heading")
        elif name == "gridSpan" and self._cells:
            self._cells[-1][1] = span(_value(attributes))

    def end(self, tag: str) -> None:
        name = tag.rpartition("}")[2]
        self._in_text = False
        if name == "p" and self._is_empty:
            self.add("\n")
        super().end(name)

    def data(self, text: str) -> None:
        if not self._in_text or "vanish" in self._run:
            return
        if not self._hidden:
            if self._is_empty and "heading" in self._paragraph and not self._cells:
                self.add("# ")
            if self._was_bold and "b" not in self._run:
                self.add(BOLD_END)
            self._is_empty, self._was_bold = False, "b" in self._run
        self.add(text)

    def doctype(self, *_: str) -> None:
        raise InputError("bad_file", "This Word document declares entities, which Word never does. Save it again.")


def word_text(document: bytes, styles: bytes | None) -> tuple[str, int]:
    from lxml import etree  # type: ignore[import-untyped]

    parts = [styles, document] if styles else [document]
    # An empty element costs as much as two tags.
    refuse_over(MOST_MARKUP, sum(part.count(mark) for part in parts for mark in (b"<", b"/>", b"&")))
    parser = etree.XMLParser(target=_Body(), resolve_entities=False)
    try:
        return cast(tuple[str, int], [etree.fromstring(part, parser) for part in parts][-1])
    except etree.XMLSyntaxError:
        raise InputError("bad_file", "This Word document is damaged. Download it again, or save it as text.") from None
