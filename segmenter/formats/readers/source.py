"""A file being read: its text, its JSON if it is JSON, and the warnings so far."""

import re
from functools import cache, cached_property
from typing import Any, TypeVar

import chardet
from pydantic import TypeAdapter, ValidationError

from segmenter.errors import InputError, LimitError, Notice, from_validation
from segmenter.json_input import parse_json
from segmenter.limits import Limits
from segmenter.schema import TimeUnit

Shape = TypeVar("Shape")

_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp932 cp949 gb18030"
_OPENS_JSON = re.compile(r'\s*+(\{\s*+("|\}|$)|\[\s*+([{"\]]|\[\s*+[\["{\]]|$))')
_NEXT_JSON_LINE = re.compile(r"(?<=\})[ \t]*+[\r\n]\s*+(?=\{)")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_WRAPPER = re.compile(r"(?:\s*+(?:```|//)[^\r\n]*+){1,20}")
_LINES_PER_TURN = 6
_SPARE_LINES = 1000


def at_line(number: int, message: str) -> InputError:
    return InputError("bad_file", f"Line {number}: {message}")


def _decode(data: bytes) -> str:
    try:
        found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS.split())
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError:
        raise InputError("unknown_format", "This is not a text file. Export the transcript as text.") from None


def _unwrapped(text: str) -> str:
    """Without what a chat window or a terminal adds to pasted text. Lines keep their numbers."""
    text = _COLOUR.sub("", text.lstrip("\ufeff").rstrip("\x00\x1a"))
    if wrapper := _WRAPPER.match(text):
        return "\n" * wrapper[0].count("\n") + text[wrapper.end() :].rstrip().removesuffix("```")
    return text


class Source:
    def __init__(self, data: bytes | str, time_unit: TimeUnit | None, limits: Limits) -> None:
        self.text = _unwrapped(data if isinstance(data, str) else _decode(data))
        self.time_unit = time_unit
        self.limits = limits
        self.warnings: list[Notice] = []

    def warn(self, code: str, message: str) -> None:
        self.warnings.append({"code": code, "message": message})

    @cached_property
    def is_json(self) -> bool:
        return _OPENS_JSON.match(self.text) is not None

    @cached_property
    def document(self) -> Any:
        """The file as JSON. Several objects, one a line, are read as an array."""
        text, joints = _NEXT_JSON_LINE.subn(",\n", self.text)
        if joints and text.lstrip().startswith("{"):
            return parse_json(f"[{text}]".encode(errors="surrogatepass"))
        return parse_json(self.text.encode(errors="surrogatepass"))

    @cached_property
    def raw_lines(self) -> list[str]:
        most = _LINES_PER_TURN * self.limits.max_turns + _SPARE_LINES
        text = self.text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        if (count := text.count("\n")) > most:
            message = f"The file has {count:,} lines, and the limit is {most:,}. Raise SEGMENTER_MAX_TURNS."
            raise LimitError("too_many_turns", message)
        if _BINARY.search(text):
            raise InputError("unknown_format", "This is not a text file. Export the transcript as text.")
        return text.replace("\ufeff", "").split("\n")

    @cached_property
    def lines(self) -> list[str]:
        return [line.strip() for line in self.raw_lines]

    def has(self, *path: str | int) -> bool:
        """Whether the file is JSON with something, even null, at this path."""
        node = self.document if self.is_json else None
        for step in path:
            in_object = isinstance(node, dict) and step in node
            if not (in_object or (isinstance(node, list) and step == 0 and node)):
                return False
            node = node[step]  # type: ignore[index]
        return self.is_json

    def parse(self, shape: type[Shape]) -> Shape:
        """The JSON, checked against a vendor's shape. An error names the field."""
        try:
            result: Shape = _adapter(shape).validate_python(self.document)  # type: ignore[arg-type]
        except ValidationError as error:
            raise from_validation(error) from None
        return result


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
