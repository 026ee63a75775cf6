"""Whether a text is a table, and which column is which: by its header, or by what its rows hold."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, pairwise

from segmenter.formats.clock import are_spans, parse_time
from segmenter.formats.readers.bounds import TITLE_LINES
from segmenter.formats.readers.names import as_name, recurring
from segmenter.formats.readers.vendors.fields import TIME_ROLES, bare, role_of

_FURTHEST_COLUMN = 200
_WIDTHS = range(3, 13)
# A header may be any key that JSON has for a role, or one of these.
_SYNONYMS = {
    "content": r"said|whatwassaid|testo|tekst|inhalt|(spoken|utterance|caption|segment|full)transcript(ion)?|fulltext",
    "message": r"quote|statement|comment",
    "speaker": r"sprecher|locuteur|orateur|intervenant|hablante|orador|falante|spreker",
    "who": r"(display|full)?name",
    "start": r"starts|anfang|beginn|début|in[ií]cio|inizio|startzeit|in(tc|time|timecode)?|starttc",
    "time": r"zeit|zeitstempel|temps|tiempo|tempo|tijd|timespan|timerange",
    "end": r"ends|ende|endzeit|fin|fine|fim|einde|out(tc|time|timecode)?|endtc|until",
    "duration": r"length",
}
# What may follow the name of a time: how it is written, or a unit that JSON does not use.
_NOTATION = re.compile(r"(?<=\w\w)(?:in)?(?:h*mmss\w*|utc|(?P<minutes>mins?|minutes?))$")
_TOP_LINES = 30
_FURTHEST_HEADER = 300
_LONGEST_HEADER = 2000
_ROWS_TO_JUDGE = 20
_NAMES_A_COLUMN = re.compile(r"text|speaker|start", re.IGNORECASE)
_COMMA_IN_TIME = re.compile(r"\d:\d\d,\d++(?:[\s\])]|:\D)")
_LIKE_A_TIME = re.compile(r"[\[(]?[-\dP][-+\d:;.,'’ TZhms–>]*(?:[AaPp][Mm])?[\])]?")


@dataclass(frozen=True)
class Layout:
    width: int
    text: int | None = None
    speaker: int | None = None
    start: int | None = None
    end: int | None = None
    duration: int | None = None
    # What the header says of the unit of `start`, `end` and `duration`: how many make a second.
    per_second: tuple[float | None, ...] = (None, None, None)
    separator: str = ""
    # The index of the first line of data.
    first: int = 0
    header: list[str] | None = None


@lru_cache(maxsize=4096)
def _role_of_header(name: str) -> tuple[str | None, int, float | None]:
    notation = _NOTATION.search(name)
    name = name[: notation.start()] if notation else name
    role, rank, per_second = role_of(
        next((key for key, others in _SYNONYMS.items() if re.fullmatch(others, name)), name)
    )
    if role is None and name.startswith("speaker"):
        return role_of("speakerlabel")
    is_telling = role not in ("channel", "kind") and (len(name) > 2 or name == "to")
    return role if is_telling else None, rank, 1 / 60 if notation and notation["minutes"] else per_second


def _columns_of_header(cells: Sequence[str], *, alone: bool) -> Layout | None:
    """`alone` accepts a lone text column, which is otherwise too likely to be speech."""
    names = cells[:_FURTHEST_COLUMN]
    if any(name.count(" ") > 5 or (name.endswith((".", "?")) and " " in name) for name in names):
        return None
    roles = [_role_of_header(bare(name)) for name in names]
    found: dict[str, int] = {}
    for index in sorted(range(len(roles)), key=lambda index: roles[index][1]):
        if role := roles[index][0]:
            found.setdefault(role, index)
    if not (len(found) > 1 or (alone and "text" in found)):
        return None
    others = [index for index, name in enumerate(names) if bare(name) and index not in found.values()]
    if "text" not in found and len(others) == 1:
        found["text"] = others[0]
    units = tuple(roles[found[role]][2] if role in found else None for role in TIME_ROLES)
    width = max(index for index, cell in enumerate(cells) if cell) + 1
    text, speaker, start, end, duration = map(found.get, ("text", "speaker", "start", "end", "duration"))
    return Layout(width, text, speaker, start, end, duration, units)


def columns_of_contents(rows: Sequence[Sequence[str]], *, has_header: bool) -> Layout | None:
    """Needs starts and words, with ends or speakers. Without a header, no other column may hold words."""
    # A few rows may be faulty. Reading them names their lines.
    full = [cells for cells in rows if len(cells) >= _WIDTHS.start]
    width = min(map(len, full), default=0)
    exact = sum(len(cells) == width for cells in full)
    if width not in _WIDTHS or 2 * exact < len(rows):
        return None
    columns = [[cells[index] for cells in full] for index in range(width)]
    parsed = [list(map(parse_time, column)) for column in columns]
    numbers = {
        i: [time or 0.0 for time in times] for i, times in enumerate(parsed) if 4 * times.count(None) < len(times)
    }
    start, end = _start_and_end(numbers, columns)
    wordy = [index for index, column in enumerate(columns) if index not in numbers and any(column)]
    if start is None or not wordy:
        return None
    # Names recur, and are short.
    text = max(wordy, key=lambda index: sum(map(len, set(columns[index]))))
    named = [index for index in [*wordy, *numbers] if index not in (text, start, end) and _are_speakers(columns[index])]
    speaker = next((index for index in named if len(set(columns[index])) > 1), named[0] if named else None)
    if speaker is None and (end is None or len(wordy) > 1):
        return None
    # Only the last column can hold separators that are not quoted.
    if exact < len(full) and text < width - 1:
        return None
    if not has_header and {*wordy} - {text, speaker}:
        return None
    return Layout(width, text, speaker, start, end)


def _start_and_end(numbers: dict[int, list[float]], columns: list[list[str]]) -> tuple[int | None, int | None]:
    """The columns of starts and ends. Plain numbers count as times only in such a pair."""
    clocks = [index for index in numbers if ":" in columns[index][0]]
    # From the right, since a counter stands on the left and can pass for a start.
    for start, end in reversed([*pairwise(clocks or numbers)]):
        if are_spans(list(zip(numbers[start], numbers[end], strict=True))):
            return start, end
    return clocks[0] if len(clocks) == 1 else None, None


def _are_speakers(column: list[str]) -> bool:
    are_numbers = all(cell.isdecimal() and len(cell) < 3 for cell in column) and bool(recurring(column))
    return are_numbers or all(as_name(cell) == cell and any(map(str.isalpha, cell)) for cell in column if cell)


def find_layout(lines: list[str], separators: str, *, named: bool) -> Layout | None:
    """By its header, or else by its rows. Unless the caller has `named` the format, the rows must fit the header."""
    lines = [line[:_LONGEST_HEADER] for line in lines[: _FURTHEST_HEADER + 4 * _ROWS_TO_JUDGE]]
    filled = [(index, line) for index, line in enumerate(lines[:_FURTHEST_HEADER]) if line.strip(" \t,;")]
    top = filled[:_TOP_LINES] + [pair for pair in filled[_TOP_LINES:] if _NAMES_A_COLUMN.search(pair[1], 0, 200)]
    for index, line in top:
        for separator in separators:
            cells = _first_rows([line], separator)[0]
            if columns := _columns_of_header(cells, alone=named):
                layout = replace(columns, separator=separator, first=index + 1, header=cells)
                if named or _rows_agree(lines, layout, at_top=index == top[0][0]):
                    return layout
    firsts = (index for index, line in top[:TITLE_LINES] if any(map(str.isdigit, line)))
    return next(filter(None, (_by_contents(lines, first, it) for first in firsts for it in separators)), None)


def _by_contents(lines: list[str], first: int, separator: str) -> Layout | None:
    """A table from line `first` on. The lines above are skipped, so none of them may look like a row."""
    if lines[first].count(separator) < 2 or (separator == "," and _COMMA_IN_TIME.search(lines[first])):
        return None
    rows, above = _first_rows(_filled(lines, first), separator), _first_rows(_filled(lines[:first], 0), separator)
    has_header = bool(rows and above) and len(above[-1]) == len(rows[0])
    columns = columns_of_contents(rows, has_header=has_header)
    if columns is None or columns.start is None or (len(rows) == 1 and above and not has_header):
        return None
    # A time, a name and words between tabs, bars or `, ` are left to the text reader, which knows more layouts.
    parts_cells = separator == ";" or (separator == "," and not _reads_as_prose(lines[first]))
    if columns.end is None and not (has_header or parts_cells):
        return None
    full = (cells for cells in above if len(cells) > columns.start and sum(map(bool, cells)) > 2)
    is_row = any(parse_time(cells[columns.start]) is not None for cells in full)
    return None if is_row else replace(columns, separator=separator, first=first)


def _filled(lines: list[str], first: int) -> list[str]:
    return [line for line in lines[first : first + 3 * _ROWS_TO_JUDGE] if line.strip(" \t,;|:-")]


def _first_rows(lines: list[str], separator: str) -> list[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in cells] for cells in islice(reader, _ROWS_TO_JUDGE)]


def _rows_agree(lines: list[str], layout: Layout, *, at_top: bool) -> bool:
    """`Start, end` can be speech, but then the lines below it are not its rows."""
    below = _filled(lines, layout.first)
    rows = [cells for cells in _first_rows(below, layout.separator) if not cells[0].startswith("# ")]
    start, width = layout.start, layout.width
    timed = sum(
        start is not None and start < len(cells) and bool(_LIKE_A_TIME.fullmatch(cells[start])) for cells in rows
    )
    if 2 * timed > len(rows):
        return True
    if layout.text is None:
        return False
    if at_top and not _reads_as_prose(lines[layout.first - 1]):
        return True
    full = sum(len(cells) == width or (len(cells) > width and (at_top or not cells[width])) for cells in rows)
    return 2 * full > len(rows)


def _reads_as_prose(line: str) -> bool:
    return ", " in line and line.count(", ") == line.count(",")
