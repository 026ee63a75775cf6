"""Text in any layout: turns under headers with times, `Name: words`, or a sentence a line."""

import re
from collections.abc import Sequence

from segmenter.errors import InputError
from segmenter.formats.readers.names import carry_names, recurring, take_names
from segmenter.formats.readers.pieces import Piece, as_turns
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.text.edges import first_labelled_turn, footer_start
from segmenter.formats.readers.text.labels import mark_names
from segmenter.formats.readers.text.layout import find_headers
from segmenter.formats.readers.text.lines import Line, read_lines, warn_of_skipped
from segmenter.formats.readers.text.timed import timed_pieces
from segmenter.limits import enforce
from segmenter.schema import Turn

# Zoom's chat, as saved from the meeting and as saved with a cloud recording.
_CHAT = re.compile(
    r"(?:\d{4}-\d\d-\d\d )?\d\d:\d\d:\d\d(?:\s{1,9}From\s.{1,200}?:|\t ?[^\t:]{1,80}:(?:\t|$))", re.IGNORECASE
)
_OTHER_DOCUMENT = re.compile(r"\s*+(<\?|<!DOCTYPE|<(tt|transcript)\b|%PDF|\{\\rtf)", re.IGNORECASE)
_JSON_KEY = re.compile(r'"\w{1,40}"\s?:\s?[\[{"\d]')
_TITLE_LINES = 12
_TITLE_WORDS = 100
# Turns of more lines than this, on average, are too few to be what a text is made of.
_LONGEST_TURN_LINES = 8


def recognises(source: Source) -> bool:
    holds_json = source.is_json or len(_JSON_KEY.findall(source.text, 0, 2000)) > 2
    return not holds_json and not _OTHER_DOCUMENT.match(source.text)


def read(source: Source) -> list[Turn]:
    _refuse_chat(source)
    lines = read_lines(source)
    if headers := find_headers(lines):
        return as_turns(timed_pieces(lines, headers, source))
    pieces = _untimed(lines, source)
    is_bare = all(piece.speaker is None for piece in pieces)
    if source.is_web_page and is_bare and len(source.text.split(None, _TITLE_WORDS)) < _TITLE_WORDS:
        raise InputError("unknown_format", "This web page is not a transcript: it has no speakers, times or long text.")
    return as_turns(pieces)


def _refuse_chat(source: Source) -> None:
    top = [line for line in source.lines[:100] if line]
    messages = sum(_CHAT.match(line) is not None for line in top)
    if messages and (_CHAT.match(top[0]) or 2 * messages > len(top)):
        raise InputError(
            "unknown_format", "This is a meeting's chat log, not a transcript. Send its transcript or captions."
        )


def _untimed(lines: list[Line], source: Source) -> Sequence[Piece]:
    mark_names(lines)
    enforce(source.limits, "turns", sum(not line.text.endswith((":", "：")) for line in lines), at_least=True)
    names = recurring(line.label for line in lines) or _each_speaking_once(lines)
    turns = [index for index, line in enumerate(lines) if line.label in names]
    is_layout = turns and (turns[0] <= _TITLE_LINES or 2 < len(turns) >= (len(lines) - turns[0]) / _LONGEST_TURN_LINES)
    first = first_labelled_turn(lines, names) if is_layout else 0
    pieces = [Piece(text=line.text) for line in lines[first:]]
    named = take_names(pieces, lead_in=len(lines) if is_layout else _TITLE_LINES)
    if not named:
        return [Piece(text=line.text) for line in lines]
    if not is_layout and _is_title(lines[: named[0]]):
        first, pieces = named[0], pieces[named[0] :]
    speakers = [None if piece.speaker is None else str(piece.speaker) for piece in pieces]
    stop = footer_start(lines[first:], [speaker is not None for speaker in speakers], speakers)
    warn_of_skipped(source, first, len(pieces) - stop)
    # A heading between turns is the editor's, not a speaker's.
    spoken = [
        piece for piece, line in zip(pieces[:stop], lines[first:], strict=False) if piece.speaker or not line.is_heading
    ]
    carry_names(spoken)
    return spoken


def _each_speaking_once(lines: list[Line]) -> set[str]:
    """Speech is in sentences, unlike the fields above it, or else it is all alike."""
    labelled = {line.label: line.is_sentence for line in lines if line.label}
    spoken = {name for name, is_sentence in labelled.items() if is_sentence}
    return set() if 2 * len(labelled) <= len(lines) else spoken if len(spoken) > 1 else set(labelled)


def _is_title(lines: list[Line]) -> bool:
    is_short = len(lines) <= _TITLE_LINES and sum(len(line.text.split()) for line in lines) <= _TITLE_WORDS
    return is_short and not all(line.is_sentence for line in lines)
