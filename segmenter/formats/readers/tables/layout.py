"""Whether a text is a table, and if so where its rows start and what parts their cells."""

import csv
import re
from dataclasses import dataclass
from itertools import islice

from segmenter.formats.clock import parse_time
from segmenter.formats.readers.source import TITLE_LINES, Source
from segmenter.formats.readers.tables.columns import Columns, columns_of_contents, columns_of_header

_TOP_LINES = 30
_FURTHEST_HEADER = 300
_LONGEST_HEADER = 2000
_ROWS_TO_JUDGE = 20
_NAMES_A_COLUMN = re.compile(r"text|speaker|start", re.IGNORECASE)
_COMMA_IN_TIME = re.compile(r"\d:\d\d,\d++(?:[\s\])]|:\D)")
_LIKE_A_TIME = re.compile(r"[\[(]?[-\dP][-+\d:;.,'’ TZhms–>]*(?:[AaPp][Mm])?[\])]?")


@dataclass(frozen=True)
class Layout:
    separator: str
    columns: Columns
    # The index of the first line of data.
    first: int
    header: list[str] | None


def find_layout(source: Source, separators: str, *, named: bool) -> Layout | None:
    """By its header, or else by its rows. Unless the caller has `named` the format, the rows must fit the header."""
    lines = [line[:_LONGEST_HEADER] for line in source.raw_lines[: _FURTHEST_HEADER + 4 * _ROWS_TO_JUDGE]]
    filled = [(index, line) for index, line in enumerate(lines[:_FURTHEST_HEADER]) if line.strip(" \t,;")]
    top = filled[:_TOP_LINES] + [pair for pair in filled[_TOP_LINES:] if _NAMES_A_COLUMN.search(pair[1], 0, 200)]
    for index, line in top:
        for separator in separators:
            cells = _first_rows([line], separator)[0]
            if columns := columns_of_header(cells, alone=named):
                layout = Layout(separator, columns, index + 1, cells)
                if named or _rows_agree(lines, layout, at_top=index == top[0][0]):
                    return layout
    firsts = (index for index, line in top[:TITLE_LINES] if any(map(str.isdigit, line)))
    return next(filter(None, (_by_contents(lines, first, it) for first in firsts for it in separators)), None)


def _by_contents(lines: list[str], first: int, separator: str) -> Layout | None:
    """Whatever stands above is a title or a header, so none of it may be a row with a fault."""
    if lines[first].count(separator) < 2 or (separator == "," and _COMMA_IN_TIME.search(lines[first])):
        return None
    rows, above = _first_rows(_filled(lines, first), separator), _first_rows(_filled(lines[:first], 0), separator)
    has_header = bool(rows and above) and len(above[-1]) == len(rows[0])
    columns = columns_of_contents(rows, has_header=has_header)
    if columns is None or columns.start is None or (len(rows) == 1 and above and not has_header):
        return None
    # Tabs, bars and `, ` also set off the times of a text, whose reader knows more layouts of a time, a name and words.
    parts_cells = separator == ";" or (separator == "," and not _reads_as_prose(lines[first]))
    if columns.end is None and not (has_header or parts_cells):
        return None
    full = (cells for cells in above if len(cells) > columns.start and sum(map(bool, cells)) > 2)
    is_row = any(parse_time(cells[columns.start]) is not None for cells in full)
    return None if is_row else Layout(separator, columns, first, None)


def _filled(lines: list[str], first: int) -> list[str]:
    return [line for line in lines[first : first + 3 * _ROWS_TO_JUDGE] if line.strip(" \t,;|:-")]


def _first_rows(lines: list[str], separator: str) -> list[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in cells] for cells in islice(reader, _ROWS_TO_JUDGE)]


def _rows_agree(lines: list[str], layout: Layout, *, at_top: bool) -> bool:
    """`Start, end` can be speech, but then the lines below it are not its rows."""
    below = _filled(lines, layout.first)
    rows = [cells for cells in _first_rows(below, layout.separator) if not cells[0].startswith("# ")]
    start, width = layout.columns.start, layout.columns.width
    timed = sum(
        start is not None and start < len(cells) and bool(_LIKE_A_TIME.fullmatch(cells[start])) for cells in rows
    )
    if 2 * timed > len(rows):
        return True
    if layout.columns.text is None:
        return False
    if at_top and not _reads_as_prose(lines[layout.first - 1]):
        return True
    full = sum(len(cells) == width or (len(cells) > width and (at_top or not cells[width])) for cells in rows)
    return 2 * full > len(rows)


def _reads_as_prose(line: str) -> bool:
    return ", " in line and line.count(", ") == line.count(",")
