"""What WebVTT and SRT share: blocks of an optional id, a timing line and text."""

import html
import re
from dataclasses import dataclass, field
from itertools import pairwise

from segmenter.formats.clock import parse_time
from segmenter.formats.readers.names import carry_names, looks_like_name, take_names
from segmenter.formats.readers.pieces import Piece, as_turn, in_order
from segmenter.formats.readers.source import Source, at_line
from segmenter.limits import enforce
from segmenter.schema import Turn

_ARROW = r"\s{0,9}(?:-{1,3} ?>|[–—]-?>|→|--&gt;)\s{0,9}"
TIMING = re.compile(rf"(-?\d[-\d:.,]{{0,30}}){_ARROW}(-?\d[-\d:.,]{{0,30}})(?:\s+[A-Za-z]\w{{0,12}}:.*)?", re.ASCII)
_DAMAGED_TIMING = re.compile(
    r"\d\d:\d\d:\d\d[.,]\d|\d\d:[\d:]{0,8}$|\S{0,20}\s?-->\s?-?\d+:|\d[\d:.,]{2,20}\S{0,9}\s?-->"
)
_UNPADDED = re.compile(r"-?\d+:(-?\d:\d+|\d+:-?\d)(\.|$)")
_KEYWORD = re.compile(r"(NOTE|WEBVTT)(\s|$)|(STYLE|REGION)$")
_VOICE = re.compile(r"<v(?:\.[^\s<>]{0,80})?\s([^<>]{0,200})>", re.IGNORECASE)
_MARKUP = re.compile(
    r"</?(?:[bciuv]|lang|ruby|rt|font|span|em|strong)(?:[.\s][^<>]{0,200})?>|<\d[\d:.]{4,14}>|\{\\[^{}]{0,80}\}",
    re.IGNORECASE,
)
_NOT_SPEECH = re.compile(r"\[(?:music|applause|laughter|silence|blank_audio)\]|^>>|<br ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,8};")
# Rolling captions hold each finished line for 10 ms.
_FLASH_SECONDS = 0.02


@dataclass(slots=True)
class Cue:
    start: float
    end: float
    id: str | None = None
    lines: list[str] = field(default_factory=list)


def has_timing_line(source: Source) -> bool:
    return not source.is_json and any(":" in line and TIMING.fullmatch(line) for line in source.lines[:200])


def parse_cues(source: Source) -> list[Cue]:
    lines = source.lines
    # Counted before any parsing, and halved, since rolling captions have two cues to a turn.
    marks = max(source.text.count(mark) for mark in ("-->", "<v", "<V"))
    enforce(source.limits, "turns", marks // 2, at_least=True)
    timings = {i: found for i, line in enumerate(lines) if line[:1] in "-0123456789" and (found := _timing(line))}
    unpadded = any(_UNPADDED.match(time) for found in timings.values() for time in found.groups())
    cues = [_cue(found, index + 1, unpadded) for index, found in timings.items()]
    places = [*timings, len(lines)]
    header = _speech(lines, 0, places[0])
    if not cues:
        return []
    if header and (header[-1][1].isdecimal() or (header[-1][0] == places[0] - 1 and _is_id(lines, places[0]))):
        cues[0].id = header[-1][1]
    for index, (cue, (first, stop)) in enumerate(zip(cues, pairwise(places), strict=True)):
        body = _speech(lines, first + 1, stop)
        if body and index + 1 < len(cues) and _ends_with_id(body, lines, stop, cue.id):
            cues[index + 1].id = body.pop()[1]
        elif len(body) > 1 and _counts_on(cue.id, body[-1][1]) and not lines[body[-1][0] - 1]:
            body.pop()
        cue.lines = [line for _, line in body]
    return cues


def _timing(line: str) -> re.Match[str] | None:
    """`3 --> 4` can be speech, but a time has a colon or a fraction."""
    found = TIMING.fullmatch(line)
    return found if found and not (found[1].isdigit() and found[2].isdigit()) else None


def _cue(found: re.Match[str], line: int, unpadded: bool) -> Cue:
    start, end = (parse_time(time, whole_milliseconds=unpadded) for time in found.groups())
    if start is None or end is None:
        raise at_line(line, "this time cannot be read. Write it as HH:MM:SS.mmm.")
    if end < start - 1:
        raise at_line(line, "this cue ends before it starts. Correct one of its times.")
    return Cue(start, end)


def _speech(lines: list[str], first: int, stop: int) -> list[tuple[int, str]]:
    """The numbered lines of a stretch, without blank ones and comment blocks."""
    kept, in_comment = [], False
    for index, line in enumerate(lines[first:stop], first):
        opens_block = index == 0 or not lines[index - 1]
        in_comment = bool(_KEYWORD.match(line)) if opens_block else in_comment
        after_id = index > 1 and not lines[index - 2] and lines[index - 1].isdecimal()
        if not in_comment and (opens_block or after_id or "-->" in line) and _DAMAGED_TIMING.match(line):
            raise at_line(index + 1, "this timing cannot be read. Write HH:MM:SS.mmm --> HH:MM:SS.mmm.")
        if line and not in_comment:
            kept.append((index, line))
    return kept


def _is_id(lines: list[str], timing: int) -> bool:
    return timing == 1 or not lines[timing - 2]


def _counts_on(counter: str | None, line: str) -> bool:
    return counter is not None and counter.isdecimal() and len(counter) < 10 and line == str(int(counter) + 1)


def _ends_with_id(body: list[tuple[int, str]], lines: list[str], timing: int, earlier_id: str | None) -> bool:
    index, line = body[-1]
    if _counts_on(earlier_id, line) and (index == timing - 1 or len(body) > 1):
        return True
    # A cue's only text can stand where an id would, in files with no ids.
    return index == timing - 1 and _is_id(lines, timing) and (len(body) > 1 or earlier_id is not None)


def _plain(text: str) -> str:
    """Tags go before entities are decoded, so that `&lt;b&gt;` stays text."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _MARKUP.sub("", text))
    return " ".join(_NOT_SPEECH.sub(" ", text).split())


def _unroll(cues: list[Cue]) -> None:
    """Rolling captions show each line up to three times. Keep its first showing."""
    if not any(len(cue.lines) > 1 or cue.end - cue.start <= _FLASH_SECONDS for cue in cues):
        return
    shown = [[_plain(line) for line in cue.lines] for cue in cues]
    repeats = [False, *(bool(now) and before[-1:] == now[:1] for before, now in pairwise(shown))]
    rolls = [r and (len(c.lines) > 1 or c.end - c.start <= _FLASH_SECONDS) for r, c in zip(repeats, cues, strict=True)]
    if 4 * sum(rolls) >= len(cues):
        timed_words = [any("<c>" in line for line in cue.lines[:1]) and len(cue.lines) == 1 for cue in cues]
        for cue, repeat, is_new in zip(cues, repeats, timed_words, strict=True):
            cue.lines = cue.lines[repeat and not is_new :]
        for before, cue in pairwise(cues):
            # A line that is only held on screen still counts as speech time.
            before.end = before.end if any(map(_plain, cue.lines)) else max(before.end, cue.end)


def _names_on_first_lines(cues: list[Cue]) -> None:
    """As in the text of a Teams document."""
    names = {cue.lines[0] if len(cue.lines) > 1 else "" for cue in cues}
    if len(names) < len(cues) and all(looks_like_name(name) and not set(name) & set(":<[") for name in names):
        for cue in cues:
            cue.lines[0] = f"<v {cue.lines[0]}>"


def _voices(cue: Cue) -> list[Piece]:
    """A piece for each voice in the cue, which share its time by their length."""
    opening, *rest = _VOICE.split(" ".join(cue.lines))
    parts = [(None, _plain(opening)), *zip(map(_plain, rest[::2]), map(_plain, rest[1::2]), strict=True)]
    rate = (cue.end - cue.start) / max(sum(len(text) for _, text in parts), 1)
    pieces, start = [], cue.start
    for speaker, text in parts:
        if text:
            pieces.append(Piece(text=text, start=start, end=start + rate * len(text), speaker=speaker or None))
            start += rate * len(text)
    return pieces


def cue_turns(cues: list[Cue]) -> list[Turn]:
    _unroll(cues)
    _names_on_first_lines(cues)
    spoken = [(cue.id, piece) for cue in cues for piece in _voices(cue)]
    pieces = [piece for _, piece in spoken]
    if all(piece.speaker is None for piece in pieces):
        named = take_names(pieces)
        repeated = sum(pieces[a].speaker == pieces[b].speaker and b == a + 1 for a, b in pairwise(named))
        # Zoom names every cue, so its rare nameless one is unknown. Others name only a change of speaker.
        if repeated <= len(pieces) - len(named):
            carry_names(pieces)
    turns = [as_turn(piece) for piece in pieces]
    for turn, (cue_id, _) in zip(turns, spoken, strict=True):
        if cue_id is not None and not cue_id.isdecimal():
            turn["id"] = cue_id
    return in_order([turn for turn in turns if turn["words"]])
