"""A table's times: how they are spelt, and what unit they are in."""

import re

from segmenter.formats.clock import DAY_SECONDS, parse_time, run_on
from segmenter.formats.readers.pieces import Piece, fill_starts, from_first_start, word_seconds
from segmenter.formats.readers.source import Source, at_line
from segmenter.formats.readers.tables.layout import Layout
from segmenter.formats.readers.timeline import Times, join_parts, refuse_backward, set_times

Rows = list[tuple[int, list[str]]]

_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}([,.'’ \u00a0\u202f])\d{3}(\1\d{3})*(?P<fraction>(?!\1)[.,]\d+)?")
_DATE_OR_HALF_DAY = re.compile(r"\d{4}-\d|[ap]\.?m\b", re.IGNORECASE)
# Seconds for a word.
_FAST_FOR_SPEECH = 0.03
_SLOW_FOR_CLOCKS = 12.0
_ROWS_TO_JUDGE = 5
# Early in a meeting a length is still greater than its start, so a few backward rows are enough.
_MOST_BACKWARD = 0.25


def read_times(pieces: list[Piece], rows: Rows, layout: Layout, source: Source) -> None:
    """Give each row's piece its times, in seconds."""
    if layout.start is None or not any(cells[layout.start] for _, cells in rows):
        return
    first = rows[0][1][layout.start]
    is_clock = re.search(r"[:;hms]", first, re.IGNORECASE) is not None
    stated = 1.0 if is_clock else source.per_second or layout.per_second[0]
    places = (layout.start, layout.end, layout.duration)
    texts = [["" if place is None else cells[place] for _, cells in rows] for place in places]
    thousands = stated == 1000 or any(map(_has_thousands, texts))
    starts, ends, lengths = (_parsed(column, rows, thousands) for column in texts)
    for (line, _), start, end in zip(rows, starts, ends, strict=True):
        if start is None and (end is not None or line == rows[0][0]):
            raise at_line(line, "this row has no start, but others have. Give it one.")
    # A row under a merged cell has no times, and starts with the row above.
    known = [piece.start or 0.0 for piece in fill_starts([Piece("", start) for start in starts])]
    if is_clock:
        known = run_on(known)
        # An end far before its start is past midnight.
        ends = [b and b + DAY_SECONDS * (a - b > DAY_SECONDS / 2) for a, b in zip(known, ends, strict=True)]
    others = layout.per_second[1:] if stated and not source.per_second else (None, None)
    set_times(pieces, ([*known], ends, lengths), (stated, *others), source)
    _check_times(pieces, rows, is_clock=is_clock and source.per_second is None, is_guessed=not stated)
    join_parts(pieces, source)
    if _DATE_OR_HALF_DAY.search(first):
        from_first_start(pieces)


def _has_thousands(cells: list[str]) -> bool:
    """Whether commas or dots group thousands: a cell allows nothing else, or only then do `850`, `1,200` rise."""
    grouped = [_THOUSANDS.fullmatch(cell) for cell in cells]
    if any(found and (found[2] or found["fraction"] or found[1] not in ",.") for found in grouped):
        return True
    if not all(found or re.fullmatch(r"\d{0,3}", cell) for found, cell in zip(grouped, cells, strict=True)):
        return False
    decimal = [parse_time(cell) or 0.0 for cell in cells if cell]
    whole = [float(re.sub(r"[,.]", "", cell)) for cell in cells if cell]
    return whole == sorted(whole) and decimal != sorted(decimal)


def _parsed(cells: list[str], rows: Rows, thousands: bool) -> Times:
    times = []
    for (line, _), cell in zip(rows, cells, strict=True):
        grouped = _THOUSANDS.fullmatch(cell) if thousands else None
        times.append(parse_time(cell.replace(grouped[1], "") if grouped else cell))
        if cell and times[-1] is None:
            raise at_line(line, "a start, end or duration here is not a time. Write seconds, or H:MM:SS.")
    return times


def _check_times(pieces: list[Piece], rows: Rows, *, is_clock: bool, is_guessed: bool) -> None:
    spans = [(line, piece.start, piece.end) for (line, _), piece in zip(rows, pieces, strict=True)]
    advice = "this row ends before it starts. If that column is a length, call it `duration`."
    refuse_backward(spans, advice, _MOST_BACKWARD)
    pace = word_seconds(pieces) if is_clock or is_guessed else None
    if pace is not None and is_guessed and pace < _FAST_FOR_SPEECH:
        raise at_line(rows[0][0], "these times are too close together to be seconds. Write seconds, or H:MM:SS.")
    if pace is not None and is_clock and len(rows) >= _ROWS_TO_JUDGE and not _FAST_FOR_SPEECH < pace < _SLOW_FOR_CLOCKS:
        message = "these times do not fit the words, as when a spreadsheet takes M:SS for H:MM. Write H:MM:SS."
        raise at_line(rows[0][0], f"{message} If they are right, set time_unit to 's'.")
