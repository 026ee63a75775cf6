"""CSV and TSV, as tools write them and spreadsheets save them."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from segmenter.errors import InputError
from segmenter.formats.readers.names import carry_names, take_names
from segmenter.formats.readers.pieces import Piece, as_turns
from segmenter.formats.readers.source import Source, at_line
from segmenter.formats.readers.tables.columns import Columns, columns_of_header, columns_of_row
from segmenter.formats.readers.tables.times import read_times
from segmenter.limits import enforce
from segmenter.schema import Turn

_TOP_LINES = 30
_LONGEST_HEADER = 2000
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')


@dataclass(frozen=True)
class _Layout:
    separator: str
    columns: Columns
    # The index of the first line of data.
    first: int
    header: list[str] | None


@dataclass(frozen=True)
class Table:
    separators: str

    def recognises(self, source: Source) -> bool:
        return not source.is_json and self._layout(source, named=False) is not None

    def read(self, source: Source) -> list[Turn]:
        layout = self._layout(source, named=True) or _ANY._layout(source, named=True)
        if layout is None:
            raise InputError("bad_file", "There is no header row. Add one, such as speaker,start,end,text.")
        if layout.columns.text is None:
            raise at_line(layout.first, "no column is named for the words. Call it `text`.")
        enforce(source.limits, "turns", sum(map(bool, source.lines)) // 2, at_least=True)
        rows = [
            (line, _fitted(cells, line, layout))
            for line, cells in _rows(source, layout)
            if any(cells) and cells != layout.header and not _is_remark(cells, layout)
        ]
        enforce(source.limits, "turns", len(rows))
        rows = [(line, cells) for line, cells in rows if cells[layout.columns.text]]
        who = layout.columns.speaker
        pieces = [
            Piece(text=cells[layout.columns.text], speaker=None if who is None else cells[who] or None)
            for _, cells in rows
        ]
        if who is None:
            take_names(pieces)
        carry_names(pieces)
        return as_turns(read_times(pieces, rows, layout.columns, source))

    def _layout(self, source: Source, *, named: bool) -> _Layout | None:
        """The first row that is a header or, failing that, plainly a row of times and words."""
        top = [(i, line) for i, line in enumerate(source.raw_lines[: 10 * _TOP_LINES]) if line.strip(" \t,;")]
        enforce(source.limits, "turns", sum(map(bool, source.lines)) // 2, at_least=True)
        rows = [
            (index, separator, next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True)))
            for index, line in top[:_TOP_LINES]
            for separator in self.separators
        ]
        for index, separator, cells in rows:
            cells = [cell.strip() for cell in cells]
            if columns := columns_of_header(cells, alone=named):
                return _Layout(separator, columns, index + 1, cells)
            if (index == top[0][0] or named) and (columns := columns_of_row(cells)):
                return _Layout(separator, columns, index, None)
        return None


def _rows(source: Source, layout: _Layout) -> Iterator[tuple[int, list[str]]]:
    lines = source.raw_lines[layout.first :]
    tabs = {line.count("\t") for line in lines if line.strip()}
    if layout.separator == "\t" and tabs == {layout.columns.width - 1}:
        # Whisper's TSV has no quoting, so an opening quote must not swallow the rows after it.
        for number, line in enumerate(lines, layout.first + 1):
            cells = [cell.strip() for cell in line.split("\t")]
            yield number, [cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell for cell in cells]
        return
    ended = (f"{line.rstrip(' ')}\n" for line in lines)
    reader = csv.reader(ended, delimiter=layout.separator, skipinitialspace=True)
    number = layout.first + 1
    try:
        for cells in reader:
            if any(_swallowed_rows(cell, layout) for cell in cells if "\n" in cell):
                raise csv.Error
            yield number, [cell.strip() for cell in cells]
            number = layout.first + reader.line_num + 1
    except csv.Error:
        raise at_line(number, "a quote opens here and is not closed. Close it, or double it.") from None


def _swallowed_rows(cell: str, layout: _Layout) -> bool:
    """Whether a cell of several lines holds what should have been further rows."""
    later = [line.split(layout.separator) for line in cell.split("\n")[1:] if line]
    start = layout.columns.start
    if start is None:
        return cell.endswith("\n") and any(len(cells) >= layout.columns.width for cells in later)
    return any(len(cells) > max(start, 1) and cells[start].strip(' "')[:1].isdigit() for cells in later)


def _is_remark(cells: list[str], layout: _Layout) -> bool:
    return cells[0].startswith("#") and layout.columns.text != 0 and not cells[0][1:2].isdigit()


def _fitted(cells: list[str], line: int, layout: _Layout) -> list[str]:
    """The row at the header's width. Separators in an unquoted last column belong to its words."""
    width, text = layout.columns.width, layout.columns.text or 0
    while len(cells) > width and not cells[-1]:
        cells.pop()
    if len(cells) > width and text == width - 1:
        return [*cells[:text], f"{layout.separator} ".join(cells[text:])]
    if len(cells) > width or len(cells) == 1 <= text:
        raise at_line(line, f"this row has {len(cells)} cells, not {width}. Put its words in quotes.")
    return cells + [""] * (width - len(cells))


TABS = Table("\t")
OTHER_SEPARATORS = Table(",;|")
_ANY = Table("\t,;|")
