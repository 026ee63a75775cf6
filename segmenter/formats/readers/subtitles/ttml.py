"""Captions in XML: TTML, which is also called DFXP, and YouTube's timed text.

ttconv is only the tests' reference: it drops speakers, and resolves times in quadratic time.
"""

import re
from dataclasses import dataclass, replace
from math import inf
from typing import Any

from segmenter.errors import InputError
from segmenter.formats.clock import parse_time
from segmenter.formats.readers.bounds import MOST_MARKUP, refuse_over
from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.source import Source, at_line
from segmenter.formats.readers.subtitles.cues import Cue
from segmenter.formats.readers.subtitles.speech import cue_pieces
from segmenter.formats.readers.timeline import ends_before_start
from segmenter.limits import enforce
from segmenter.text.tokens import ends_sentence

_ROOT = re.compile(r"(?:\s*+<[?!][^>]{0,2000}>){0,9}+\s*+<(?:(?:\w{1,9}:)?tt|transcript|timedtext)[\s>]")
_COUNTED = re.compile(r"(\d{1,15}(?:\.\d{1,9})?)([tf])")
_TIMECODE = re.compile(r"(\d\d:\d\d:\d\d):(\d\d)(?:\.\d{1,9})?")
_NOT_SPEECH = ("desc", "title", "metadata", "speaker")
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
    if "<!DOCTYPE" in source.text:
        raise InputError("bad_file", "These captions declare a document type. Remove that line.")
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(source.text.lstrip().replace("\u00a0", " ").encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise InputError("bad_file", f"Line {error.lineno}: this is not well-formed XML. Download it again.") from None
    names = {_attributes(agent).get("id"): agent.findtext("{*}name") for agent in root.iter("{*}agent")}
    for speaker in root.iterfind(".//{*}speaker"):
        speaker.getparent().set("speaker", speaker.text or "")
    captions = _Captions(root, from_zero=False)
    if captions.has_late_child and not captions.has_early_child:
        captions = _Captions(root, from_zero=True)
    return cue_pieces([_cue(bits, names) for bits in captions.cues if any(text.strip() for text, _ in bits)], source)


def _attributes(element: Any) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}


@dataclass(slots=True)
class _Scope:
    """What an element has from itself, or else from the elements around it."""

    start: float = 0.0
    end: float = inf
    has_end: bool = False
    is_timed: bool = False
    paragraph: Any = None
    agent: str = ""
    # In a sequence, each child's times count from `reached`, where the one before it ended.
    is_sequence: bool = False
    reached: float = 0.0


def _cue(bits: list[tuple[str, _Scope]], names: dict[str | None, str | None]) -> Cue:
    scopes = [scope for text, scope in bits if text.strip()]
    if not (timed := [scope for scope in scopes if scope.is_timed]):
        raise at_line(scopes[0].paragraph.sourceline, "this caption has no time that can be read. Give it one.")
    parts = "".join(text for text, _ in bits).split("\n", _MOST_LINES)
    lines = [line for part in parts if (line := part.strip().replace("\n", " "))]
    if voice := (names.get(scopes[0].agent) or scopes[0].agent)[:_LONGEST_NAME]:
        lines[0] = f"<v {voice.replace('<', '(').replace('>', ')')}>{lines[0]}"
    end = max(scope.end if scope.end < inf else scope.start for scope in timed)
    return Cue(min(scope.start for scope in timed), end, lines=lines)


class _Captions:
    """A paragraph is a cue, and so is a sentence within it that has a time.

    The standard counts a time from the start of the element around it, but many files count from zero. In those, no
    child's time is earlier than its parent's start, and some are too late for the standard's reading.
    """

    def __init__(self, root: Any, from_zero: bool) -> None:
        # For each cue, its bits of text with their scopes.
        self.cues: list[list[tuple[str, _Scope]]] = []
        self.has_early_child = self.has_late_child = False
        self._from_zero, given = from_zero, _attributes(root)
        rates = {key: int(it[1]) / int(it[2] or 1) for key in given if (it := _RATE.fullmatch(given[key]))}
        multiplier = rates.get("frameRateMultiplier", 1)
        frames = rates.get("frameRate", 30) * multiplier
        self._per_second = {"f": frames, "t": rates.get("tickRate", frames if "frameRate" in rates else 1)}
        # A timecode that drops no frames runs as much slower than the clock as its frames do.
        is_slow = given.get("timeBase") == "smpte" and given.get("dropMode", "nonDrop") == "nonDrop"
        self._per_second["timecode"] = multiplier if is_slow else 1
        self._visit(root, _Scope())

    def _visit(self, element: Any, around: _Scope) -> None:
        name, given = element.tag.rpartition("}")[2], _attributes(element)
        if name in _NOT_SPEECH or given.get("ruby") in _RUBY:
            return
        scope = self._timed(given, around)
        scope.agent = given.get("agent") or given.get("speaker") or around.agent
        scope.paragraph = element if name in ("p", "text") else around.paragraph
        # Apple Podcasts has nothing between its words.
        self._add(("\n" if name == "br" else " " if given.get("unit") == "word" else "") + (element.text or ""), scope)
        for child in element:
            self._visit(child, scope)
            self._add(child.tail or "", scope)
        around.reached = max(around.reached, scope.end if scope.has_end else scope.reached)

    def _add(self, text: str, scope: _Scope) -> None:
        if not text or scope.paragraph is None:
            return
        last = self.cues[-1][-2:] if self.cues else [("", _Scope())]
        opens_sentence = scope.start > last[-1][1].start and ends_sentence("".join(it[-40:] for it, _ in last).strip())
        if opens_sentence or scope.paragraph is not last[-1][1].paragraph:
            self.cues.append([])
        self.cues[-1].append((text, scope))

    def _timed(self, given: dict[str, str], around: _Scope) -> _Scope:
        """YouTube's `t` and `d` are milliseconds."""
        if "t" in given:
            given = {"begin": f"{given['t']}ms", "dur": f"{given.get('d')}ms"}
        begin = self._seconds(given.get("begin") or given.get("start"))
        end, length = self._seconds(given.get("end")), self._seconds(given.get("dur"))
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
