"""WebVTT, SubRip and SubViewer: blocks of an optional id, a timing line and text. They are read alike."""

import html
import re
from contextlib import suppress
from functools import partial
from itertools import islice, pairwise

from pydantic_core import from_json

from segmenter.formats.clock import parse_time
from segmenter.formats.readers.bounds import MOST_MARKUP, refuse_over
from segmenter.formats.readers.pieces import LONGEST_LABEL, Piece
from segmenter.formats.readers.source import Reader, Source, at_line
from segmenter.formats.readers.subtitles.cues import Cue
from segmenter.formats.readers.subtitles.speech import cue_pieces, refuse_too_many_voices
from segmenter.formats.readers.timeline import refuse_backward
from segmenter.limits import enforce

_ARROW = r"\s{0,9}(?:-{1,3} ?>|[–—]-?>|→|--&gt;)\s{0,9}"
_TIMING = re.compile(rf"(-?\d[-\d:.,]{{0,30}}){_ARROW}(-?\d[-\d:.,]{{0,30}})(?:\s+[A-Za-z]\w{{0,12}}:.*)?", re.ASCII)
_SBV_TIMING = re.compile(r"(\d{1,3}:\d\d:\d\d\.\d{1,3}) ?, ?(\d{1,3}:\d\d:\d\d\.\d{1,3})", re.ASCII)
_DAMAGED_TIMING = re.compile(
    r"\d?\d:\d\d:\d\d[.,]\d|\d\d:[\d:]{0,8}$|\S{0,20}\s?-->\s?-?\d+:|\d[\d:.,]{2,20}\S{0,9}\s?-->"
)
_UNPADDED = re.compile(r"-?\d+:(-?\d:\d+|\d+:-?\d)(\.|$)")
# YouTube has three tags for the time of each word.
_TAGS_PER_WORD = 3
_KEYWORD = re.compile(r"(NOTE|WEBVTT)(\s|$)|(STYLE|REGION)$")
_TOP_LINES = 200
# Enough for one utterance, and cheap to parse.
_LONGEST_METADATA = 100_000


def parse_cues(source: Source) -> list[Cue]:
    lines = source.lines
    # Counted before any parsing. Rolling captions have two cues to a turn, and highlights a few more.
    cues_per_turn = 2 if any(sign in source.text for sign in ("<c", "<u>", "<font", "align:")) else 1
    marks = max(source.text.count(mark) for mark in ("-->", "<v", "<V"))
    enforce(source.limits, "turns", marks // cues_per_turn, at_least=True)
    # JSON in a cue can spell a mark as an escape.
    signs = sum(map(source.text.count, ("&", "[", "{", "\\u00")))
    refuse_over(MOST_MARKUP, signs + source.text.count("<") // _TAGS_PER_WORD)
    timed = ((i, found) for i, line in enumerate(lines) if line[:1] in "-0123456789" and (found := _timing(line)))
    timings = dict(islice(timed, cues_per_turn * (source.limits.max_turns + 1)))
    enforce(source.limits, "turns", len(timings) // cues_per_turn, at_least=True)
    unpadded = any(_UNPADDED.match(time) for found in timings.values() for time in found.groups())
    cues, spans = [], []
    for index, found in timings.items():
        start, end = (parse_time(time, whole_milliseconds=unpadded) for time in found.groups())
        if start is None or end is None:
            raise at_line(index + 1, "this time cannot be read. Write it as HH:MM:SS.mmm.")
        cues.append(Cue(start, end))
        spans.append((index + 1, start, end))
    refuse_backward(spans, "this cue ends before it starts. Correct one of its times.")
    # What stands above the first cue is read as the text of a cue numbered 0, and then dropped.
    stretches = pairwise([-1, *timings, len(lines)])
    for cue, following, (first, stop) in zip([Cue(0, 0, "0"), *cues], [*cues, None], stretches, strict=True):
        body = _speech(lines, first + 1, stop)
        if following and body:
            following.id = _take_id(body, lines, stop, cue.id, is_header=first < 0)
        elif len(body) > 1 and _counts_on(cue.id, body[-1][1]) and not lines[body[-1][0] - 1]:
            # The file was cut off after the next cue's number.
            body.pop()
        cue.lines = [line for _, line in body]
        cue.ends_file = "WEBVTT" in lines[first + 1 : stop]
    return cues


def _timing(line: str) -> re.Match[str] | None:
    """`3 --> 4` can be speech, but a time has a colon or a fraction."""
    found = _TIMING.fullmatch(line) or _SBV_TIMING.fullmatch(line)
    return found if found and not (found[1].isdigit() and found[2].isdigit()) else None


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


def _take_id(
    body: list[tuple[int, str]], lines: list[str], timing: int, earlier: str | None, is_header: bool
) -> str | None:
    """Take the id of the cue at `timing` from the end of the text above it. `earlier` is the id of that text."""
    index, line = body[-1]
    is_directly_above = index == timing - 1 and len(line) <= LONGEST_LABEL
    # Some put the speaker between a cue's number and its timing.
    has_counter = len(body) > 2 - is_header and lines[index - 1].isdecimal() and not line.isdecimal()
    first = index - has_counter
    opens_block = is_directly_above and (first == 0 or not lines[first - 1])
    is_next_number = _counts_on(earlier, line) and (is_directly_above or len(body) > 1)
    is_counter = is_next_number or (is_header and line.isdecimal())
    # In a file with no ids, a cue's only text can stand where an id would.
    if not (is_counter or (opens_block and (len(body) > 1 or earlier is not None))):
        return None
    del body[-1 - has_counter :]
    return line[:LONGEST_LABEL]


def _counts_on(counter: str | None, line: str) -> bool:
    return counter is not None and counter.isdecimal() and len(counter) < 10 and line == str(int(counter) + 1)


def _recognises(name: str, source: Source) -> bool:
    top = [line for line in source.lines[:_TOP_LINES] if line]
    if name == "sbv":
        return any(map(_SBV_TIMING.fullmatch, top))
    if source.text.lstrip()[:6].upper() == "WEBVTT":
        return name == "vtt"
    first = next((index for index, line in enumerate(top) if ":" in line and _TIMING.fullmatch(line)), None)
    return first is not None and (name == "vtt" or "," in top[first] or (first > 0 and top[first - 1].isdecimal()))


def _read(source: Source) -> list[Piece]:
    refuse_too_many_voices(source)
    cues = parse_cues(source)
    for cue in cues:
        if cue.lines and cue.lines[0].startswith("{") and sum(map(len, cue.lines)) < _LONGEST_METADATA:
            _unwrap_metadata(cue)
    return cue_pieces(cues, source)


def _unwrap_metadata(cue: Cue) -> None:
    """In Teams' metadata track, a cue's text is a JSON object."""
    with suppress(ValueError):
        if "spokenText" in (entry := from_json(" ".join(cue.lines))):
            name, text = (html.escape(str(entry.get(key) or ""), quote=False) for key in ("speakerName", "spokenText"))
            cue.lines = [f"<v {name}>{text}"]


VTT, SRT, SBV = (Reader(partial(_recognises, name), _read) for name in ("vtt", "srt", "sbv"))
