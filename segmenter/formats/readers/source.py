"""A file being read: its text, its JSON if it is JSON, and the warnings so far."""

import copy
import re
from collections import Counter
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, NamedTuple

from pydantic.alias_generators import to_camel, to_pascal, to_snake

from segmenter.errors import InputError, LimitError, Notice
from segmenter.formats.readers.bounds import MOST_MARKUP, refuse_over
from segmenter.formats.readers.decoding import decode, is_binary, not_text
from segmenter.formats.readers.documents.binary import document_text
from segmenter.formats.readers.documents.collector import holds_turns
from segmenter.formats.readers.documents.html import html_text, is_html
from segmenter.formats.readers.documents.pages import without_page_margins
from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.vendors.listings import Listing, find_listings
from segmenter.json_input import parse_json
from segmenter.limits import Limits, enforce
from segmenter.schema import TimeUnit

_OPENS_JSON = re.compile(r'\s*+(\{\s*+("|\}|$)|\[\s*+([{"\]]|\[\s*+([\["{\]]|[\d.]++,)|$))')
_NEXT_JSON_LINE = re.compile(r"\}[ \t]*+[\r\n]\s*+\{")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_WRAPPER = re.compile(r"(?:\s*+(?:```|//)[^\r\n]*+){1,20}")
# A CSV file with a header and one row, which has a quoted cell of several lines.
_ONE_CELL = re.compile(
    r'(?:[^\n]{0,500}\n)??(?:[^\n]{0,500}?[,;\t])??"([^"\n]*+(?:(?:""|\n)[^"\n]*+)++)"(?:[,;\t].{0,500})?\s*+'
)
_SVG = re.compile(r"(?:\s*+<[?!][^>]{0,2000}>){0,9}+\s*+<svg\b")
# Byte-order marks, zero-width spaces and marks of writing direction.
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_NO_BREAK_SPACES = "\u00a0\u2007\u202f"
_LINES_PER_TURN = 6
_SPARE_LINES = 1000
_HEADER_WORDS = 8
_MOST_REPEATS = 3
_ENDS = ("0", "-1")


def at_line(number: int, message: str) -> InputError:
    return InputError("bad_file", f"Line {number}: {message}")


@cache
def _spellings(key: str) -> tuple[str, ...]:
    """A vendor's key as its SDKs for various languages write it.

    >>> _spellings("speaker_id")
    ('speaker_id', 'speakerId', 'SpeakerId')
    """
    snake = to_snake(key)
    return tuple(dict.fromkeys((key, snake, to_camel(snake), to_pascal(snake))))


def _unwrapped(text: str) -> str:
    """Without what a chat window, a terminal or a spreadsheet puts around a text. Lines keep their numbers."""
    refuse_over(MOST_MARKUP, text.count("\x1b"))
    text = _COLOUR.sub("", text.lstrip(_INVISIBLE).rstrip("\x00\x1a"))
    if wrapper := _WRAPPER.match(text):
        return "\n" * wrapper[0].count("\n") + text[wrapper.end() :].rstrip().removesuffix("```")
    if (cell := _ONE_CELL.fullmatch(text)) and holds_turns(cell[1]):
        return "\n" * text.count("\n", 0, cell.start(1)) + cell[1].replace('""', '"')
    return text


class Source:
    def __init__(
        self, data: bytes | str, time_unit: TimeUnit | None, limits: Limits, encoding: str | None = None
    ) -> None:
        # How many of the caller's units of time make a second.
        self.per_second = {"s": 1.0, "ms": 1e3, None: None}[time_unit]
        self.limits = limits
        self.warnings: list[Notice] = []
        # How many lines were not taken for speech, by where they stand.
        self.skipped: Counter[str] = Counter()
        # Where `document` is in the file.
        self.location: tuple[str | int, ...] = ()
        # How many characters of a document are not in `text`, though its reader would see them.
        self.left_out = 0
        if isinstance(data, str):
            text = data
        elif data.startswith((b"PK\x03\x04", b"%PDF")):
            text, self.left_out = document_text(data)
        else:
            text, self.warnings = decode(data, encoding)
        text = _unwrapped(text)
        if _SVG.match(text):
            raise not_text("image/svg+xml")
        self.is_web_page = is_html(text)
        self.text, self.left_out = html_text(text) if self.is_web_page else (text, self.left_out)

    def warn(self, code: str, message: str) -> None:
        if all(warning["code"] != code for warning in self.warnings):
            self.warnings.append({"code": code, "message": message})

    @cached_property
    def is_json(self) -> bool:
        return _OPENS_JSON.match(self.text) is not None

    @cached_property
    def document(self) -> Any:
        """The file as JSON. Several objects, one a line, are read as an array."""
        text, joints = _NEXT_JSON_LINE.subn("},\n{", self.text)
        if joints and text.lstrip().startswith("{"):
            return parse_json(f"[{text}]".encode(errors="surrogatepass"))
        return parse_json(self.text.encode(errors="surrogatepass"))

    @cached_property
    def listings(self) -> list[Listing]:
        return find_listings(self.document, self.limits)

    def part(self, step: str | int) -> "Source":
        """A value of the JSON, to be read as if it were the whole file."""
        part = copy.copy(self)
        part.document, part.location = self.document[step], (*self.location, step)
        vars(part).pop("listings", None)
        return part

    @cached_property
    def raw_lines(self) -> list[str]:
        most = _LINES_PER_TURN * self.limits.max_turns + _SPARE_LINES
        text = self.text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        if (count := text.count("\n")) > most:
            message = f"The file has {count:,} lines, and the limit is {most:,}. Raise SEGMENTER_MAX_TURNS."
            raise LimitError("too_many_turns", message)
        self._refuse_too_many_words(text, count + 1)
        if is_binary(text):
            raise not_text("")
        for sign in _INVISIBLE + _NO_BREAK_SPACES:
            text = text.replace(sign, " " * (sign in _NO_BREAK_SPACES))
        return text.split("\n")

    def _refuse_too_many_words(self, text: str, lines: int) -> None:
        """Names and times are not words, and captions may show each word three times."""
        repeats = _MOST_REPEATS if "-->" in text else 1
        spare = _HEADER_WORDS * min(lines, self.limits.max_turns) + _SPARE_LINES
        most = repeats * self.limits.max_words + spare
        if len(text) > 2 * most:
            enforce(self.limits, "words", (len(text.split(None, most)) - spare + repeats - 1) // repeats, at_least=True)

    @cached_property
    def lines(self) -> list[str]:
        return [line.strip() for line in without_page_margins(self.raw_lines)]

    def at(self, path: str, absent: Any = None) -> Any:
        """What the JSON has at a path such as `words.0.text`. Keys match in snake, camel or Pascal case."""
        node = self.document if self.is_json else absent
        for step in path.split("."):
            if isinstance(node, dict) and step not in _ENDS:
                node = next((node[key] for key in _spellings(step) if key in node), absent)
            else:
                node = node[int(step)] if isinstance(node, list) and node and step in _ENDS else absent
        return node

    def has(self, *paths: str) -> bool:
        """Whether the file is JSON with something, even null, at any of these paths."""
        return any(self.at(path, absent=...) is not ... for path in paths)


class Reader(NamedTuple):
    recognises: Callable[[Source], bool]
    # Times are in seconds.
    read: Callable[[Source], list[Piece]]
