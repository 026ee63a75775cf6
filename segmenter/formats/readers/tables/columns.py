"""Which column of a table is which: by its header, or by what its rows hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from segmenter.formats.clock import are_spans, parse_time
from segmenter.formats.readers.names import as_name, recurring

_FURTHEST_COLUMN = 200
_WIDTHS = range(3, 13)
_UNITS = {"ms|msecs?|millis|milliseconds?": 1000.0, "s|secs?|seconds?": 1.0, "mins?|minutes?": 1 / 60}
_UNIT = "|".join(_UNITS)
_TIME = rf"( (time|timestamp|timecode|at|offset|ts|tc)|time)?( in)?( ({_UNIT}|h+ mm ss( \w+)?|mm ss|utc))?"
# For each role, its names from the most certain to the least.
_NAMES = {
    "text": (
        r"((spoken|transcript|utterance|caption|segment|full) )?(text|transcript|transcription)",
        r"words|sentence|speech|content|dialog(ue)?|said|what was said|texte|texto|testo|tekst|inhalt",
        r"utterance|caption|subtitle|message|line|quote|statement|body|comment",
    ),
    "speaker": (
        r"speaker name|speakername",
        r"speaker( \w+)?|sprecher|locuteur|orateur|intervenant|hablante|orador|falante|spreker",
        r"(participant|person|display|user|full)( name)?|name|who|author|talker|voice|role|spk",
    ),
    "start": (
        rf"(time )?(start(ed|s)?|begin|onset|anfang|beginn|début|in[ií]cio|inizio|startzeit){_TIME}",
        rf"(from|in|time|timestamp|time stamp|timecode|offset|zeit|zeitstempel|temps|tiempo|tempo|tijd){_TIME}",
    ),
    "end": (rf"(time )?(end(ed|s)?|stop|finish|ende|endzeit|fin|fine|fim|einde){_TIME}", rf"(to|out|until){_TIME}"),
    "duration": (rf"(duration|dur|length){_TIME}",),
}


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


@cache
def _any_name() -> re.Pattern[str]:
    return re.compile("|".join(pattern for patterns in _NAMES.values() for pattern in patterns))


def _words_of(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:60]).lower()))


def columns_of_header(cells: Sequence[str], *, alone: bool) -> Columns | None:
    """`alone` accepts a lone text column, which is otherwise too likely to be speech."""
    if len(cells) < 2 - alone:
        return None
    names = [_words_of(cell) for cell in cells[:_FURTHEST_COLUMN]]
    is_prose = any(
        name.count(" ") > 5 or (cell.endswith((".", "?")) and " " in cell)
        for name, cell in zip(names, cells, strict=False)
    )
    if is_prose or not any(map(_any_name().fullmatch, names)):
        return None
    found: dict[str, int] = {}
    for role, patterns in _NAMES.items():
        matches = (index for pattern in patterns for index, name in enumerate(names) if re.fullmatch(pattern, name))
        if (index := next(matches, None)) is not None:
            found[role] = index
    if not (len(found) > 1 or (alone and "text" in found)):
        return None
    others = [index for index, name in enumerate(names) if name and index not in found.values()]
    if "text" not in found and len(others) == 1:
        found["text"] = others[0]
    units = tuple(_unit_of(names[found[role]]) if role in found else None for role in ("start", "end", "duration"))
    width = max(index for index, cell in enumerate(cells) if cell) + 1
    return Columns(width, per_second=units, **found)


def _unit_of(name: str) -> float | None:
    return next((size for pattern, size in _UNITS.items() if re.fullmatch(pattern, name.split()[-1])), None)


def columns_of_contents(rows: Sequence[Sequence[str]], *, has_header: bool) -> Columns | None:
    """Times and words, with ends or speakers. With no header, a further column may be part of a name."""
    # A few rows may be faulty. Reading them names their lines.
    full = [cells for cells in rows if len(cells) >= _WIDTHS.start]
    width = min(map(len, full), default=0)
    exact = sum(len(cells) == width for cells in full)
    if width not in _WIDTHS or 2 * exact < len(rows):
        return None
    columns = [[cells[index] for cells in full] for index in range(width)]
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
    if exact < len(full) and text < width - 1:
        return None
    if not has_header and {*wordy} - {text, speaker}:
        return None
    return Columns(width, text, speaker, start, end)


def _times(column: list[str]) -> list[float]:
    times = list(map(parse_time, column))
    return [time or 0.0 for time in times] if 4 * times.count(None) < len(times) else []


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
