"""Where speech begins and ends. Front matter, a summary and a footer are known by their form, in any language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from segmenter.formats.readers.bounds import TITLE_LINES, TITLE_WORDS
from segmenter.formats.readers.names import looks_like_name, recurring
from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.text.lines import Line, words_in
from segmenter.formats.readers.text.stamps import Stamp

_OF_TRANSCRIPTS = re.compile(r"trans[ck]ri|trascri|транскрип|расшифров|文字起こし|转录|轉錄|逐字稿", re.IGNORECASE)
_LINK_OR_TIME = re.compile(r"https?://|www\.|\d:\d\d:\d\d|©")
# A copyright, or a word for machines together with a word for the text. Speech may well have either word alone.
_SMALL_PRINT = re.compile(
    r"(?=.*?(?:generated|generiert|automatically|automatisch|autom[aá]ti(?:qu|c[ao])|автоматически|自動|自动))"
    r".*?(?:\bte[xk]s?t|trans[ck]ri|trascri|\bnotes|\bAI\b|текст|расшифров|文字|テキスト|转录|文本)|copyright|.*?©",
    re.IGNORECASE,
)
_OF_A_MEETING = re.compile(r"the (?:meeting|call)$|Besprechung|r[ée]uni[oóã]|riunione|vergadering|会議")
_SECTION_TITLE = re.compile(r"\W{0,3}[^\Wa-z]\w*(?: [\w&]+){0,4}:?")
_LISTED_TIME = re.compile(r"\W{0,4}\d{1,3}:\d\d")
_PUNCTUATED_SHARE = 0.7
_FOOTER_WORDS = 40
_MOST_NAMES = 100


@dataclass(slots=True)
class Row:
    """A line of speech, and the header with a time that it is under."""

    line: Line
    piece: Piece
    opens_turn: bool = False
    header: Stamp | None = None


@dataclass(frozen=True)
class _TurnShape:
    """What a file's turns look like. A footer looks different."""

    punctuated: bool
    one_line_each: bool
    has_paragraphs: bool
    # Whether speech, too, has lines that are as short as a title and end no sentence.
    has_fragments: bool
    ends_at_blank: bool
    speakers: tuple[str, ...]


def _is_punctuated(lines: Sequence[Line]) -> bool:
    spoken = [line for line in lines if not line.text.endswith(":")]
    return sum(line.is_sentence for line in spoken) >= _PUNCTUATED_SHARE * len(spoken) > 0


def _are_spaced(lines: Sequence[Line]) -> bool:
    return 2 * sum(line.after_blank for line in lines) > len(lines)


def first_labelled_turn(lines: Sequence[Line], names: set[str]) -> int:
    """In a text whose turns open with `Ana: `, the index of the first line of speech. `names` speak more than once."""
    turns = [index for index, line in enumerate(lines) if line.label in names]
    # A list of who was there can look like turns, but then a heading announces the transcript.
    announced = (i for i in range(turns[len(turns) // 2], turns[0], -1) if _is_about_a_transcript(lines[i - 1]))
    first = next(announced, turns[0])
    speech = [lines[index] for index in turns if index >= first]
    punctuated, spaced = _is_punctuated(speech), _are_spaced(speech[1:])
    some_names = sorted(names)[:_MOST_NAMES]

    def is_parted(index: int) -> bool:
        """Whether something parts this line from the one above, as nothing parts turns."""
        line, above = lines[index], lines[index - 1]
        return line.after_break or (line.after_blank and not spaced) or above.is_heading

    # Those who speak only once, up to the first sign of front matter.
    for index in range(first - 1, -1, -1):
        line = lines[index]
        if is_parted(index + 1) or _is_about_a_transcript(line) or (punctuated and line.is_short and not line.label):
            break
        if line.label and not line.is_sentence:
            value = line.text.partition(line.label)[2]
            has_details = any(map(str.isdigit, value)) or any(name in value for name in some_names)
            is_last_field = index + 1 == first and has_details and (punctuated or line.is_short)
            # Fields stand close together, even where turns have a blank line between them.
            if is_last_field or (spaced and punctuated and index and not line.after_blank):
                break
        first = index if line.label else first
    return 0 if first == 0 or (not is_parted(first) and _is_speech(lines[:first], punctuated, spaced)) else first


def _is_speech(above: Sequence[Line], punctuated: bool, spaced: bool) -> bool:
    """Whether the lines above the first name are speech: all sentences, or too long for a title and like the turns."""
    sentences = sum(line.is_sentence for line in above)
    are_timed_notes = 2 * sum(_LISTED_TIME.match(line.text) is not None for line in above) > len(above)
    if are_timed_notes or sentences == len(above):
        return not are_timed_notes
    if fits_a_title(above) or _is_about_a_transcript(above[-1]):
        return False
    if punctuated:
        return above[-1].is_sentence and sentences > 0.9 * len(above)
    return above[-1].is_sentence or not spaced


def fits_a_title(lines: Sequence[Line]) -> bool:
    return len(lines) <= TITLE_LINES and words_in(lines) <= TITLE_WORDS


def _is_about_a_transcript(line: Line) -> bool:
    is_bare = line.label is None or line.text.endswith((":", "："))
    return is_bare and not line.is_sentence and line.text.count(" ") < 6 and bool(_OF_TRANSCRIPTS.search(line.text))


def spoken_rows(rows: list[Row], source: Source) -> list[Row]:
    """Without the footer, the headings and the tool's notices."""
    stop = _footer_start(rows)
    # A reading that takes most of the text for a footer explains too little of it.
    if words_in([row.line for row in rows[stop:]]) > max(TITLE_WORDS, words_in([row.line for row in rows[:stop]])):
        stop = len(rows)
    openers = [row for row in rows[:stop] if row.opens_turn]
    again = recurring(row.piece.speaker for row in openers)
    headings_open_turns = 2 * sum(row.line.is_heading for row in openers) > len(openers)
    speakers = tuple(sorted(again))[:_MOST_NAMES]
    spoken = []
    for above, row, below in zip([None, *rows], rows[:stop], [*rows[1:], None], strict=False):
        is_title = row.line.is_heading and not (row.opens_turn and (headings_open_turns or row.piece.speaker in again))
        # A notice stands after a turn's last sentence, and no sentence goes on below it.
        goes_on = below is not None and below.line.text[0].islower()
        is_apart = above is not None and above.line.is_sentence and not (row.opens_turn or goes_on)
        if not (is_title or (is_apart and _is_notice(row.line, speakers))):
            spoken.append(row)
    source.skipped.update({"between turns": stop - len(spoken), "below the last turn": len(rows) - stop})
    return spoken


def _footer_start(rows: list[Row]) -> int:
    """The index of the first row that comes after the last turn."""
    lines, speakers = [row.line for row in rows], [row.piece.speaker for row in rows]
    openers = [row.piece.speaker for row in rows if row.opens_turn]
    names = recurring(openers) or set(openers) - {None}
    sure = [index for index, who in enumerate(speakers) if rows[index].opens_turn and (who in names or not names)]
    if not sure:
        return len(lines)
    stop = sure[-1] + 1
    # A blank line among lines whose numbers are further apart stands beside a time or a name.
    has_blanks = any(b.after_blank and b.number <= a.number + 2 for a, b in pairwise(lines[:stop]))
    one_line_each = (len(sure) > 2 or stop > 3) and all(row.opens_turn for row in rows[:stop])
    paragraphs = [row.line for row in rows[:stop] if row.line.after_blank and not row.opens_turn]
    shape = _TurnShape(
        punctuated=_is_punctuated(lines[:stop]),
        one_line_each=one_line_each,
        has_paragraphs=len(sure) < 3 or bool(paragraphs),
        has_fragments=any(line.is_short and not line.is_heading for line in paragraphs),
        ends_at_blank=one_line_each and not has_blanks and len(rows) - stop <= 3,
        speakers=tuple(name for name in dict.fromkeys(speakers[:stop]) if name)[:_MOST_NAMES],
    )
    for index, row in enumerate(rows[stop:], stop):
        if _is_field(row.line, row.piece.speaker, shape) if row.opens_turn else _opens_footer(lines, index, shape):
            return index
    return len(lines)


def _is_field(line: Line, speaker: str | None, shape: _TurnShape) -> bool:
    """Whether what opens like a turn, by nobody who spoke before, is such as `Made by: a tool`."""
    if speaker is None:
        return line.after_break
    is_unlike_speech = shape.punctuated and line.after_blank and not line.is_sentence
    if line.label != speaker:
        return line.after_break and is_unlike_speech
    is_of_the_tool = line.is_short and bool(_OF_TRANSCRIPTS.search(speaker))
    return is_of_the_tool or (is_unlike_speech and (line.after_break or not looks_like_name(speaker)))


def _opens_footer(lines: Sequence[Line], index: int, shape: _TurnShape) -> bool:
    line = lines[index]
    if line.after_break or line.is_heading:
        return True
    is_set_apart = line.after_blank or (shape.one_line_each and lines[index - 1].is_sentence)
    is_fragment = is_set_apart and shape.punctuated and line.is_short
    if is_fragment and _SECTION_TITLE.fullmatch(line.text) and not shape.has_fragments:
        return True
    # Unless a rule or a title opens it, a footer is a few short lines. Anything longer is the last turn going on.
    if len(lines) - index > TITLE_LINES or words_in(lines[index:]) > _FOOTER_WORDS:
        return False
    stands_out = shape.one_line_each or (line.after_blank and not shape.has_paragraphs)
    if is_fragment or (line.after_blank and shape.ends_at_blank) or (stands_out and _SMALL_PRINT.match(line.text)):
        return True
    names_the_tool = _OF_TRANSCRIPTS.search(line.text) or _LINK_OR_TIME.search(line.text)
    if is_set_apart and names_the_tool and (shape.one_line_each or not line.is_sentence):
        return True
    at_end = shape.punctuated and index + 1 == len(lines) and line.is_short
    is_of_a_speaker = line.text.startswith(tuple(f"{name} " for name in shape.speakers if " " in name))
    return _is_notice(line, shape.speakers) or (at_end and (is_of_a_speaker or bool(_OF_TRANSCRIPTS.search(line.text))))


def _is_notice(line: Line, speakers: tuple[str, ...]) -> bool:
    """Such as `Ana stopped transcription` or `Bo Lund joined the meeting`, in several languages."""
    if not line.is_short:
        return False
    if _OF_TRANSCRIPTS.search(line.text):
        return line.text.startswith(speakers)
    opens_with_name = line.text.startswith(speakers) or all(word.istitle() for word in line.text.split()[:2])
    return opens_with_name and _OF_A_MEETING.search(line.text) is not None
