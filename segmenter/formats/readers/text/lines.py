"""A text's lines that are not blank, with unusual notations rewritten as the usual ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from segmenter.formats.readers.bounds import refuse_too_much_speech
from segmenter.formats.readers.documents.markdown import plain_lines
from segmenter.formats.readers.names import as_name, could_be_name, label_in, trails_off
from segmenter.formats.readers.pieces import count_words
from segmenter.formats.readers.source import Source
from segmenter.limits import enforce
from segmenter.text.tokens import ends_sentence

_SHORT_LINE_WORDS = 12
_LONGEST_HEADING = 200
_RULE = re.compile(r"(?:[-_=*~─━—] ?){3,}")
_WHOLE_TURN = re.compile(r"\W{0,3}\d{1,3}:\d\d\S{0,20} +[^-\s]|.{1,120}?:\S{0,2} \S")
# A quick test that spares most lines the slow pattern below.
_OF_A_TOOL = re.compile(r"ranscri|ended")
# Fixed lines that Otter, Meet and Teams add to a transcript.
_NOTICE = re.compile(
    r"Transcribed by https?://otter\.ai.*|(Transcription|Meeting) ended after \d.*|This editable transcript was.*|"
    r"[^.:,]{1,60} (started|stopped) (transcription|transcribing)",
    re.IGNORECASE,
)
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


@dataclass(slots=True)
class Line:
    number: int
    text: str
    after_blank: bool
    # A rule or a tool's notice stands above it.
    after_break: bool
    is_heading: bool
    # The name in `Ana: words`.
    label: str | None

    @property
    def is_sentence(self) -> bool:
        return ends_sentence(self.text[-20:]) or self.text.endswith("…")

    @property
    def is_short(self) -> bool:
        """Like a title or a field, and unlike a sentence."""
        return not self.is_sentence and self.text.count(" ") < _SHORT_LINE_WORDS


def words_in(lines: Sequence[Line]) -> float:
    return count_words(" ".join(line.text for line in lines))


def _refuse_too_many_turns(source: Source) -> None:
    """Before any layout is tried. A turn takes two lines or so, unless its header holds its speech."""
    filled = sum(map(bool, source.lines))
    enforce(source.limits, "turns", filled // 2, at_least=True)
    if filled > source.limits.max_turns:
        whole = filled if ":" not in source.text else sum(map(bool, map(_WHOLE_TURN.match, source.lines)))
        enforce(source.limits, "turns", whole, at_least=True)


def read_lines(source: Source) -> list[Line]:
    _refuse_too_many_turns(source)
    refuse_too_much_speech(source.lines, source.limits)
    lines, blank, broken, is_name = [], False, False, cache(could_be_name)
    for number, text in enumerate(_normalised(plain_lines(source.lines)), 1):
        is_heading = text.startswith("# ") and len(text) < _LONGEST_HEADING
        text = text.removeprefix("# ").lstrip()
        if not text or text == "#":
            blank = True
        elif len(text) < 200 and (_RULE.fullmatch(text) or (_OF_A_TOOL.search(text) and _NOTICE.fullmatch(text))):
            broken = True
        else:
            lines.append(Line(number, text, blank, broken, is_heading, label_in(text, is_name)))
            blank = broken = False
    return lines


def _normalised(lines: list[str]) -> list[str]:
    """Each unusual notation is rewritten only if it is used throughout the file. Lines keep their numbers."""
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
