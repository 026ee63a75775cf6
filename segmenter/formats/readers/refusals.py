"""Files that users take for transcripts, and that would be read as speech. Each is refused with what it is."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from segmenter.errors import InputError
from segmenter.formats.readers.names import could_be_name, recurring
from segmenter.formats.readers.notices import NOTES_HEADING, announces_transcript
from segmenter.formats.readers.pieces import Piece, count_words
from segmenter.formats.readers.source import Source
from segmenter.text.tokens import ends_sentence

_CHAPTERS = "a list of chapters"
_INVITATION = "an invitation to a meeting"
_SIGNATURES = {
    r";FFMETADATA|\{\s*+\"version\": ?\"[\d.]++\",\s*+\"chapters\"": _CHAPTERS,
    r"BEGIN:VCALENDAR": _INVITATION,
    r"(?:\[InternetShortcut\]\s++URL=)?(?:(?:<|\[.{0,200}?\]\()?(?:https?://|www\.)\S++\s*+){1,9}$": "only a link",
}
# Zoom's chat, as saved from the meeting and as saved with a cloud recording.
_CLOCK = r"(?:\d{4}-\d\d-\d\d )?\d\d:\d\d:\d\d"
_MESSAGE = re.compile(
    rf"{_CLOCK}(?:\s{{1,9}}From\s++(.{{1,80}}?)(?:\s++to\s.{{1,120}}?)? ?:|\t ?([^\t:]{{1,80}}):(?:\t|$))", re.I
)
_MARKDOWN_CHAPTER = re.compile(r"\d+\. (?:[\d:]+ )?\*\*(.+?)(?<!:)\*\*(?: – .*)?")
_HOW_TO_JOIN = re.compile(
    r"zoom\.us/j/|teams\.\w+\.com/(l/)?meet|meet\.google\.com/|webex\.com/|^(Meeting ID|Passcode):",
    re.MULTILINE,
)
_FIGURE = re.compile(r"\W{0,2}\d[\d\W]*")
_CELL = re.compile(r"[^\s,;|]+")
_LINES_TO_JUDGE = 300
_ROWS_TO_JUDGE = 20
_MOST_LINES = 3000
_MOST_ACTIONS = 20
_INVITATION_WORDS = 400
# Notes may point to a few places in the recording.
_FEW_TIMES = 10
_TITLE_WORDS = 12
# Speech takes under a second for a word.
_SECONDS_A_TITLE_WORD = 3


def _refusal(what: str) -> InputError:
    return InputError("unknown_format", f"This is {what}. Send the transcript or, if this is one, set format.")


def refuse_by_form(source: Source) -> None:
    """Before any reader is tried."""
    for signature, what in _SIGNATURES.items():
        if re.match(rf"\s*+(?:{signature})", source.text) and not (source.is_json and source.has("turns")):
            raise _refusal(what)
    top = [] if source.is_json else [line for line in source.lines[:_LINES_TO_JUDGE] if line]
    timed = list(filter(re.compile(_CLOCK).match, top))
    messages = sum(bool(found and (found[2] or could_be_name(found[1]))) for found in map(_MESSAGE.match, timed))
    if 2 * messages > len(timed):
        raise _refusal("a meeting's chat log")
    # Our Markdown has bold titles in a numbered list. As minutes, it also has headings, bullets and one summary.
    titles = [found[1] for found in map(_MARKDOWN_CHAPTER.fullmatch, top) if found]
    others = sum(not line.startswith(("## ", "- ")) for line in top) - len(titles)
    has_speakers = 2 * len(set(titles)) <= len(titles) and any(map(ends_sentence, top))
    if titles and others <= top[0].startswith("## ") and not has_speakers:
        raise _refusal(_CHAPTERS)


def refuse_by_content(pieces: Sequence[Piece], source: Source) -> None:
    """After reading. If speakers take turns, the file is a transcript, unless it holds only figures."""
    if not pieces or source.is_json:
        return
    if _are_figures(pieces[:: 1 + len(pieces) // _ROWS_TO_JUDGE]):
        raise _refusal("a table of figures")
    speakers = [speaker for speaker, _ in groupby(piece.speaker for piece in pieces)]
    if len(pieces) > _MOST_LINES or (recurring(speakers) and not _are_action_items(pieces, source)):
        return
    if _are_chapters(pieces):
        raise _refusal(_CHAPTERS)
    if len({piece.start for piece in pieces}) > _FEW_TIMES:
        return
    if _HOW_TO_JOIN.search(source.text) and count_words(source.text) < _INVITATION_WORDS and len(source.lines) > 2:
        raise _refusal(_INVITATION)
    headings = sum(NOTES_HEADING.fullmatch(line) is not None for line in source.lines)
    if headings > 1 and not any(map(announces_transcript, source.lines[:-2])):
        raise _refusal("notes on a meeting")


def _are_action_items(pieces: Sequence[Piece], source: Source) -> bool:
    """In notes, a few lines such as `Ana: order oak` may stand directly under a heading."""
    pairs = pairwise(filter(None, source.lines)) if len(pieces) <= _MOST_ACTIONS else ()
    is_under_heading = any(NOTES_HEADING.fullmatch(above) and pieces[0].text in line for above, line in pairs)
    return is_under_heading and pieces[0].start is None


def _are_figures(pieces: Sequence[Piece]) -> bool:
    rows = [_CELL.findall(piece.text, 0, 1000) for piece in pieces]
    figures = [sum(_FIGURE.fullmatch(cell) is not None for cell in row) for row in rows]
    # A table that was read by its header has only one of its columns here.
    of_figures = sum(count > 1 or count == len(row) for count, row in zip(figures, rows, strict=True))
    sentences = sum(ends_sentence(piece.text) for piece in pieces)
    has_cells = all(piece.text.count("\t") > 1 for piece in pieces)
    return 2 * (of_figures - sentences) > len(rows) > 2 and (has_cells or 3 * sum(figures) > sum(map(len, rows)))


def _are_chapters(pieces: Sequence[Piece]) -> bool:
    """Short titles from zero, each of which lasts far longer than it takes to say."""
    words = [count_words(piece.text) for piece in pieces]
    sentences = sum(piece.text.endswith((".", "。")) or piece.text[:1].islower() for piece in pieces)
    are_titles = max(words) <= _TITLE_WORDS and 2 * sentences < len(pieces)
    seconds = pieces[-1].end or pieces[-1].start or 0.0
    return are_titles and pieces[0].start == 0 and seconds > _SECONDS_A_TITLE_WORD * sum(words)
