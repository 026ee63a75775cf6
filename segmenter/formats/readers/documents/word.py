"""Word documents. Only the main part is unpacked, and only so far."""

import io
import re
import zipfile
import zlib
from collections.abc import Mapping
from typing import ClassVar

from segmenter.errors import InputError, LimitError
from segmenter.formats.readers.bounds import MOST_MARKUP, refuse_over
from segmenter.formats.readers.documents.collector import Collector

_MAIN_PART = re.compile(r"word/document\d*\.xml")
_MOST_UNPACKED_BYTES = 32 * 2**20
_MOST_PARTS = 10_000


class _Body(Collector):
    """Tags go by their local names, since strict and ordinary documents differ in their namespace."""

    BLOCKS = frozenset({"p", "tr"})
    CELLS = frozenset({"tc"})
    # Tab stops, pictures and text boxes, and what tracked changes took out.
    HIDDEN = frozenset({"tabs", "drawing", "pict", "del", "moveFrom"})
    SIGNS: ClassVar = {"br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}
    _in_text = _is_empty = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = tag.rpartition("}")[2]
        self._in_text = name == "t"
        self._is_empty = name == "p" or (self._is_empty and not self._in_text)
        super().start(name, attributes)
        if name == "pStyle" and any(style.startswith("Heading") for style in attributes.values()):
            self.add("# ")

    def end(self, tag: str) -> None:
        name = tag.rpartition("}")[2]
        self._in_text = False
        if name == "p" and self._is_empty:
            self.add("\n")
        super().end(name)

    def data(self, text: str) -> None:
        if self._in_text:
            self.add(text)

    def doctype(self, *_: str) -> None:
        raise InputError("bad_file", "This Word document declares entities, which Word never does. Save it again.")


def word_text(data: bytes) -> str:
    from lxml import etree  # type: ignore[import-untyped]

    markup = _main_part(data)
    # An empty element costs as much as two tags.
    refuse_over(MOST_MARKUP, markup.count(b"<") + markup.count(b"/>") + markup.count(b"&"))
    try:
        return str(etree.fromstring(markup, etree.XMLParser(target=_Body(), resolve_entities=False)))
    except etree.XMLSyntaxError:
        raise InputError("bad_file", "This Word document is damaged. Download it again, or save it as text.") from None


def _main_part(data: bytes) -> bytes:
    markup = None
    if data.count(b"PK\x01\x02") <= _MOST_PARTS:
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                part = next((part for part in archive.infolist() if _MAIN_PART.fullmatch(part.filename)), None)
                # Word only deflates, and the other methods cannot be stopped part of the way.
                if part and part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    with archive.open(part) as stream:
                        markup = stream.read(_MOST_UNPACKED_BYTES + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
            message = "This is not a text file, and as a Word document it is damaged. Download it again."
            raise InputError("unknown_format", message) from None
    if markup is None:
        message = "This is not a text file or a Word document. Unpack it if it is a zip, or save a spreadsheet as CSV."
        raise InputError("unknown_format", message)
    if len(markup) > _MOST_UNPACKED_BYTES:
        message = f"This Word document unpacks to over the limit of {_MOST_UNPACKED_BYTES:,} bytes. Save it as text."
        raise LimitError("body_too_large", message)
    return markup
