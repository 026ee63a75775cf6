"""Captions in XML: TTML, which is also called DFXP, and YouTube's timed text."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from segmenter.errors import InputError
from segmenter.formats.clock import parse_time
from segmenter.formats.readers.bounds import MOST_MARKUP, refuse_over
from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.subtitles.cues import Cue
from segmenter.formats.readers.subtitles.speech import cue_pieces
from segmenter.formats.readers.timeline import ends_before_start
from segmenter.limits import Limits, enforce

_ROOT = re.compile(r"(?:\s*+<[?!][^>]{0,2000}>){0,9}+\s*+<(?:(?:\w{1,9}:)?tt|transcript|timedtext)[\s>]")
_COUNTED = re.compile(r"(\d{1,15}(?:\.\d{1,9})?)([tf])")
_TIMECODE = re.compile(r"(\d\d:\d\d:\d\d):(\d\d)(?:\.\d{1,9})?")
_HOLD_TEXT = ("p", "text", "name", "speaker")
_NOT_SPEECH = ("desc", "title")
_MOST_TAGS = 600_000
_LONGEST_NAME = 200
_MOST_LINES = 4


def recognises(source: Source) -> bool:
    return _ROOT.match(source.text) is not None


def read(source: Source) -> list[Piece]:
    from lxml import etree  # type: ignore[import-untyped]

    refuse_over(_MOST_TAGS, sum(map(source.text.count, ("<", "/>", "&", "[", "{"))))
    refuse_over(MOST_MARKUP, source.text.count("="))
    # YouTube has an empty paragraph for each full one.
    captions = source.text.count("</p>") - source.text.count(">\n</p>") + source.text.count("</text>")
    enforce(source.limits, "turns", captions, at_least=True)
    parser = etree.XMLParser(target=_Captions(source.limits), encoding="utf-8", resolve_entities=False)
    try:
        cues = etree.fromstring(source.text.lstrip().encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise InputError("bad_file", f"Line {error.lineno}: this is not well-formed XML. Download it again.") from None
    return cue_pieces(cues, source)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


class _Scope(NamedTuple):
    """What an element has from itself, or else from the elements around it."""

    span: tuple[float, float] | None = None
    # The sum of the starts around the element that gave the span.
    offset: float = 0.0
    agent: str = ""


class _Captions:
    """A parser target for lxml. A paragraph is a cue."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._cues: list[Cue] = []
        self._offsets: list[float] = []
        self._is_relative = False
        self._per_second = {"t": 1.0, "f": 30.0}
        self._scopes = [_Scope()]
        self._names: dict[str, str] = {}
        # The text of each open element that holds any.
        self._parts: list[list[str]] = []
        self._hidden = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name, given = _local(tag), {_local(key): value for key, value in attributes.items()}
        if name == "tt":
            for unit, key in (("t", "tickRate"), ("f", "frameRate")):
                with suppress(KeyError, ValueError, OverflowError):
                    self._per_second[unit] = max(float(int(given[key])), 1.0)
        elif name == "br":
            self.data("\n")
        elif name in _HOLD_TEXT:
            self._parts.append([])
        elif given.get("unit") == "word":
            # Apple Podcasts has nothing between its words.
            self.data(" ")
        self._hidden += name in _NOT_SPEECH
        span, offset, agent = around = self._scopes[-1]
        if own := self._span(given):
            if around.span and name != "span":
                offset += around.span[0]
                self._is_relative |= ends_before_start(around.span[0], own[0])
            span = own
        agent = given.get("id" if name == "agent" else "agent") or given.get("speaker") or agent
        self._scopes.append(_Scope(span, offset, agent))

    def end(self, tag: str) -> None:
        name, (span, offset, agent) = _local(tag), self._scopes.pop()
        self._hidden -= name in _NOT_SPEECH
        if name not in _HOLD_TEXT:
            return
        text = "".join(self._parts.pop())
        lines = [line for part in text.split("\n", _MOST_LINES) if (line := part.strip().replace("\n", " "))]
        if name == "name":
            self._names[agent] = " ".join(lines)[:_LONGEST_NAME]
        elif name == "speaker":
            self._scopes[-1] = self._scopes[-1]._replace(agent=" ".join(lines))
        elif lines and span is None:
            raise InputError("bad_file", f"Caption {len(self._cues) + 1:,} has no time that can be read. Give it one.")
        elif lines and span:
            voice = self._names.get(agent, agent)[:_LONGEST_NAME].replace("<", "(").replace(">", ")")
            self._cues.append(Cue(*span, lines=[f"<v {voice}>{lines[0]}", *lines[1:]] if voice else lines))
            self._offsets.append(offset)
            enforce(self._limits, "turns", len(self._cues), at_least=True)

    def data(self, text: str) -> None:
        if self._parts and not self._hidden:
            self._parts[-1].append(text)

    def doctype(self, *_: str) -> None:
        raise InputError("bad_file", "These captions declare a document type. Remove that line.")

    def close(self) -> list[Cue]:
        """The standard counts a time from the start of the element around it, but many files count from zero."""
        for cue, offset in zip(self._cues, self._offsets, strict=True) if self._is_relative else ():
            cue.start, cue.end = cue.start + offset, cue.end + offset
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
        if text and (timecode := _TIMECODE.fullmatch(text)) and (whole := parse_time(timecode[1])) is not None:
            return whole + float(timecode[2]) / self._per_second["f"]
        return parse_time(text) if text else None
