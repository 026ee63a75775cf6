"""Which column is which, by what the rows hold. For a header in a language that we do not know, or none."""

from collections.abc import Sequence
from itertools import pairwise

from segmenter.formats.clock import are_spans, parse_time
from segmenter.formats.readers.names import as_name, recurring
from segmenter.formats.readers.tables.columns import Columns

_WIDTHS = range(3, 13)


def columns_of_contents(rows: Sequence[Sequence[str]], *, has_header: bool) -> Columns | None:
    """Times and words, with ends or speakers. With no header, a further column may be part of a name."""
    width = min(map(len, rows), default=0)
    exact = sum(len(cells) == width for cells in rows)
    if len(rows) < 2 or width not in _WIDTHS or 2 * exact < len(rows):
        return None
    columns = [[cells[index] for cells in rows] for index in range(width)]
    numbers = {index: times for index, column in enumerate(columns) if (times := _times(column))}
    start, end = _start_and_end(numbers, columns)
    wordy = [index for index, column in enumerate(columns) if index not in numbers and any(column)]
    if start is None or not wordy:
        return None
    # Names recur, and are short.
    text = max(wordy, key=lambda index: sum(map(len, set(columns[index]))))
    named = [index for index in wordy if index != text and _are_names(columns[index])]
    named += [index for index in numbers if index not in (start, end) and _are_numbered_speakers(columns[index])]
    speaker = next((index for index in named if len(set(columns[index])) > 1), named[0] if named else None)
    if speaker is None and (end is None or len(wordy) > 1):
        return None
    # Only the last column can hold separators that are not quoted.
    if exact < len(rows) and text < width - 1:
        return None
    if not has_header and {*wordy} - {text, speaker}:
        return None
    return Columns(width, text, speaker, start, end)


def _times(column: list[str]) -> list[float]:
    times = [time for cell in column if (time := parse_time(cell)) is not None]
    return times if len(times) == len(column) else []


def _start_and_end(numbers: dict[int, list[float]], columns: list[list[str]]) -> tuple[int | None, int | None]:
    """A plain number is a time only beside the other end of its span."""
    clocks = [index for index in numbers if ":" in columns[index][0]]
    # From the right, since a counter stands on the left and can pass for a start.
    for start, end in reversed([*pairwise(clocks or numbers)]):
        if are_spans(list(zip(numbers[start], numbers[end], strict=True))):
            return start, end
    return clocks[0] if len(clocks) == 1 else None, None


def _are_names(column: list[str]) -> bool:
    return all(as_name(cell) == cell and any(map(str.isalpha, cell)) for cell in column if cell)


def _are_numbered_speakers(column: list[str]) -> bool:
    return all(cell.isdecimal() and len(cell) < 3 for cell in column) and bool(recurring(column))
