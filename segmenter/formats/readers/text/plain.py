"""Text in any layout: turns under headers with times, `Name: words`, or a sentence a line."""

import re

from segmenter.errors import InputError
from segmenter.formats.readers.bounds import TITLE_LINES, TITLE_WORDS
from segmenter.formats.readers.names import LONGEST_TURN_LINES, carry_names, recurring, take_names
from segmenter.formats.readers.notices import announces_transcript
from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.text.edges import Row, first_labelled_turn, spoken_rows
from segmenter.formats.readers.text.layout import find_headers
from segmenter.formats.readers.text.lines import Line, read_lines, words_in
from segmenter.formats.readers.text.speakers import mark_names
from segmenter.formats.readers.text.timed import timed_pieces
from segmenter.limits import enforce

_OTHER_DOCUMENT = re.compile(r"\s*+(<\?|<!DOCTYPE|<(tt|transcript)\b|%PDF|\{\\rtf)", re.IGNORECASE)
_JSON_KEY = re.compile(r'"\w{1,40}"\s?:\s?[\[{"\d]')


def recognises(source: Source) -> bool:
    return len(_JSON_KEY.findall(source.text, 0, 2000)) <= 2 and not _OTHER_DOCUMENT.match(source.text)


def read(source: Source) -> list[Piece]:
    lines = _below_heading(read_lines(source), source)
    if headers := find_headers(lines):
        return timed_pieces(lines, headers, source)
    pieces = _untimed(lines, source)
    is_bare = all(piece.speaker is None for piece in pieces)
    if source.is_web_page and is_bare and len(source.text.split(None, TITLE_WORDS)) < TITLE_WORDS:
        raise InputError("unknown_format", "This web page is not a transcript: it has no speakers, times or long text.")
    return pieces


def _below_heading(lines: list[Line], source: Source) -> list[Line]:
    """The lines below the heading `Transcript`, unless those above it hold more words and as many turns."""
    first = next((index + 1 for index, line in enumerate(lines) if announces_transcript(line.text)), 0)
    above, below = ([line for line in part if line.label] for part in (lines[:first], lines[first:]))
    if not first or (words_in(lines[:first]) > words_in(lines[first:]) and len(above) + 1 >= len(below)):
        return lines
    source.skipped["above the first turn"] += first
    return lines[first:]


def _untimed(lines: list[Line], source: Source) -> list[Piece]:
    mark_names(lines)
    enforce(source.limits, "turns", sum(not line.text.endswith((":", "：")) for line in lines), at_least=True)
    # If no name recurs, `Date: 7 June` differs from a turn by not being a sentence.
    labels = [line.label for line in lines if line.label]
    once = {line.label for line in lines if line.label and (line.is_sentence or line.text.endswith(":"))}
    names = recurring(labels) or (once if len(once) > 1 else set(labels))
    turns = [index for index, line in enumerate(lines) if line.label in names]
    are_many = len(turns) > 2 and LONGEST_TURN_LINES * len(turns) >= len(lines) - turns[0]
    has_turns = are_many or (turns and turns[0] <= TITLE_LINES)
    first = first_labelled_turn(lines, names) if has_turns else 0
    rows = [Row(line, Piece(line.text)) for line in lines[first:]]
    named = take_names([row.piece for row in rows], lead_in=len(lines) if has_turns else TITLE_LINES)
    if not named:
        source.skipped["between turns"] += sum(line.is_heading for line in lines)
        return [Piece(line.text) for line in lines if not line.is_heading]
    for index in named:
        rows[index].opens_turn = True
    source.skipped["above the first turn"] += first
    pieces = [row.piece for row in spoken_rows(rows, source)]
    carry_names(pieces)
    return pieces
