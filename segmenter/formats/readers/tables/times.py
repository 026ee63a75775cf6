"""A table's times: how they are spelt, and what unit they are in."""

import re
from collections.abc import Sequence

from segmenter.formats.clock import DAY_SECONDS, parse_time, run_on
from segmenter.formats.readers.pieces import Piece, from_first_start, retime, word_seconds
from segmenter.formats.readers.source import Source, at_line
from segmenter.formats.readers.tables.columns import Columns
from segmenter.formats.readers.timeline import ends_before_start, join_parts

Rows = list[tuple[int, list[str]]]

_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}([,.'’ \u00a0\u202f])\d{3}(\1\d{3})*(?P<fraction>(?!\1)[.,]\d+)?")
# Between 0.4 s a word in seconds and 400 in milliseconds.
_SLOW_FOR_SECONDS = 20.0
_FAST_FOR_SPEECH = 0.03
_SLOW_FOR_CLOCKS = 12.0
_ROWS_TO_JUDGE = 5
_MOST_BACKWARD = 0.25


def read_times(pieces: list[Piece], rows: Rows, columns: Columns, source: Source) -> Sequence[Piece]:
    """Give each row's piece its times, in seconds."""
    if columns.start is None or not any(cells[columns.start] for _, cells in rows):
        return pieces
    first = rows[0][1][columns.start]
    is_clock = re.search(r"[:;hms]", first, re.IGNORECASE) is not None
    stated = 1.0 if is_clock else {None: None, "s": 1.0, "ms": 1000.0}[source.time_unit] or columns.per_second[0]
    places = (columns.start, columns.end, columns.duration)
    texts = [["" if place is None else cells[place] for _, cells in rows] for place in places]
    thousands = stated == 1000 or any(map(_has_thousands, texts))
    starts, ends, lengths = (_parsed(column, rows, thousands) for column in texts)
    if None in starts:
        raise at_line(rows[starts.index(None)][0], "this row has no start, but others have. Give it one.")
    known = [start or 0.0 for start in starts]
    known = run_on(known) if is_clock else known
    # A header may give the end or the duration in another unit than the start.
    end_scale, length_scale = (
        stated / unit if stated and unit and not source.time_unit else 1 for unit in columns.per_second[1:]
    )
    for piece, start, end, length in zip(pieces, known, ends, lengths, strict=True):
        piece.start = start
        if end is not None:
            piece.end = end * end_scale + DAY_SECONDS * (is_clock and start - end > DAY_SECONDS / 2)
        elif length is not None:
            piece.end = start + length * length_scale
    retime(pieces, per_second=stated or _unit_by_speaking_rate(pieces, rows[0][0], source))
    _check_times(pieces, rows, judge_pace=is_clock and source.time_unit is None)
    join_parts(pieces, source)
    return from_first_start(pieces) if re.search(r"\d{4}-\d|[ap]\.?m\b", first, re.IGNORECASE) else pieces


def _has_thousands(cells: list[str]) -> bool:
    """Whether a cell can be nothing else, or the column rises only that way, as in `850` and then `1,200`."""
    grouped = [_THOUSANDS.fullmatch(cell) for cell in cells]
    if any(found and (found[2] or found["fraction"] or found[1] not in ",.") for found in grouped):
        return True
    if not all(found or re.fullmatch(r"\d{0,3}", cell) for found, cell in zip(grouped, cells, strict=True)):
        return False
    decimal = [parse_time(cell) or 0.0 for cell in cells if cell]
    whole = [float(re.sub(r"[,.]", "", cell)) for cell in cells if cell]
    return whole == sorted(whole) and decimal != sorted(decimal)


def _parsed(cells: list[str], rows: Rows, thousands: bool) -> list[float | None]:
    times = []
    for (line, _), cell in zip(rows, cells, strict=True):
        grouped = _THOUSANDS.fullmatch(cell) if thousands else None
        times.append(parse_time(cell.replace(grouped[1], "") if grouped else cell))
        if cell and times[-1] is None:
            raise at_line(line, "a start, end or duration here is not a time. Write seconds, or H:MM:SS.")
    return times


def _check_times(pieces: list[Piece], rows: Rows, *, judge_pace: bool) -> None:
    backward = [line for (line, _), p in zip(rows, pieces, strict=True) if ends_before_start(p.start, p.end)]
    # Early in a meeting a length is still greater than its start, so a few backward rows are enough.
    if len(backward) > _MOST_BACKWARD * len(rows):
        raise at_line(backward[0], "this row ends before it starts. If that column is a length, call it `duration`.")
    pace = word_seconds(pieces) if judge_pace and len(pieces) >= _ROWS_TO_JUDGE else None
    if pace is not None and not _FAST_FOR_SPEECH < pace < _SLOW_FOR_CLOCKS:
        message = "these times do not fit the words, as when a spreadsheet takes M:SS for H:MM. Write H:MM:SS."
        raise at_line(rows[0][0], f"{message} If they are right, set time_unit to 's'.")


def _unit_by_speaking_rate(pieces: list[Piece], line: int, source: Source) -> float:
    pace = word_seconds(pieces)
    if pace is None and len(pieces) > 1:
        starts = [piece.start or 0.0 for piece in pieces]
        pace = (max(starts) - min(starts)) / sum(len(piece.text.split()) for piece in pieces[:-1]) or None
    if pace is not None and pace < _FAST_FOR_SPEECH:
        raise at_line(line, "these times are too close together to be seconds. Write seconds, or H:MM:SS.")
    milliseconds = pace is not None and pace > _SLOW_FOR_SECONDS
    if milliseconds:
        source.warn(
            "time_unit_guessed", "The speaking rate shows these times to be milliseconds. If not, set time_unit."
        )
    return 1000 if milliseconds else 1
