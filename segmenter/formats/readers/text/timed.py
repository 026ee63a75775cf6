"""The turns of a text whose headers hold times."""

import re
from itertools import pairwise

from segmenter.formats.clock import CLOCK, parse_time
from segmenter.formats.readers.bounds import TITLE_WORDS, count_matches
from segmenter.formats.readers.names import carry_names, label_in, recurring, take_names
from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.source import Source, at_line
from segmenter.formats.readers.text.edges import Row, first_labelled_turn, spoken_rows
from segmenter.formats.readers.text.headers import name_headers
from segmenter.formats.readers.text.labels import mark_names
from segmenter.formats.readers.text.lines import Line, words_in
from segmenter.formats.readers.text.stamps import Stamp
from segmenter.formats.readers.text.times import in_seconds
from segmenter.formats.readers.timeline import refuse_backward
from segmenter.limits import enforce

# Fathom's notes within a turn. Speech may go on after the link.
_NOTE = re.compile(
    r"(?:[A-Z][A-Z ]{3,30}: )?.{0,500}? - WATCH(?:: ?https?://\S+|$)|(?:ACTION ITEM|SCREEN SHARING): .*? - WATCH\b|"
    r"(?:ACTION ITEM|SCREEN SHARING)(?::.*|$)"
)
_COMING_OR_GOING = re.compile(
    r"[^:.,]{1,60} (?:(?:has )?(?:joined|left)(?: the (?:conference|meeting|call))?|raised a hand)"
)
_TIME_WITHIN = re.compile(rf"\[({CLOCK})\]")
_CHAPTER_WORDS = 12


def timed_pieces(lines: list[Line], headers: list[Stamp], source: Source) -> list[Piece]:
    _check_times(headers, lines)
    if any(header.style.opener == "[" for header in headers):
        times = count_matches(_TIME_WITHIN, source.text, source.limits.max_turns)
        enforce(source.limits, "turns", times, at_least=True)
    taken = name_headers(headers, lines)
    has_names = any(header.name for header in headers)
    # Times that stand alone, with several lines below each, only mark the minutes. The names are in those lines.
    if not has_names and not any(header.text for header in headers) and len(lines) > 3 * len(headers):
        mark_names([line for index, line in enumerate(lines) if index not in taken])
    rows = _rows(lines, headers, taken, has_names)
    above = [line for index, line in enumerate(lines[: headers[0].index]) if index not in taken]
    if not has_names:
        untitled = _without_chapter_titles(rows, above)
        source.skipped["between turns"] += len(rows) - len(untitled)
        rows = untitled
        spoken = _speech_above(above, headers, rows)
        rows[:0] = [Row(line, Piece(line.text, 0.0), header=headers[0]) for line in spoken]
        del above[len(above) - len(spoken) :]
        rows = _with_labels(rows)
    source.skipped["above the first turn"] += len(above)
    rows = spoken_rows(rows, source)
    # Otter leaves the name out when it does not know the speaker. Others leave it out when it is the same.
    if not any(header.style.separator == "  " and not header.style.opener for header in headers):
        carry_names([row.piece for row in rows])
    return in_seconds(_blocks(rows), headers, source)


def _check_times(headers: list[Stamp], lines: list[Line]) -> None:
    advice = "this time cannot be read. Write it as H:MM:SS."
    for header in headers:
        if header.start is None:
            raise at_line(lines[header.index].number, advice)
    refuse_backward([(lines[header.index].number, header.start, header.end) for header in headers], advice)


def _rows(lines: list[Line], headers: list[Stamp], taken: set[int], has_names: bool) -> list[Row]:
    rows = []
    for header, stop in zip(headers, [*(header.index for header in headers[1:]), len(lines)], strict=True):
        is_title = lines[header.index].is_heading and stop > header.index + 1 and not label_in(header.text)
        spoken = [(lines[header.index], header.text)] if header.text and not is_title else []
        below = (lines[index] for index in range(header.index + 1, stop) if index not in taken)
        spoken += [(line, _without_notes(line.text) if has_names else line.text) for line in below]
        for number, (line, text) in enumerate(pair for pair in spoken if pair[1]):
            piece = Piece(text, header.start, header.end, header.name)
            rows.append(Row(line, piece, number == 0, header))
    return rows


def _without_notes(text: str) -> str:
    found = _NOTE.match(text) if "WATCH" in text or text.startswith(("ACTION ITEM", "SCREEN SHARING")) else None
    return text[found.end() :].strip() if found else text


def _without_chapter_titles(rows: list[Row], above: list[Line]) -> list[Row]:
    """YouTube's panel has one line under each time. A chapter's title is one more, and the first is at the top."""
    spoken = [row for row in rows if row.opens_turn]
    extra = [row.line for row in rows if not row.opens_turn and row.header is not rows[-1].header]
    has_names = any(label_in(row.piece.text) for row in spoken[:1]) or recurring(line.label for line in extra)
    if has_names or not (above and extra) or 2 * len(extra) > len(spoken):
        return rows
    are_single = all(b.number - a.number > 1 for a, b in pairwise(extra))
    if not (are_single and all(map(_is_like_a_title, [above[-1], *extra]))):
        return rows
    return [row for row in rows if row.opens_turn or row.header is rows[-1].header]


def _is_like_a_title(line: Line) -> bool:
    is_cut_short = line.text[0].islower() or line.text.endswith((".", "。", ",", ":"))
    return not is_cut_short and line.text.count(" ") < _CHAPTER_WORDS and not line.text.startswith(("[", "(", "-", ">"))


def _speech_above(above: list[Line], headers: list[Stamp], rows: list[Row]) -> list[Line]:
    """Where a time stands only every few minutes, the first may come well into the talk."""
    first, last = headers[0].start or 0.0, headers[-1].start or 0.0
    if headers[0].is_time_of_day or not first or not above:
        return []
    # The first time is as far from zero as the others are from each other.
    is_one_step_in = first >= 60 and first * (len(headers) - 1) <= 1.5 * (last - first)
    names = recurring(line.label for line in (*above, *(row.line for row in rows)))
    if any(line.label in names for line in above):
        spoken = above[first_labelled_turn(above, names) :]
        return spoken if is_one_step_in or above[-1].label in names or above[-1].is_sentence else []
    words = words_in(above)
    fills_the_time = words > TITLE_WORDS and 0.2 < first / words < 2
    return above if (fills_the_time and above[-1].is_sentence) or (is_one_step_in and words > TITLE_WORDS / 2) else []


def _with_labels(rows: list[Row]) -> list[Row]:
    """Take the names from `Ana: words`. Where every turn has one, a time with no name may head a notice."""
    named = set(take_names([row.piece for row in rows]))
    inline = [index for index, row in enumerate(rows) if row.opens_turn and row.header and row.header.text]
    if not named and len(inline) < len(rows):
        # Where turns are wrapped, only their first lines can have a name.
        named = {inline[place] for place in take_names([rows[index].piece for index in inline])}
    notices = {index for index in inline if index not in named and _COMING_OR_GOING.fullmatch(rows[index].piece.text)}
    if 2 * len(named.intersection(inline)) > len(inline) - len(notices):
        for index in notices:
            rows[index].piece.text = ""
        # If every other name has a time, those below the last time are a tool's closing lines.
        if all(index > inline[-1] for index in named.difference(inline)) and len(inline) > 1:
            named.intersection_update(inline)
    for index in named:
        rows[index].opens_turn = True
    return [row for index, row in enumerate(rows) if row.piece.text or index in named]


def _blocks(rows: list[Row]) -> list[list[Piece]]:
    """The pieces under each time. Some tools put a time within the speech every minute."""
    blocks: list[list[Piece]] = []
    for before, row in zip([None, *rows], rows, strict=False):
        if before is None or before.header is not row.header or before.piece.start != row.piece.start:
            blocks.append([])
        is_bracketed = row.header and row.header.style.opener == "["
        row.piece.text, *rest = _TIME_WITHIN.split(row.piece.text) if is_bracketed else [row.piece.text]
        blocks[-1].append(row.piece)
        for time, text in zip(rest[::2], rest[1::2], strict=True):
            start = max(parse_time(time) or 0.0, blocks[-1][0].start or 0.0)
            blocks.append([Piece(text, start=start, speaker=row.piece.speaker)])
    return blocks
