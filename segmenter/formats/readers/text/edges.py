"""Where speech begins and ends. Front matter, a summary and a footer are known by their form, in any language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from segmenter.formats.readers.bounds import TITLE_LINES, TITLE_WORDS
from segmenter.formats.readers.names import looks_like_name, recurring
from segmenter.formats.readers.notices import NOTES_HEADING
from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.text.lines import Line, words_in
from segmenter.formats.readers.text.stamps import Stamp

_OF_TRANSCRIPTS = re.compile(r"trans[ck]ri|trascri|транскрип|расшифров|文字起こし|转录|轉錄|逐字稿", re.IGNORECASE)
_OF_THE_TOOL = re.compile(rf"{_OF_TRANSCRIPTS.pattern}|https?://|www\.|\d:\d\d:\d\d", re.IGNORECASE)
# A copyright, or a word for machines together with a word for the text. Speech may well have either word alone.
_SMALL_PRINT = re.compile(
    r"(?=.*?(?:generated|generiert|automatically|automatisch|autom[aá]ti(?:qu|c[ao])|автоматически|自動|自动))"
    r".*?(?:\bte[xk]s?t|trans[ck]ri|trascri|\bnotes|\bAI\b|текст|расшифров|文字|テキスト|转录|文本)|copyright|.*?©",
    re.IGNORECASE,
)
_OF_A_MEETING = re.compile(
    r"the (?:meeting|call)$|Besprechung|r[ée]uni[oóã]|riunione|vergadering|会議| (?:started|stopped) (?:shar|record)ing"
)
_OF_THE_RECORDING = re.compile(r"\W?(?:Recording|Transcription) (?:started|stopped|paused|resumed)\W?")
_COMING_OR_GOING = re.compile(r"[^:.,]{1,60} (?:(?:joined|left)(?: the (?:conference|meeting|call))?|raised a hand)")
_LISTED_TIME = re.compile(r"\W{0,4}\d{1,3}:\d\d")
_PUNCTUATED_SHARE = 0.7
_FOOTER_WORDS = 40
_TITLE_SPACES = 5
_MOST_NAMES = 100


@dataclass(slots=True)
class Row:
    """A line of speech, and the header with a time that it is under."""

    line: Line
    piece: Piece
    opens_turn: bool = False
    header: Stamp | None = None


def _is_punctuated(lines: Sequence[Line]) -> bool:
    spoken = [line for line in lines if not line.text.endswith(":")]
    return sum(line.is_sentence for line in spoken) >= _PUNCTUATED_SHARE * len(spoken) > 0


def first_labelled_turn(lines: Sequence[Line], names: set[str]) -> int:
    """In a text whose turns open with `Ana: `, the index of the first line of speech. `names` are sure speakers."""
    first = next(index for index, line in enumerate(lines) if line.label in names)
    turns = [line for line in lines if line.label in names]
    punctuated, spaced = _is_punctuated(turns), 2 * sum(line.after_blank for line in turns[1:]) >= len(turns)
    # Go up through those who speak only once, to the first sign of front matter.
    for index in range(first - 1, -1, -1):
        line, below = lines[index], lines[index + 1]
        is_parted = line.is_heading or below.after_break or (below.after_blank and not spaced)
        if is_parted or (line.is_short and _OF_TRANSCRIPTS.search(line.label or line.text)):
            return first
        if punctuated and line.is_short and not line.label:
            break
        if line.label and not line.is_sentence:
            value = line.text.partition(line.label)[2]
            is_date_or_list = line.is_short and (any(map(str.isdigit, value)) or str(lines[first].label) in value)
            # Fields stand close together, even where turns have a blank line between them.
            if (index + 1 == first and is_date_or_list) or (spaced and punctuated and index and not line.after_blank):
                break
        first = index if line.label else first
    # What is left above is speech if it is all sentences, or too long for a title and like the turns.
    above = lines[:first]
    if not above or 2 * sum(_LISTED_TIME.match(line.text) is not None for line in above) > len(above):
        return first
    sentences = sum(line.is_sentence for line in above) / len(above)
    is_long = len(above) > TITLE_LINES or words_in(above) > TITLE_WORDS
    is_alike = above[-1].is_sentence and sentences > 0.9 if punctuated else above[-1].is_sentence or not spaced
    return 0 if sentences == 1 or (is_long and is_alike) else first


def spoken_rows(rows: list[Row], source: Source) -> list[Row]:
    """Without the footer, the headings and the tool's notices."""
    openers = [row for row in rows if row.opens_turn]
    again = recurring(row.piece.speaker for row in openers)
    speakers = tuple(sorted(again or {row.piece.speaker or "" for row in openers} - {""}))[:_MOST_NAMES]
    stop = _footer_start(rows, speakers)
    # A footer is never most of a long text.
    if words_in([row.line for row in rows[stop:]]) > max(TITLE_WORDS, words_in([row.line for row in rows[:stop]])):
        stop = len(rows)
    headings_open_turns = 2 * sum(row.line.is_heading for row in openers) > len(openers)
    spoken = []
    for above, row, below in zip([None, *rows], rows[:stop], [*rows[1:], None], strict=False):
        is_title = row.line.is_heading and not (row.opens_turn and (headings_open_turns or row.piece.speaker in again))
        if row.opens_turn:
            is_notice = bool(speakers and row.piece.speaker is None and _COMING_OR_GOING.fullmatch(row.piece.text))
        else:
            # A notice stands between sentences, not within one that is wrapped.
            is_apart = above and above.line.is_sentence and not (below and below.line.text[0].islower())
            is_notice = bool(is_apart) and _is_notice(row.line, speakers)
        if not (is_title or is_notice):
            spoken.append(row)
    source.skipped.update({"between turns": stop - len(spoken), "below the last turn": len(rows) - stop})
    return spoken


def _footer_start(rows: list[Row], speakers: tuple[str, ...]) -> int:
    """The first row, below the last turn of a known speaker, that is set out unlike the speech above it."""
    turns = [index for index, row in enumerate(rows) if row.opens_turn and row.piece.speaker in (speakers or [None])]
    stop = turns[-1] + 1 if turns else len(rows)
    lines = [row.line for row in rows]
    punctuated = _is_punctuated(lines[:stop])
    one_line_each = (len(turns) > 2 or stop > 3) and all(row.opens_turn for row in rows[:stop])
    has_fragments = any(row.line.after_blank and row.line.is_short and not row.opens_turn for row in rows[:stop])
    for index, row in enumerate(rows[stop:], stop):
        line = row.line
        is_apart = line.after_blank or (one_line_each and lines[index - 1].is_sentence)
        is_fragment = is_apart and punctuated and line.is_short and bool(line.label or not line.text[0].islower())
        if row.opens_turn:
            is_footer = _is_field(line, row.piece.speaker, punctuated)
        elif line.after_break or line.is_heading or (is_apart and line.is_short and NOTES_HEADING.fullmatch(line.text)):
            is_footer = True
        elif len(rows) - index > TITLE_LINES or words_in(lines[index:]) > _FOOTER_WORDS:
            # This much text is the last turn going on, unless a title of a few words opens it.
            is_footer = is_fragment and not has_fragments and line.text.count(" ") < _TITLE_SPACES
        else:
            is_small_print = (one_line_each or line.after_blank) and bool(_SMALL_PRINT.match(line.text))
            names_tool = line.is_short and (is_apart or punctuated) and bool(_OF_THE_TOOL.search(line.text))
            is_footer = is_fragment or is_small_print or names_tool or _is_notice(line, speakers)
        if is_footer:
            return index
    return len(rows)


def _is_field(line: Line, speaker: str | None, punctuated: bool) -> bool:
    """Whether a last turn, by nobody who spoke before, is a field such as `Made by: a tool`."""
    if speaker is None:
        return line.after_break
    is_unlike_speech = punctuated and line.after_blank and not line.is_sentence
    is_unlike_name = line.label == speaker and not looks_like_name(speaker)
    is_of_the_tool = line.is_short and bool(_OF_TRANSCRIPTS.search(speaker))
    return is_of_the_tool or (is_unlike_speech and (line.after_break or is_unlike_name))


def _is_notice(line: Line, speakers: tuple[str, ...]) -> bool:
    """Such as `Recording paused` or, in several languages, `Bo Lund joined the meeting`."""
    if not line.is_short:
        return False
    if _OF_THE_RECORDING.fullmatch(line.text) or (line.text.startswith(speakers) and _OF_TRANSCRIPTS.search(line.text)):
        return True
    opens_with_name = line.text.startswith(speakers) or all(word.istitle() for word in line.text.split()[:2])
    return opens_with_name and _OF_A_MEETING.search(line.text) is not None
