"""Which column of a table is which, and what unit its times are in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from segmenter.formats.clock import parse_time, past_midnight
from segmenter.formats.pieces import Piece, from_first_start, retime, word_seconds
from segmenter.formats.source import Source, at_line

_UNITS = {"ms|msecs?|millis|milliseconds?": 1000.0, "s|secs?|seconds?": 1.0, "mins?|minutes?": 1 / 60}
_UNIT = "|".join(_UNITS)
_TIME = rf"( (time|timestamp|timecode|at|offset|ts|tc)|time)?( in)?( ({_UNIT}|h+ mm ss( \w+)?|mm ss|utc))?"
# For each role, its names from the most certain to the least.
_NAMES = {
    "text": (
        r"((spoken|transcript|utterance|caption|segment|full) )?(text|transcript|transcription)",
        r"words|sentence|speech|content|dialog(ue)?|said|what was said|texte|texto|inhalt",
        r"utterance|caption|subtitle|message|line|quote|statement|body|comment",
    ),
    "speaker": (
        r"speaker name|speakername",
        r"speaker( \w+)?|sprecher|locuteur|orateur|hablante",
        r"(participant|person|display|user|full)( name)?|name|who|author|talker|voice|role|spk",
    ),
    "start": (
        rf"(time )?(start(ed|s)?|begin|onset|anfang|beginn|début|inicio){_TIME}",
        rf"(from|in|time|timestamp|time stamp|timecode|offset|zeit){_TIME}",
    ),
    "end": (rf"(time )?(end(ed|s)?|stop|finish|ende|fin){_TIME}", rf"(to|out|until){_TIME}"),
    "duration": (rf"(duration|dur|length){_TIME}",),
}
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}([,.'’ \u00a0\u202f])\d{3}(\1\d{3})*(?P<fraction>(?!\1)[.,]\d+)?")
# Between 0.4 s a word in seconds and 400 in milliseconds.
_SLOW_FOR_SECONDS = 20.0
_FAST_FOR_SPEECH = 0.03
_DAY = 86_400


@dataclass(frozen=True)
class Columns:
    width: int
    text: int | None = None
    speaker: int | None = None
    start: int | None = None
    end: int | None = None
    duration: int | None = None
    # What the header says of the unit of `start`, `end` and `duration`: how many make a second.
    per_second: tuple[float | None, ...] = (None, None, None)


def _words_of(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:60]).lower()))


def columns_of_header(cells: Sequence[str], *, alone: bool) -> Columns | None:
    """`alone` accepts a lone text column, which is otherwise too likely to be speech."""
    names = [_words_of(cell) for cell in cells]
    found: dict[str, int] = {}
    for role, patterns in _NAMES.items():
        matches = (index for pattern in patterns for index, name in enumerate(names) if re.fullmatch(pattern, name))
        if (index := next(matches, None)) is not None:
            found[role] = index
    is_prose = any(
        len(name.split()) > 6 or (cell.endswith((".", "?")) and " " in cell)
        for name, cell in zip(names, cells, strict=True)
    )
    if is_prose or not (len(found) > 1 or (alone and "text" in found)):
        return None
    others = [index for index, name in enumerate(names) if name and index not in found.values()]
    if "text" not in found and len(others) == 1:
        found["text"] = others[0]
    units = tuple(_unit_of(names[found[role]]) if role in found else None for role in ("start", "end", "duration"))
    width = max(index for index, cell in enumerate(cells) if cell) + 1
    return Columns(width, per_second=units, **found)


def _unit_of(name: str) -> float | None:
    return next((size for pattern, size in _UNITS.items() if re.fullmatch(pattern, name.split()[-1])), None)


def columns_of_row(cells: Sequence[str]) -> Columns | None:
    """With no header: a start and an end side by side, the words last, and perhaps a speaker."""
    times = [index for index, cell in enumerate(cells) if parse_time(cell) is not None]
    others = [index for index in range(len(cells) - 1) if index not in times]
    if len(times) != 2 or times[1] != times[0] + 1 or times[1] == len(cells) - 1 or len(others) > 1:
        return None
    return Columns(len(cells), len(cells) - 1, next(iter(others), None), times[0], times[1])


def read_times(
    pieces: list[Piece], rows: list[tuple[int, list[str]]], columns: Columns, source: Source
) -> Sequence[Piece]:
    """Give each row's piece its times, in seconds."""
    if columns.start is None or not any(cells[columns.start] for _, cells in rows):
        return pieces
    starts, ends, lengths = (_column(rows, index) for index in (columns.start, columns.end, columns.duration))
    for (line, _), start in zip(rows, starts, strict=True):
        if start is None:
            raise at_line(line, "this row has no start, but others have. Give it one.")
    first = rows[0][1][columns.start]
    spelt_out = re.search(r"[:hms]", first, re.IGNORECASE) is not None
    stated = 1.0 if spelt_out else {None: None, "s": 1.0, "ms": 1000.0}[source.time_unit] or columns.per_second[0]
    end_scale, length_scale = (
        stated / unit if stated and unit and not source.time_unit else 1 for unit in columns.per_second[1:]
    )
    known = [start or 0.0 for start in starts]
    for piece, start, end, length in zip(
        pieces, past_midnight(known) if spelt_out else known, ends, lengths, strict=True
    ):
        piece.start = start
        if end is not None:
            piece.end = end * end_scale
            piece.end += _DAY * (spelt_out and start - piece.end > _DAY / 2)
        elif length is not None:
            piece.end = start + length * length_scale
    retime(pieces, per_second=stated or _unit_by_speaking_rate(pieces, rows[0][0], source))
    for (line, _), piece in zip(rows, pieces, strict=True):
        if piece.end is not None and piece.end < (piece.start or 0.0) - 1:
            raise at_line(line, "this row ends before it starts. If that column is a length, call it `duration`.")
    return from_first_start(pieces) if re.search(r"\d-\d|[ap]\.?m\b", first, re.IGNORECASE) else pieces


def _column(rows: list[tuple[int, list[str]]], index: int | None) -> list[float | None]:
    if index is None:
        return [None] * len(rows)
    cells = [row[index] for _, row in rows]
    grouped = [_THOUSANDS.fullmatch(cell) for cell in cells]
    # `1,234` is thousands if another cell can be nothing else; if not, the speaking rate finds the same times.
    if any(found and (found[2] or found["fraction"] or found[1] not in ",.") for found in grouped) or (
        any(grouped)
        and all(found or re.fullmatch(r"\d{0,3}", cell) for found, cell in zip(grouped, cells, strict=True))
        and _rises_only_as_thousands(cells)
    ):
        cells = [cell.replace(found[1], "") if found else cell for found, cell in zip(grouped, cells, strict=True)]
    times = [parse_time(cell) for cell in cells]
    for (line, _), cell, time in zip(rows, cells, times, strict=True):
        if cell and time is None:
            raise at_line(line, f"column {index + 1} is not a time. Write seconds, or H:MM:SS.")
    return times


def _rises_only_as_thousands(cells: list[str]) -> bool:
    """As in `850` and then `1,200`."""
    decimal = [parse_time(cell) or 0.0 for cell in cells if cell]
    whole = [int(re.sub(r"[,.]", "", cell)) for cell in cells if cell]
    return whole == sorted(whole) and decimal != sorted(decimal)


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
