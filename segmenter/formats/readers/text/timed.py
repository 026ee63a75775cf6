"""The turns of a text whose headers hold times, in seconds that rise from the first to the last."""

import re
from itertools import pairwise

from segmenter.formats.clock import CLOCK, parse_time, run_on
from segmenter.formats.readers.bounds import TITLE_WORDS, count_matches
from segmenter.formats.readers.names import carry_names, label_in, recurring, take_names
from segmenter.formats.readers.pieces import Piece, from_first_start, word_seconds
from segmenter.formats.readers.source import Source, at_line
from segmenter.formats.readers.text.edges import Row, first_labelled_turn, spoken_rows
from segmenter.formats.readers.text.lines import Line, words_in
from segmenter.formats.readers.text.speakers import mark_names, name_headers
from segmenter.formats.readers.text.stamps import Stamp
from segmenter.formats.readers.timeline import join_parts, refuse_backward
from segmenter.limits import enforce

# Fathom's notes within a turn. Speech may go on after the link.
_NOTE = re.compile(
    r"^(?:.{0,500}? - WATCH(?:: ?https?://\S+|$)|(?:ACTION ITEM|SCREEN SHARING)(?:: .*? - WATCH\b|:.*|$))"
)
_TIME_WITHIN = re.compile(rf"\[({CLOCK})\]")
_BAD_TIME = "this time cannot be read. Write it as H:MM:SS."
_CHAPTER_TITLE = re.compile(r"(?![-\[(>])(?:\S++ ){0,11}\S++(?<![.。,:])")
_TWO_FIELDS = re.compile(r"\d\d?:\d\d")
# Faster than this, `10:02` must be hours and minutes.
_FASTEST_WORD = 0.05
_WORDS_TO_JUDGE = 100
_USUAL_WORD = 0.4


def timed_pieces(lines: list[Line], headers: list[Stamp], source: Source) -> list[Piece]:
    spans = [(lines[header.index].number, header.start, header.end) for header in headers]
    if unread := [line for line, start, _ in spans if start is None]:
        raise at_line(unread[0], _BAD_TIME)
    refuse_backward(spans, _BAD_TIME)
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
        _take_labels(rows)
    source.skipped["above the first turn"] += len(above)
    rows = spoken_rows(rows, source)
    # In Otter's layout a missing name is an unknown speaker. In the others it is the last speaker again.
    if not any(header.style.separator == "  " and not header.style.opener for header in headers):
        carry_names([row.piece for row in rows])
    return _in_seconds(_blocks(rows), headers, source)


def _rows(lines: list[Line], headers: list[Stamp], taken: set[int], has_names: bool) -> list[Row]:
    rows = []
    for header, stop in zip(headers, [*(header.index for header in headers[1:]), len(lines)], strict=True):
        is_title = lines[header.index].is_heading and stop > header.index + 1 and not label_in(header.text)
        spoken = [(lines[header.index], header.text)] if header.text and not is_title else []
        below = (lines[index] for index in range(header.index + 1, stop) if index not in taken)
        spoken += [(line, _NOTE.sub("", line.text).strip() if has_names else line.text) for line in below]
        for number, (line, text) in enumerate(pair for pair in spoken if pair[1]):
            piece = Piece(text, header.start, header.end, header.name)
            rows.append(Row(line, piece, number == 0, header))
    return rows


def _without_chapter_titles(rows: list[Row], above: list[Line]) -> list[Row]:
    """YouTube's panel has one line under each time. A second is a chapter's title, if one is at the top too."""
    spoken, last = [row for row in rows if row.opens_turn], rows[-1].header if rows else None
    extra = [row.line for row in rows if not row.opens_turn and row.header is not last]
    has_names = any(label_in(row.piece.text) for row in spoken[:1]) or recurring(line.label for line in extra)
    if has_names or not (above and extra) or 2 * len(extra) > len(spoken):
        return rows
    are_single = all(b.number - a.number > 1 for a, b in pairwise(extra))
    are_titles = all(_CHAPTER_TITLE.fullmatch(it.text) and not it.text[0].islower() for it in (above[-1], *extra))
    return [row for row in rows if row.opens_turn or row.header is last] if are_single and are_titles else rows


def _speech_above(above: list[Line], headers: list[Stamp], rows: list[Row]) -> list[Line]:
    """The speech above the first header, which a file with a time only every few minutes may have."""
    first, last = headers[0].start or 0.0, headers[-1].start or 0.0
    if headers[0].is_time_of_day or not first or not above:
        return []
    names = recurring(line.label for line in (*above, *(row.line for row in rows)))
    has_turns = any(line.label in names for line in above)
    spoken = above[first_labelled_turn(above, names) :] if has_turns else above
    # The first time is as far from zero as the others are from each other, or as long as the words above it take.
    is_one_step_in = first >= 60 and first * (len(headers) - 1) <= 1.5 * (last - first)
    words, is_sentence = words_in(spoken), above[-1].is_sentence
    fills_the_time = 0.2 * words < first < 2 * words
    if has_turns:
        return spoken if is_one_step_in or fills_the_time or above[-1].label in names or is_sentence else []
    return spoken if (is_one_step_in or (fills_the_time and is_sentence)) and words > TITLE_WORDS / 2 else []


def _take_labels(rows: list[Row]) -> None:
    """Take the names from `Ana: words`."""
    named = set(take_names([row.piece for row in rows]))
    inline = [index for index, row in enumerate(rows) if row.opens_turn and row.header and row.header.text]
    if not named and len(inline) < len(rows):
        # Where turns are wrapped, only their first lines can have a name.
        named = {inline[place] for place in take_names([rows[index].piece for index in inline])}
    # If every other name has a time, those below the last time are a tool's closing lines.
    if 2 * len(named.intersection(inline)) > len(inline) > 1 and all(i > inline[-1] for i in named.difference(inline)):
        named.intersection_update(inline)
    for index in named:
        rows[index].opens_turn = True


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


def _in_seconds(blocks: list[list[Piece]], headers: list[Stamp], source: Source) -> list[Piece]:
    """A block is the speech under one time. It becomes one piece, or one for each line if several people speak."""
    wholes = [
        Piece(" ".join(p.text for p in block), block[0].start, block[0].end, block[0].speaker) for block in blocks
    ]
    scale = 60 if _are_hours_and_minutes(wholes, headers) else 1
    if scale == 60:
        source.warn("time_unit_guessed", "These times were taken for hours and minutes, not minutes and seconds.")
    for whole, start in zip(wholes, run_on([scale * (whole.start or 0.0) for whole in wholes]), strict=True):
        whole.end = None if whole.end is None else start + scale * (whole.end - (whole.start or 0.0))
        whole.start = start
    join_parts(wholes, source)
    if scale == 60 or headers[0].is_time_of_day:
        from_first_start(wholes)
    return _by_speaker(blocks, wholes)


def _are_hours_and_minutes(wholes: list[Piece], headers: list[Stamp]) -> bool:
    """Whether `10:02` is a time of day: as minutes the speech is too fast, or a morning goes from 12 to 1."""
    if not all(_TWO_FIELDS.fullmatch(header.spelling) for header in headers):
        return False
    span = sum(max((b.start or 0.0) - (a.start or 0.0), 0.0) for a, b in pairwise(wholes))
    words = sum(len(whole.text.split()) for whole in wholes[:-1])
    hours = [int(header.spelling.partition(":")[0]) for header in headers]
    passes_one = hours[0] >= 7 and max(hours) == 12 and (12, 1) in pairwise(hours)
    return passes_one or (words > _WORDS_TO_JUDGE and 0 < span < _FASTEST_WORD * words)


def _by_speaker(blocks: list[list[Piece]], wholes: list[Piece]) -> list[Piece]:
    """Where one time stands above several people's lines, as in Google Docs, their starts are estimated."""
    pace = word_seconds(wholes) or _USUAL_WORD
    pieces: list[Piece] = []
    limits = [*(whole.start or 0.0 for whole in wholes[1:]), float("inf")]
    for block, whole, limit in zip(blocks, wholes, limits, strict=False):
        if len({piece.speaker for piece in block}) == 1:
            pieces.append(whole)
            continue
        start = whole.start or 0.0
        for piece in block:
            pieces.append(Piece(piece.text, start=start, speaker=piece.speaker))
            start = max(start, min(start + pace * len(piece.text.split()), limit))
    return pieces
