"""Timed text as rows with no keys, such as Watson's `["hello", 1.0, 1.4]`."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from segmenter.formats.clock import are_spans
from segmenter.schema import LARGEST_TIME

_ROWS_TO_JUDGE = 200
_WIDTHS = (3, 4)


def is_row(value: Any) -> bool:
    return isinstance(value, list) and len(value) in _WIDTHS and not any(isinstance(it, dict | list) for it in value)


def row_keys(rows: Sequence[list[Any]]) -> list[str] | None:
    """What each column holds, if they are a start, an end, words and perhaps a speaker.

    >>> row_keys([[1, 2.5, "Hello, all.", "Ana"], [63, 64, "Next up.", "Bo"]])
    ['start', 'end', 'text', 'speaker']
    """
    top = [row for row in rows[:_ROWS_TO_JUDGE] if is_row(row)]
    columns = [[cell for cell in column if cell is not None] for column in zip_longest(*top)]
    times = [index for index, cells in enumerate(columns) if cells and all(type(it) in (int, float) for it in cells)]
    texts = [index for index, cells in enumerate(columns) if index not in times and str in map(type, cells)]
    if len(times) != 2 or not texts:
        return None
    pairs = [(row[times[0]], row[times[1]]) for row in top if len(row) > times[1]]
    if not are_spans([pair for pair in pairs if all(time is not None and abs(time) <= LARGEST_TIME for time in pair)]):
        return None
    # Names recur, and are short.
    texts.sort(key=lambda index: -sum(len(str(cell)) for cell in set(columns[index])))
    keys = dict(zip([*times, *texts], ("start", "end", "text", "speaker"), strict=False))
    return [keys.get(index, "") for index in range(len(columns))]
