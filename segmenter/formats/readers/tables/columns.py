"""Which column of a table is which."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from segmenter.formats.clock import parse_time
from segmenter.formats.readers.names import as_name

_FURTHEST_COLUMN = 200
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


def columns_of_row(cells: Sequence[str], *, lone_start: bool) -> Columns | None:
    """With no header: a start and an end side by side, the words last, and perhaps a speaker.

    With `lone_start`, a clock time and a speaker will do.
    """
    if not 3 <= len(cells) <= 4:
        return None
    times = [index for index, cell in enumerate(cells) if parse_time(cell) is not None]
    others = [index for index in range(len(cells) - 1) if index not in times]
    if lone_start and len(cells) == 3 and len(times) == len(others) == 1 and ":" in cells[times[0]]:
        return Columns(3, 2, others[0], times[0]) if as_name(cells[others[0]]) else None
    if len(times) != 2 or times[1] != times[0] + 1 or times[1] == len(cells) - 1 or len(others) > 1:
        return None
    # In `0:03, 1, words` the second is a speaker's number.
    if (":" in cells[times[0]]) != (":" in cells[times[1]]):
        return None
    return Columns(len(cells), len(cells) - 1, next(iter(others), None), times[0], times[1])
