"""What WebVTT, SRT and SBV share: blocks of an optional id, a timing line and text."""

import re
from dataclasses import dataclass, field
from itertools import islice, pairwise

from segmenter.formats.clock import parse_time
from segmenter.formats.readers.bounds import MOST_MARKUP, refuse_over
from segmenter.formats.readers.pieces import LONGEST_LABEL
from segmenter.formats.readers.source import Source, at_line
from segmenter.formats.readers.timeline import Span, refuse_backward
from segmenter.limits import enforce

_ARROW = r"\s{0,9}(?:-{1,3} ?>|[–—]-?>|→|--&gt;)\s{0,9}"
TIMING = re.compile(rf"(-?\d[-\d:.,]{{0,30}}){_ARROW}(-?\d[-\d:.,]{{0,30}})(?:\s+[A-Za-z]\w{{0,12}}:.*)?", re.ASCII)
SBV_TIMING = re.compile(r"(\d{1,3}:\d\d:\d\d\.\d{1,3}) ?, ?(\d{1,3}:\d\d:\d\d\.\d{1,3})", re.ASCII)
_DAMAGED_TIMING = re.compile(
    r"\d?\d:\d\d:\d\d[.,]\d|\d\d:[\d:]{0,8}$|\S{0,20}\s?-->\s?-?\d+:|\d[\d:.,]{2,20}\S{0,9}\s?-->"
)
_UNPADDED = re.compile(r"-?\d+:(-?\d:\d+|\d+:-?\d)(\.|$)")
# YouTube's, for the time of each word.
_TAGS_PER_WORD = 3
_KEYWORD = re.compile(r"(NOTE|WEBVTT)(\s|$)|(STYLE|REGION)$")


@dataclass(slots=True)
class Cue:
    start: float
    end: float
    id: str | None = None
    lines: list[str] = field(default_factory=list)
    # Files that were joined keep their headers.
    ends_file: bool = False


def parse_cues(source: Source) -> list[Cue]:
    lines = source.lines
    # Counted before any parsing. Rolling captions have two cues to a turn, and highlights a few more.
    cues_per_turn = 2 if any(sign in source.text for sign in ("<c", "<u>", "<font", "align:")) else 1
    marks = max(source.text.count(mark) for mark in ("-->", "<v", "<V"))
    enforce(source.limits, "turns", marks // cues_per_turn, at_least=True)
    refuse_over(MOST_MARKUP, sum(map(source.text.count, "&[{")) + source.text.count("<") // _TAGS_PER_WORD)
    timed = ((i, found) for i, line in enumerate(lines) if line[:1] in "-0123456789" and (found := _timing(line)))
    timings = dict(islice(timed, cues_per_turn * (source.limits.max_turns + 1)))
    enforce(source.limits, "turns", len(timings) // cues_per_turn, at_least=True)
    unpadded = any(_UNPADDED.match(time) for found in timings.values() for time in found.groups())
    cues = [_cue(found, index + 1, unpadded) for index, found in timings.items()]
    spans: list[Span] = [(index + 1, cue.start, cue.end) for index, cue in zip(timings, cues, strict=True)]
    refuse_backward(spans, "this cue ends before it starts. Correct one of its times.")
    places = [*timings, len(lines)]
    header = _speech(lines, 0, places[0])
    if not cues:
        return []
    has_id = _is_id(lines, places[0]) or _has_counter_and_id(lines, places[0])
    if header and (header[-1][1].isdecimal() or (header[-1][0] == places[0] - 1 and has_id)):
        cues[0].id = header[-1][1][:LONGEST_LABEL]
    for index, (cue, (first, stop)) in enumerate(zip(cues, pairwise(places), strict=True)):
        body = _speech(lines, first + 1, stop)
        if len(body) > 2 and index + 1 < len(cues) and _has_counter_and_id(lines, stop):
            cues[index + 1].id = body[-1][1]
            del body[-2:]
        elif body and index + 1 < len(cues) and _ends_with_id(body, lines, stop, cue.id):
            cues[index + 1].id = body.pop()[1]
        elif len(body) > 1 and _counts_on(cue.id, body[-1][1]) and not lines[body[-1][0] - 1]:
            body.pop()
        cue.lines = [line for _, line in body]
        cue.ends_file = "WEBVTT" in lines[first:stop]
    return cues


def _timing(line: str) -> re.Match[str] | None:
    """`3 --> 4` can be speech, but a time has a colon or a fraction."""
    found = TIMING.fullmatch(line) or SBV_TIMING.fullmatch(line)
    return found if found and not (found[1].isdigit() and found[2].isdigit()) else None


def _cue(found: re.Match[str], line: int, unpadded: bool) -> Cue:
    start, end = parse_time(found[1], whole_milliseconds=unpadded), parse_time(found[2], whole_milliseconds=unpadded)
    if start is None or end is None:
        raise at_line(line, "this time cannot be read. Write it as HH:MM:SS.mmm.")
    return Cue(start, end)


def _speech(lines: list[str], first: int, stop: int) -> list[tuple[int, str]]:
    """The numbered lines of a stretch, without blank ones and comment blocks."""
    kept, in_comment = [], False
    for index, line in enumerate(lines[first:stop], first):
        opens_block = index == 0 or not lines[index - 1]
        in_comment = bool(_KEYWORD.match(line)) if opens_block or line == "WEBVTT" else in_comment
        after_id = index > 1 and not lines[index - 2] and lines[index - 1].isdecimal()
        if not in_comment and (opens_block or after_id or "-->" in line) and _DAMAGED_TIMING.match(line):
            raise at_line(index + 1, "this timing cannot be read. Write HH:MM:SS.mmm --> HH:MM:SS.mmm.")
        if line and not in_comment:
            kept.append((index, line))
    return kept


def _is_id(lines: list[str], timing: int) -> bool:
    return (timing == 1 or not lines[timing - 2]) and len(lines[timing - 1]) <= LONGEST_LABEL


def _has_counter_and_id(lines: list[str], timing: int) -> bool:
    """Some put the speaker between a cue's number and its timing."""
    has_both = timing > 1 and lines[timing - 2].isdecimal() and 0 < len(lines[timing - 1]) <= LONGEST_LABEL
    return has_both and _is_id(lines, timing - 1) and not lines[timing - 1].isdecimal()


def _counts_on(counter: str | None, line: str) -> bool:
    return counter is not None and counter.isdecimal() and len(counter) < 10 and line == str(int(counter) + 1)


def _ends_with_id(body: list[tuple[int, str]], lines: list[str], timing: int, earlier_id: str | None) -> bool:
    index, line = body[-1]
    if _counts_on(earlier_id, line) and (index == timing - 1 or len(body) > 1):
        return True
    # A cue's only text can stand where an id would, in files with no ids.
    return index == timing - 1 and _is_id(lines, timing) and (len(body) > 1 or earlier_id is not None)
