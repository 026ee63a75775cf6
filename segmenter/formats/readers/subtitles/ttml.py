"""Captions in XML: TTML, which is also called DFXP, and YouTube's timed text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import inf

from segmenter.errors import InputError
from segmenter.formats.clock import parse_time
from segmenter.formats.readers.bounds import MOST_MARKUP, refuse_over
from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.subtitles.cues import Cue
from segmenter.formats.readers.subtitles.speech import cue_pieces
from segmenter.formats.readers.timeline import ends_before_start
from segmenter.limits import Limits, enforce
from segmenter.text.tokens import ends_sentence

_ROOT = re.compile(r"(?:\s*+<[?!][^>]{0,2000}>){0,9}+\s*+<(?:(?:\w{1,9}:)?tt|transcript|timedtext)[\s>]")
_COUNTED = re.compile(r"(\d{1,15}(?:\.\d{1,9})?)([tf])")
_TIMECODE = re.compile(r"(\d\d:\d\d:\d\d):(\d\d)(?:\.\d{1,9})?")
_HOLD_TEXT = ("p", "text", "name", "speaker")
_NOT_SPEECH = ("desc", "title")
_RATE = re.compile(r"([1-9]\d{0,11})(?: +([1-9]\d{0,11}))?")
_RUBY = ("text", "textContainer", "delimiter")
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
    count = source.text.count("</p>") - source.text.count(">\n</p>") + source.text.count("</text>")
    enforce(source.limits, "turns", count, at_least=True)
    markup = source.text.lstrip().replace("\u00a0", " ").encode(errors="replace")
    try:
        for from_zero in (False, True):
            captions = _Captions(source.limits, from_zero)
            etree.fromstring(markup, etree.XMLParser(target=captions, encoding="utf-8", resolve_entities=False))
            if captions.has_early_child or not captions.has_late_child:
                break
    except etree.XMLSyntaxError as error:
        raise InputError("bad_file", f"Line {error.lineno}: this is not well-formed XML. Download it again.") from None
    return cue_pieces(captions.cues, source)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


@dataclass(slots=True)
class _Scope:
    """What an element has from itself, or else from the elements around it."""

    start: float = 0.0
    end: float = inf
    has_end: bool = False
    is_timed: bool = False
    is_hidden: bool = False
    agent: str = ""
    # In a sequence, each child's times count from `reached`, where the one before it ended.
    is_sequence: bool = False
    reached: float = 0.0


class _Captions:
    """A parser target for lxml. A paragraph is a cue, and so is a sentence within it that has a time.

    The standard counts a time from the start of the element around it, but many files count from zero. In those, no
    child's time is earlier than its parent's start, and some are too late for the standard's reading.
    """

    def __init__(self, limits: Limits, from_zero: bool) -> None:
        self.cues: list[Cue] = []
        self.has_early_child = self.has_late_child = False
        self._limits, self._from_zero = limits, from_zero
        self._per_second = {"t": 1.0, "f": 30.0, "timecode": 1.0}
        self._scopes = [_Scope()]
        self._names: dict[str, str] = {}
        # For each open element that holds text: its own scope, and its bits of text with theirs.
        self._open: list[tuple[_Scope, list[tuple[str, _Scope]]]] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name, given = _local(tag), {_local(key): value for key, value in attributes.items()}
        if name == "tt":
            self._set_rates(given)
        elif name == "br" or given.get("unit") == "word":
            # Apple Podcasts has nothing between its words.
            self.data("\n" if name == "br" else " ")
        around = self._scopes[-1]
        scope = self._timed(given, around)
        scope.is_hidden |= (
            name in _NOT_SPEECH or given.get("ruby") in _RUBY or (name == "metadata" and bool(self._open))
        )
        scope.agent = given.get("id" if name == "agent" else "agent") or given.get("speaker") or around.agent
        self._scopes.append(scope)
        if name in _HOLD_TEXT:
            self._open.append((scope, []))
        elif scope.start > around.start and self._open and self._ends_sentence():
            self._end_cue()

    def end(self, tag: str) -> None:
        name, scope = _local(tag), self._scopes.pop()
        around = self._scopes[-1]
        around.reached = max(around.reached, scope.end if scope.has_end else scope.reached)
        if name in ("name", "speaker"):
            text = " ".join("".join(text for text, _ in self._open.pop()[1]).split())[:_LONGEST_NAME]
            self._names[scope.agent if name == "name" else text] = text
            around.agent = text if name == "speaker" else around.agent
        elif name in _HOLD_TEXT:
            self._end_cue()
            self._open.pop()

    def data(self, text: str) -> None:
        if self._open and not self._scopes[-1].is_hidden:
            self._open[-1][1].append((text, self._scopes[-1]))

    def doctype(self, *_: str) -> None:
        raise InputError("bad_file", "These captions declare a document type. Remove that line.")

    def close(self) -> None:
        """lxml requires it."""

    def _ends_sentence(self) -> bool:
        return ends_sentence("".join(text[-40:] for text, _ in self._open[-1][1][-2:]).strip())

    def _end_cue(self) -> None:
        paragraph, bits = self._open[-1]
        text, scopes = "".join(text for text, _ in bits), [scope for text, scope in bits if text.strip()]
        bits.clear()
        if not scopes:
            return
        if not (timed := [scope for scope in scopes if scope.is_timed]):
            raise InputError("bad_file", f"Caption {len(self.cues) + 1:,} has no time that can be read. Give it one.")
        lines = [line for part in text.split("\n", _MOST_LINES) if (line := part.strip().replace("\n", " "))]
        if agent := paragraph.agent or scopes[0].agent:
            voice = self._names.get(agent, agent)[:_LONGEST_NAME].replace("<", "(").replace(">", ")")
            lines[0] = f"<v {voice}>{lines[0]}"
        end = max(scope.end if scope.end < inf else scope.start for scope in timed)
        self.cues.append(Cue(min(scope.start for scope in timed), end, lines=lines))
        enforce(self._limits, "turns", len(self.cues), at_least=True)

    def _set_rates(self, given: dict[str, str]) -> None:
        rates = {key: int(it[1]) / int(it[2] or 1) for key in given if (it := _RATE.fullmatch(given[key]))}
        multiplier = rates.get("frameRateMultiplier", 1)
        frames = self._per_second["f"] = rates.get("frameRate", 30) * multiplier
        self._per_second["t"] = rates.get("tickRate", frames if "frameRate" in rates else 1)
        # A timecode that drops no frames runs as much slower than the clock as its frames do.
        if given.get("timeBase") == "smpte" and given.get("dropMode", "nonDrop") == "nonDrop":
            self._per_second["timecode"] = multiplier

    def _timed(self, given: dict[str, str], around: _Scope) -> _Scope:
        """YouTube's `t` and `d` are milliseconds."""
        if "t" in given:
            given = {"begin": f"{given['t']}ms", "dur": f"{given.get('d')}ms"}
        begin, end, length = map(
            self._seconds, (given.get("begin") or given.get("start"), given.get("end"), given.get("dur"))
        )
        start = around.reached if around.is_sequence else around.start
        origin = 0.0 if self._from_zero and not around.is_sequence else start
        if begin is not None:
            start = origin + begin
            if around.start > 0 and not around.is_sequence:
                self.has_early_child |= ends_before_start(around.start, begin)
                self.has_late_child |= start >= around.end or begin == around.start
        ends = [base + time for base, time in ((origin, end), (start, length)) if time is not None]
        scope = replace(around, start=start, reached=start, end=min(ends, default=around.end), has_end=bool(ends))
        scope.is_timed |= begin is not None or bool(ends)
        scope.is_sequence = given.get("timeContainer") == "seq"
        return scope

    def _seconds(self, text: str | None) -> float | None:
        if text and (counted := _COUNTED.fullmatch(text)):
            return float(counted[1]) / self._per_second[counted[2]]
        if text and (timecode := _TIMECODE.fullmatch(text)) and (whole := parse_time(timecode[1])) is not None:
            return whole / self._per_second["timecode"] + float(timecode[2]) / self._per_second["f"]
        return parse_time(text) if text else None
