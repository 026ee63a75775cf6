"""CSV and TSV, as tools write them and spreadsheets save them."""

import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from segmenter.errors import InputError
from segmenter.formats.clock import parse_time
from segmenter.formats.readers.bounds import refuse_over
from segmenter.formats.readers.documents.markdown import plain_lines
from segmenter.formats.readers.names import carry_names, take_names
from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.source import Reader, Source, at_line
from segmenter.formats.readers.tables.layout import Layout, find_layout
from segmenter.formats.readers.tables.times import read_times
from segmenter.limits import enforce

_MOST_CELLS = 4_000_000
# Each check searches the whole row.
_CELLS_TO_CHECK = 10
_MARKDOWN_RULE = re.compile(r"[-|: ]+")
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')


def _read(separators: str, source: Source) -> list[Piece]:
    layouts = (find_layout(source.raw_lines, s, named=named) for named in (False, True) for s in (separators, "\t,;|"))
    layout = next(filter(None, layouts), None)
    if layout is None:
        raise InputError("bad_file", "There is no header row. Add one, such as speaker,start,end,text.")
    if layout.text is None:
        raise at_line(layout.first, "no column is named for the words. Call it `text`.")
    # A short row is filled out to the header's width.
    most_rows = min(sum(map(bool, source.raw_lines)), source.limits.max_turns)
    size = max(source.text.count(layout.separator), layout.width * most_rows)
    refuse_over(_MOST_CELLS, size, "cells", "Leave out unused columns.")
    filled = (
        (line, _fitted(cells, line, layout))
        for line, cells in _rows(source, layout)
        if any(cells) and cells != layout.header and not _is_remark(cells, layout)
    )
    rows = list(islice(filled, source.limits.max_turns + 1))
    enforce(source.limits, "turns", len(rows), at_least=True)
    rows = [(line, cells) for line, cells in rows if cells[layout.text]]
    who = layout.speaker
    pieces = [Piece(cells[layout.text], speaker=None if who is None else cells[who] or None) for _, cells in rows]
    if who is None:
        take_names(pieces)
    carry_names(pieces)
    read_times(pieces, rows, layout, source)
    return pieces


def _rows(source: Source, layout: Layout) -> Iterator[tuple[int, list[str]]]:
    lines = source.raw_lines[layout.first :]
    if layout.separator == "|":
        lines = ["" if _MARKDOWN_RULE.fullmatch(line) else line for line in plain_lines(lines)]
    tabs = {line.count("\t") for line in lines if line.strip()}
    if layout.separator == "\t" and tabs == {layout.width - 1}:
        # Whisper's TSV has no quoting, so an opening quote must not swallow the rows after it.
        for number, line in enumerate(lines, layout.first + 1):
            cells = [cell.strip() for cell in line.split("\t")]
            yield number, [cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell for cell in cells]
        return
    # The limit is the whole process's, so it is only ever raised. No cell is longer than its file.
    csv.field_size_limit(max(csv.field_size_limit(), len(source.text) + len(lines)))
    ended = [f"{line.rstrip(' ')}\n" for line in lines]
    reader = csv.reader(ended, delimiter=layout.separator, skipinitialspace=True)
    number = layout.first + 1
    try:
        for cells in reader:
            long_cells = [cell for cell in cells if "\n" in cell]
            record = "".join(ended[number - layout.first - 1 : reader.line_num]) if long_cells else ""
            if any(_swallowed_rows(cell, record, layout) for cell in long_cells[:_CELLS_TO_CHECK]):
                raise csv.Error
            yield number, [cell.strip() for cell in cells]
            number = layout.first + reader.line_num + 1
    except csv.Error:
        raise at_line(number, "a quote opens here and is not closed. Close it, or double it.") from None


def _swallowed_rows(cell: str, record: str, layout: Layout) -> bool:
    """Whether a cell of several lines holds what should have been further rows."""
    later = [line.split(layout.separator) for line in cell.split("\n")[1:] if line]
    start, width = layout.start, layout.width
    if '"{}"'.format(cell.replace('"', '""')) not in record:
        return any(len(cells) > 1 for cells in later)
    # A stray quote may be closed by another, rows further down.
    timed = [start is not None and len(cells) >= width and parse_time(cells[start]) is not None for cells in later]
    return bool(timed) and all(timed)


def _is_remark(cells: list[str], layout: Layout) -> bool:
    """A speaker's name may start with `#` too, but then the rest of the row is filled in."""
    if not cells[0].startswith("#") or layout.text == 0 or cells[0][1:2].isdigit():
        return False
    cell = dict(enumerate(cells)).get
    # In the column of starts, `#REF!` is a spreadsheet's error, to be reported.
    lacks_time = parse_time(cell(layout.start, "")) is None if layout.start else cells[0].startswith("# ")
    return lacks_time or not cell(layout.text or 0)


def _fitted(cells: list[str], line: int, layout: Layout) -> list[str]:
    """The row at the header's width. Separators in an unquoted last column belong to its words."""
    width, text = layout.width, layout.text or 0
    while len(cells) > width and not cells[-1]:
        cells.pop()
    if len(cells) > width and text == width - 1:
        return [*cells[:text], f"{layout.separator} ".join(cells[text:])]
    if len(cells) > width or len(cells) == 1 <= text:
        raise at_line(line, f"this row has {len(cells)} cells, not {width}. Put its words in quotes.")
    return cells + [""] * (width - len(cells))


TSV = Reader(lambda source: bool(find_layout(source.raw_lines, "\t", named=False)), partial(_read, "\t"))
CSV = Reader(lambda source: bool(find_layout(source.raw_lines, ",;|", named=False)), partial(_read, ",;|"))
