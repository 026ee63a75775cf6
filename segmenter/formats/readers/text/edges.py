"""Where speech begins and ends. Front matter, a summary and a footer are known by their form, in any language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

from segmenter.formats.readers.names import looks_like_name, recurring
from segmenter.formats.readers.text.lines import Line

_OF_TRANSCRIPTS = re.compile(r"trans[ck]ri|trascri|транскрип|расшифров|文字起こし|转录|轉錄|逐字稿", re.IGNORECASE)
_LINK_OR_TIME = re.compile(r"https?://|www\.|\d:\d\d:\d\d|©")
_SMALL_PRINT = re.compile(
    r"generated|automatically|automatisch|autom[aá]ti(?:qu|c[ao])|автоматически|自動|自动|copyright|©|https?://|www\.",
    re.IGNORECASE,
)
_PUNCTUATED_SHARE = 0.7
_SHORT_LINE_WORDS = 12
_TITLE_LINES = 12
_TITLE_WORDS = 100
# With this many turns of one paragraph each, a second paragraph is not speech.
_TURNS_TO_TRUST = 12
_MOST_NAMES = 100


@dataclass(frozen=True)
class _Habits:
    """What a file's turns are like, and so what is unlike them."""

    punctuated: bool
    one_line_each: bool
    has_paragraphs: bool
    ends_at_blank: bool
    speakers: tuple[str, ...]


def _is_punctuated(lines: Sequence[Line]) -> bool:
    spoken = [line for line in lines if not line.text.endswith(":")]
    return sum(line.is_sentence for line in spoken) >= _PUNCTUATED_SHARE * len(spoken) > 0


def _are_spaced(lines: Sequence[Line]) -> bool:
    return 2 * sum(line.after_blank for line in lines) > len(lines)


def _is_short(line: Line) -> bool:
    return not line.is_sentence and line.text.count(" ") < _SHORT_LINE_WORDS


def first_labelled_turn(lines: Sequence[Line], names: set[str]) -> int:
    """In a text whose turns open with `Ana: `, the index of the first line of speech. `names` speak more than once."""
    turns = [index for index, line in enumerate(lines) if line.label in names]
    # A list of who was there can look like turns, but then a heading announces the transcript.
    announced = (i for i in range(turns[len(turns) // 2], turns[0], -1) if _announces_transcript(lines[i - 1]))
    first = next(announced, turns[0])
    speech = [lines[index] for index in turns if index >= first]
    punctuated, spaced = _is_punctuated(speech), _are_spaced(speech[1:])

    some_names = sorted(names)[:_MOST_NAMES]

    def is_parted(line: Line) -> bool:
        return line.after_break or (line.after_blank and not spaced)

    # Those who speak only once, up to the first sign of front matter.
    for index in range(first - 1, -1, -1):
        line = lines[index]
        if is_parted(lines[index + 1]) or line.is_heading or _announces_transcript(line):
            break
        if line.label is not None:
            value = line.text.partition(line.label)[2]
            has_details = any(map(str.isdigit, value)) or any(name in value for name in some_names)
            if index + 1 == first and not line.is_sentence and has_details and (punctuated or _is_short(line)):
                break
            # Fields stand close together, even where turns have a blank line between them.
            if spaced and punctuated and index and not line.after_blank and not line.is_sentence:
                break
            first = index
        elif punctuated and _is_short(line):
            break
    above = lines[:first]
    if is_parted(lines[first]) or not above or above[-1].is_heading:
        return first
    sentences = sum(line.is_sentence for line in above)
    is_long = len(above) > _TITLE_LINES or sum(line.text.count(" ") for line in above) > _TITLE_WORDS
    goes_on = (
        above[-1].is_sentence and sentences > 0.9 * len(above) if punctuated else above[-1].is_sentence or not spaced
    )
    return 0 if sentences == len(above) or (is_long and goes_on and not _announces_transcript(above[-1])) else first


def _announces_transcript(line: Line) -> bool:
    is_bare = line.label is None or line.text.endswith((":", "："))
    return is_bare and not line.is_sentence and line.text.count(" ") < 6 and bool(_OF_TRANSCRIPTS.search(line.text))


def footer_start(lines: Sequence[Line], opens_turn: Sequence[bool], speakers: Sequence[str | None]) -> int:
    """The index of the first of these lines that comes after the last turn."""
    openers = list(compress(speakers, opens_turn))
    names = recurring(openers) or set(openers) - {None}
    sure = [index for index, who in enumerate(speakers) if opens_turn[index] and (who in names or not names)]
    if not sure:
        return len(lines)
    stop = sure[-1] + 1
    # A blank line among lines whose numbers are further apart stands beside a time or a name.
    has_blanks = any(b.after_blank and b.number <= a.number + 2 for a, b in pairwise(lines[:stop]))
    one_line_each = (len(sure) > 2 or stop > 3) and all(opens_turn[:stop])
    habits = _Habits(
        punctuated=_is_punctuated(lines[:stop]),
        one_line_each=one_line_each,
        has_paragraphs=len(sure) < 3 or any(lines[i].after_blank and not opens_turn[i] for i in range(stop)),
        ends_at_blank=one_line_each and (not has_blanks or stop >= _TURNS_TO_TRUST),
        speakers=tuple(name for name in dict.fromkeys(speakers[:stop]) if name)[:_MOST_NAMES],
    )
    for index in range(stop, len(lines)):
        if opens_turn[index] and _is_field(lines[index], speakers[index], habits):
            return index
        if not opens_turn[index] and _opens_footer(lines, index, habits):
            return index
    return len(lines)


def _is_field(line: Line, speaker: str | None, habits: _Habits) -> bool:
    """Whether what opens like a turn, by nobody who spoke before, is such as `Made by: a tool`."""
    if speaker is None:
        return line.after_break
    is_unlike_speech = habits.punctuated and line.after_blank and not line.is_sentence
    if line.label != speaker:
        return line.after_break and is_unlike_speech
    is_of_the_tool = _is_short(line) and bool(_OF_TRANSCRIPTS.search(speaker))
    return is_of_the_tool or (is_unlike_speech and (line.after_break or not looks_like_name(speaker)))


def _opens_footer(lines: Sequence[Line], index: int, habits: _Habits) -> bool:
    line = lines[index]
    if line.after_break or line.is_heading or (line.after_blank and habits.ends_at_blank):
        return True
    stands_out = habits.one_line_each or (line.after_blank and not habits.has_paragraphs)
    if stands_out and not line.text[0].islower() and _SMALL_PRINT.search(line.text, 0, 200):
        return True
    if line.after_blank or (habits.one_line_each and lines[index - 1].is_sentence):
        if _OF_TRANSCRIPTS.search(line.text) and (habits.one_line_each or not line.is_sentence):
            return True
        if (habits.punctuated and _is_short(line)) or (not line.is_sentence and _LINK_OR_TIME.search(line.text)):
            return True
    return _is_short(line) and _is_notice(line, habits.speakers, at_end=habits.punctuated and index + 1 == len(lines))


def _is_notice(line: Line, speakers: tuple[str, ...], *, at_end: bool) -> bool:
    """Such as `Ana stopped transcription`, in any language."""
    if _OF_TRANSCRIPTS.search(line.text) and (at_end or line.text.startswith(speakers)):
        return True
    return at_end and line.text.startswith(tuple(f"{name} " for name in speakers if " " in name))
