"""A text's lines, with what tells speech from the matter around it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from segmenter.formats.readers.bounds import refuse_too_much_speech
from segmenter.formats.readers.documents.markdown import plain_lines
from segmenter.formats.readers.names import could_be_name, label_in
from segmenter.formats.readers.pieces import count_words
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.text.normalising import normalise
from segmenter.limits import enforce
from segmenter.text.tokens import ends_sentence

_SHORT_LINE_WORDS = 12
_LONGEST_HEADING = 200
_RULE = re.compile(r"(?:[-_=*~─━—] ?){3,}")
_WHOLE_TURN = re.compile(r"\W{0,3}\d{1,3}:\d\d\S{0,20} +[^-\s]|.{1,120}?:\S{0,2} \S")
_OF_A_TOOL = re.compile(r"ranscri|ended")
# What tools add to a transcript in words of their own.
_NOTICE = re.compile(
    r"Transcribed by https?://otter\.ai.*|(Transcription|Meeting) ended after \d.*|This editable transcript was.*|"
    r"[^.:,]{1,60} (started|stopped) (transcription|transcribing)",
    re.IGNORECASE,
)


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
    for number, text in enumerate(normalise(plain_lines(source.lines)), 1):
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
