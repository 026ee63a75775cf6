"""Whether a text is a table, and if so where its rows start and what parts their cells."""

import csv
import re
from dataclasses import dataclass
from itertools import islice

from segmenter.formats.readers.source import Source
from segmenter.formats.readers.tables.columns import Columns, columns_of_header, columns_of_row

_TOP_LINES = 30
_FURTHEST_HEADER = 300
_LONGEST_HEADER = 2000
_LONGEST_COLUMN_NAME = 25
_ROWS_TO_JUDGE = 20
_NAMES_A_COLUMN = re.compile(r"text|speaker|start", re.IGNORECASE)
_LIKE_A_TIME = re.compile(r"[\[(]?[-\dP][-+\d:;.,'’ TZhms–>]*(?:[AaPp][Mm])?[\])]?")


@dataclass(frozen=True)
class Layout:
    separator: str
    columns: Columns
    # The index of the first line of data.
    first: int
    header: list[str] | None


def find_layout(source: Source, separators: str, *, named: bool) -> Layout | None:
    """The first row that is a header or plainly times and words. Unless `named`, the rows below must agree."""
    lines = [line[:_LONGEST_HEADER] for line in source.raw_lines[: _FURTHEST_HEADER + 4 * _ROWS_TO_JUDGE]]
    filled = [(index, line) for index, line in enumerate(lines[:_FURTHEST_HEADER]) if line.strip(" \t,;")]
    top = filled[:_TOP_LINES] + [pair for pair in filled[_TOP_LINES:] if _NAMES_A_COLUMN.search(pair[1], 0, 200)]
    for index, line in top:
        for separator in separators:
            cells = _first_rows([line], separator)[0]
            layout = None
            if columns := columns_of_header(cells, alone=named):
                layout = Layout(separator, columns, index + 1, cells)
            elif (index == top[0][0] or named or _is_below_header(top, index, cells, separator)) and (
                columns := columns_of_row(cells, lone_start=_parts_cells(separator, line))
            ):
                layout = Layout(separator, columns, index, None)
            if layout and (named or _rows_agree(lines, layout, at_top=index == top[0][0])):
                return layout
    return None


def _is_below_header(top: list[tuple[int, str]], index: int, cells: list[str], separator: str) -> bool:
    """A header in a language that we do not know has as many cells as its rows, and no number."""
    if index != top[1][0] or _reads_as_prose(top[0][1]) or any(map(str.isdigit, top[0][1])):
        return False
    header = _first_rows([top[0][1]], separator)[0]
    return len(header) == len(cells) and all(0 < len(cell) <= _LONGEST_COLUMN_NAME for cell in header)


def _first_rows(lines: list[str], separator: str) -> list[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in cells] for cells in islice(reader, _ROWS_TO_JUDGE)]


def _rows_agree(lines: list[str], layout: Layout, *, at_top: bool) -> bool:
    """`Start, end` can be speech, but then the lines below it are not its rows."""
    below = [line for line in lines[layout.first : layout.first + 3 * _ROWS_TO_JUDGE] if line.strip(" \t,;|:-")]
    rows = [cells for cells in _first_rows(below, layout.separator) if not cells[0].startswith("# ")]
    start, width = layout.columns.start, layout.columns.width
    timed = sum(
        start is not None and start < len(cells) and bool(_LIKE_A_TIME.fullmatch(cells[start])) for cells in rows
    )
    if 2 * timed > len(rows) and (layout.header or len(rows) > 1 or not _reads_as_prose(lines[layout.first])):
        return True
    if layout.header is None or layout.columns.text is None:
        return False
    if at_top and not _reads_as_prose(lines[layout.first - 1]):
        return True
    full = sum(len(cells) == width or (len(cells) > width and (at_top or not cells[width])) for cells in rows)
    return 2 * full > len(rows)


def _parts_cells(separator: str, line: str) -> bool:
    """Tabs and bars also set off the times of a text, and `, ` is prose."""
    return separator == ";" or (separator == "," and not _reads_as_prose(line))


def _reads_as_prose(line: str) -> bool:
    return ", " in line and line.count(", ") == line.count(",")
