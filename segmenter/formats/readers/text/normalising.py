"""Rewrites of unusual notations into the usual ones. Each is made only if it applies throughout the file."""

import re
from collections.abc import Iterator
from itertools import pairwise

from segmenter.formats.readers.names import as_name, trails_off

_FEWEST_LINES = 4
_NUMBERED = re.compile(r"(\d{1,6})(?:[.)]?\s++|$)")
_OPENS_TURN = re.compile(r".{0,80}?(?:\d:\d\d|: )")
_FIELD = re.compile(
    r"(?:(?P<name>speaker(?: name)?)|(?P<time>start(?: time)?|time(?:stamp)?)|(?P<end>end(?: time)?)|"
    r"(?P<text>text|transcript|content|words)) ?: ++(?=\S)",
    re.IGNORECASE,
)
_DOTTED_TIME = re.compile(r"(?:^|(?<=\s))\d{1,2}(?:\.\d\d){1,2}$")
_ENDS_WITH_CLOCK = re.compile(r"\d:\d\d$")
_LONGEST_HEADER = 100


def normalise(lines: list[str]) -> list[str]:
    """Lines keep their numbers."""
    lines, filled = list(lines), sum(map(bool, lines))
    for rewrite, lines_per_turn in ((_bars, 2), (_counters, 5), (_fields, 2), (_dotted_times, 6)):
        changes = dict(rewrite(lines))
        if len(changes) >= max(_FEWEST_LINES, filled / lines_per_turn):
            for index, line in changes.items():
                lines[index] = line
    return lines


def _bars(lines: list[str]) -> Iterator[tuple[int, str]]:
    """A table with no header: `| 0:03 | Ana | Hello. |`."""
    return ((index, line[1:-1].strip()) for index, line in enumerate(lines) if line[:1] == "|" == line[-1])


def _counters(lines: list[str]) -> list[tuple[int, str]]:
    """Turns that are numbered from one. Speakers may be numbered too, but their numbers come again."""
    counted: list[tuple[int, str]] = []
    others = 0
    for index, (line, below) in enumerate(pairwise([*lines, ""])):
        found = _NUMBERED.match(line)
        if found and _OPENS_TURN.match(line[found.end() :] or below):
            if int(found[1]) == len(counted) + 1:
                counted.append((index, line[found.end() :]))
            else:
                others += 1
    return counted if 10 * others < len(counted) else []


def _fields(lines: list[str]) -> list[tuple[int, str]]:
    """A record for each turn: `Speaker: Ana`, `Time: 0:03` and `Text: Hello.`."""
    fields = [(index, found) for index, line in enumerate(lines) if (found := _FIELD.match(line))]
    if sum(found.lastgroup == "text" for _, found in fields) < 2:
        return []
    return [(index, "" if found["end"] else lines[index][found.end() :]) for index, found in fields]


def _dotted_times(lines: list[str]) -> list[tuple[int, str]]:
    """Finnish, Danish and Indonesian write `1.04`. Unlike amounts, such times rise and never pass 59."""
    short = [(index, line) for index, line in enumerate(lines) if line[-1:].isdigit() and len(line) < _LONGEST_HEADER]
    times = [(index, found) for index, line in short if (found := _DOTTED_TIME.search(line)) and _is_header(found)]
    fields = [[int(field) for field in found[0].split(".")] for _, found in times]
    falls = sum((len(a), a) > (len(b), b) for a, b in pairwise(fields))
    clocks = sum(_ENDS_WITH_CLOCK.search(line) is not None for _, line in short)
    if 10 * (falls + sum(time[-1] > 59 for time in fields)) > len(times) or clocks >= len(times):
        return []
    return [(index, lines[index][: found.start()] + found[0].replace(".", ":")) for index, found in times]


def _is_header(time: re.Match[str]) -> bool:
    """Whether at most a name stands before it, and no speech."""
    before = time.string[: time.start()].strip()
    return not before or (as_name(before) is not None and not trails_off(before))
