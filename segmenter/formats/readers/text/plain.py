"""Plain text: `Name: words`, Otter, Zoom's saved captions, lines that begin with a time, or a sentence a line."""

import re
from collections.abc import Sequence
from itertools import pairwise

from segmenter.errors import InputError
from segmenter.formats.clock import CLOCK, parse_time, past_midnight
from segmenter.formats.readers.names import carry_names, could_be_name, take_names
from segmenter.formats.readers.pieces import Piece, as_turns, from_first_start, retime, word_seconds
from segmenter.formats.readers.source import Source, at_line
from segmenter.limits import enforce
from segmenter.schema import Turn
from segmenter.text.tokens import ends_sentence

_START = rf"(?P<start>{CLOCK})(?:\s?(?:-->|[-–])\s?(?P<end>{CLOCK}))?"
_ZOOM_CAPTIONS = re.compile(rf"\[(?P<name>.{{0,80}})\]\s{{0,9}}{_START}")
# Each layout is a line that opens a turn. The one that fits the most lines is the file's.
_LAYOUTS = (
    _ZOOM_CAPTIONS,
    re.compile(rf"(?:#{{1,4}} )?(?:(?P<name>\S.{{0,79}}?)(?:\s{{1,9}}[-–|])?\s{{1,9}})??[\[(]?{_START}[\])]?:?"),
    re.compile(rf"(?P<name>[^\s\[(][^:]{{0,79}}?)\s{{0,9}}[\[(]{_START}[\])]\s?:?\s*+(?P<text>.*)"),
    re.compile(rf"[\[(]?{_START}(?:[\])]:?|:?\s|$)\s*+(?:[-–|]\s)?(?P<text>.*)"),
)
_FOOTER = re.compile(
    r"Transcribed by https?://otter\.ai|(#+ )?(Transcription|Meeting) ended after \d|\*?This editable transcript was",
    re.IGNORECASE,
)
_CHAT = re.compile(r"\d\d:\d\d:\d\d\s{1,9}From\s.{1,100}?(\sto\s.{1,100})?:", re.IGNORECASE)
_OTHER_DOCUMENT = re.compile(r"\s*+(<[?!]|<(html|tt|transcript)\b|%PDF|\{\\rtf)", re.IGNORECASE)
_JSON_KEY = re.compile(r'"\w{1,40}"\s?:\s?[\[{"\d]')
_MOST_TITLE_LINES = 12
_MOST_TITLE_WORDS = 100
# Faster than this, `10:02` must be hours and minutes.
_FASTEST_WORD = 0.05


def recognises(source: Source) -> bool:
    holds_json = source.is_json or len(_JSON_KEY.findall(source.text, 0, 2000)) > 2
    return not holds_json and not _OTHER_DOCUMENT.match(source.text)


def read(source: Source) -> list[Turn]:
    lines = [(number, line) for number, line in enumerate(source.lines, 1) if line and not _FOOTER.match(line)]
    enforce(source.limits, "turns", len(lines) // 2, at_least=True)
    if lines and _CHAT.match(lines[0][1]):
        raise InputError("unknown_format", "This is a meeting's chat log. Send its transcript or captions.")
    top = [line for _, line in lines[:200]]
    layout = max(_LAYOUTS, key=lambda layout: sum(_opening(layout, line) is not None for line in top))
    openings = {index: found for index, (_, line) in enumerate(lines) if (found := _opening(layout, line))}
    if openings and min(openings) <= _MOST_TITLE_LINES and (len(openings) > 1 or len(lines) <= 3 + min(openings)):
        return as_turns(_timed(lines, openings, source))
    return as_turns(_untimed([Piece(text=line) for _, line in lines], source))


def _opening(layout: re.Pattern[str], line: str) -> re.Match[str] | None:
    found = layout.fullmatch(line) if ":" in line else None
    if not found or layout is _ZOOM_CAPTIONS or not (name := found.groupdict().get("name")):
        return found
    # "Let's meet at 10:30" and "Ana: 10:30" end as a header does.
    is_speech = ": " in line[: found.start("start")] or re.search(r"\b(at|by|until|to|is|around|from|about)$", name)
    return found if could_be_name(name) and not is_speech else None


def _skip_title(lines: Sequence[str], source: Source) -> bool:
    is_title = len(lines) <= _MOST_TITLE_LINES and sum(len(line.split()) for line in lines) <= _MOST_TITLE_WORDS
    if lines and is_title:
        source.warn("skipped_lines", f"{len(lines)} line(s) above the first turn were taken for a title.")
    return is_title


def _untimed(pieces: list[Piece], source: Source) -> list[Piece]:
    named = take_names(pieces, lead_in=_MOST_TITLE_LINES)
    above = [piece.text for piece in pieces[: min(named, default=0)]]
    if not all(map(ends_sentence, above)) and _skip_title(above, source):
        pieces = pieces[len(above) :]
    carry_names(pieces)
    return pieces


def _timed(lines: list[tuple[int, str]], openings: dict[int, re.Match[str]], source: Source) -> Sequence[Piece]:
    _drop_dated_title(openings)
    places = [*openings, len(lines)]
    blocks = []
    for (first, stop), found in zip(pairwise(places), openings.values(), strict=True):
        start, end = parse_time(found["start"]), parse_time(found["end"] or "")
        if start is None or (end is not None and end < start - 1):
            raise at_line(lines[first][0], "this time cannot be read. Write it as H:MM:SS.")
        name = (found.groupdict().get("name") or "").strip("*: ") or None
        texts = [found.groupdict().get("text"), *(line for _, line in lines[first + 1 : stop])]
        blocks.append([Piece(text=text, start=start, end=end, speaker=name) for text in texts if text])
    above = [line for _, line in lines[: places[0]]]
    if not _skip_title(above, source):
        blocks.insert(0, [Piece(text=line, start=parse_time(openings[places[0]]["start"])) for line in above])
    all_lines = [piece for block in blocks for piece in block]
    if all(piece.speaker is None for piece in all_lines) and take_names(all_lines):
        carry_names(all_lines)
    pieces = _in_seconds([block for block in blocks if block], openings[places[0]], source)
    first_time = openings[places[0]]["start"].lower()
    return from_first_start(pieces) if openings[places[0]].re is _ZOOM_CAPTIONS or "m" in first_time else pieces


def _drop_dated_title(openings: dict[int, re.Match[str]]) -> None:
    """A line such as `Mon, Jan 5 10:00` above the first turn is later than every turn that follows it."""
    first, *rest = list(openings)[:4]
    times = [parse_time(openings[index]["start"]) or 0.0 for index in (first, *rest)]
    has_date = re.search(r"\d{4}|\d/\d", openings[first].groupdict().get("name") or "")
    if rest and has_date and (times[0] > times[1] or rest[0] == first + 1):
        del openings[first]


def _in_seconds(blocks: list[list[Piece]], first: re.Match[str], source: Source) -> list[Piece]:
    """One piece for each speaker in each block."""
    wholes = [Piece(text=" ".join(p.text for p in block), start=block[0].start, end=block[0].end) for block in blocks]
    span = (wholes[-1].start or 0.0) - (wholes[0].start or 0.0) if wholes else 0.0
    words = sum(len(whole.text.split()) for whole in wholes[:-1])
    if re.fullmatch(r"\d+:\d\d", first["start"]) and words > _MOST_TITLE_WORDS and 0 < span < _FASTEST_WORD * words:
        source.warn("time_unit_guessed", "The speaking rate shows these times to be hours and minutes.")
        from_first_start(retime(wholes, per_second=1 / 60))
    starts = past_midnight([whole.start or 0.0 for whole in wholes])
    pace = word_seconds(wholes) or 0.4
    pieces: list[Piece] = []
    for block, whole, start, limit in zip(blocks, wholes, starts, [*starts[1:], float("inf")], strict=False):
        if len({piece.speaker for piece in block}) == 1:
            end = None if whole.end is None else whole.end + start - (whole.start or 0.0)
            pieces.append(Piece(text=whole.text, start=start, end=end, speaker=block[0].speaker))
            continue
        # As in Google Docs, where a lone time stands above several people's lines.
        for piece in block:
            pieces.append(Piece(text=piece.text, start=start, speaker=piece.speaker))
            start = max(start, min(start + pace * len(piece.text.split()), limit))
    return pieces
