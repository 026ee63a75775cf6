"""Captions in XML: TTML, which is also called DFXP, and YouTube's timed text."""

import re
from collections.abc import Mapping
from contextlib import suppress

from segmenter.errors import InputError
from segmenter.formats.clock import parse_time
from segmenter.formats.readers.bounds import refuse_dense_markup
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.subtitles.cues import Cue
from segmenter.formats.readers.subtitles.speech import cue_turns
from segmenter.limits import Limits, enforce
from segmenter.schema import Turn

_ROOT = re.compile(r"(?:\s*+<[?!][^>]{0,2000}>){0,9}+\s*+<(?:(?:\w{1,9}:)?tt|transcript|timedtext)[\s>]")
_COUNTED = re.compile(r"(\d{1,15}(?:\.\d{1,9})?)([tf])")
_MOST_TAGS = 600_000
_LONGEST_NAME = 200
_MOST_LINES = 4


def recognises(source: Source) -> bool:
    return _ROOT.match(source.text) is not None


def read(source: Source) -> list[Turn]:
    from lxml import etree  # type: ignore[import-untyped]

    refuse_dense_markup(sum(map(source.text.count, ("<", "/>", "&", "[", "{"))), _MOST_TAGS)
    refuse_dense_markup(source.text.count("="))
    parser = etree.XMLParser(target=_Captions(source.limits), encoding="utf-8", resolve_entities=False)
    try:
        cues = etree.fromstring(source.text.lstrip().encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise InputError("bad_file", f"Line {error.lineno}: this is not well-formed XML. Download it again.") from None
    return cue_turns(cues, source)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


class _Captions:
    """A parser target for lxml. A paragraph is a cue, timed by itself or else by the element around it."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._cues: list[Cue] = []
        self._per_second = {"t": 1.0, "f": 30.0}
        self._spans: list[tuple[float, float] | None] = [None]
        self._names: dict[str, str] = {}
        self._agent = ""
        self._parts: list[str] | None = None

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name, given = _local(tag), {_local(key): value for key, value in attributes.items()}
        if name == "tt":
            for unit, key in (("t", "tickRate"), ("f", "frameRate")):
                with suppress(KeyError, ValueError, OverflowError):
                    self._per_second[unit] = max(float(int(given[key])), 1.0)
        elif name == "br":
            self.data("\n")
        elif name in ("agent", "p", "text"):
            self._agent = given.get("id" if name == "agent" else "agent", "")
        if name in ("name", "p", "text"):
            self._parts = []
        self._spans.append(self._span(given) or self._spans[-1])

    def end(self, tag: str) -> None:
        name, span = _local(tag), self._spans.pop()
        if name not in ("name", "p", "text") or self._parts is None:
            return
        text = "".join(self._parts)
        lines = [line for part in text.split("\n", _MOST_LINES) if (line := part.strip().replace("\n", " "))]
        self._parts = None
        if name == "name":
            self._names[self._agent] = " ".join(lines)[:_LONGEST_NAME]
        elif lines and span is None:
            raise InputError("bad_file", f"Caption {len(self._cues) + 1:,} has no time that can be read. Give it one.")
        elif lines and span:
            voice = self._names.get(self._agent, self._agent)[:_LONGEST_NAME]
            self._cues.append(Cue(*span, lines=[f"<v {voice}>{lines[0]}", *lines[1:]] if voice else lines))
            enforce(self._limits, "turns", len(self._cues), at_least=True)

    def data(self, text: str) -> None:
        if self._parts is not None:
            self._parts.append(text)

    def doctype(self, *_: str) -> None:
        raise InputError("bad_file", "These captions declare a document type. Remove that line.")

    def close(self) -> list[Cue]:
        return self._cues

    def _span(self, given: dict[str, str]) -> tuple[float, float] | None:
        """YouTube's `t` and `d` are milliseconds."""
        if "t" in given:
            given = {"begin": f"{given['t']}ms", "dur": f"{given.get('d', 0)}ms"}
        start = self._seconds(given.get("begin") or given.get("start"))
        if start is None:
            return None
        end = self._seconds(given.get("end"))
        return start, start + (self._seconds(given.get("dur")) or 0.0) if end is None else end

    def _seconds(self, text: str | None) -> float | None:
        if text and (counted := _COUNTED.fullmatch(text)):
            return float(counted[1]) / self._per_second[counted[2]]
        return parse_time(text) if text else None
