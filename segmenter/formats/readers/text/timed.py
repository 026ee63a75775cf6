"""The turns of a text whose headers hold times."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from segmenter.formats.clock import CLOCK, parse_time
from segmenter.formats.readers.bounds import count_matches, refuse_too_many_speakers
from segmenter.formats.readers.names import carry_names, label_in, recurring, take_names
from segmenter.formats.readers.pieces import Piece, count_words
from segmenter.formats.readers.source import Source, at_line
from segmenter.formats.readers.text.edges import first_labelled_turn, footer_start
from segmenter.formats.readers.text.headers import name_headers
from segmenter.formats.readers.text.lines import Line, warn_of_skipped
from segmenter.formats.readers.text.stamps import Stamp
from segmenter.formats.readers.text.times import in_seconds
from segmenter.formats.readers.timeline import ends_before_start, mostly_backward
from segmenter.limits import enforce

# Fathom's notes within a turn. Speech may go on after the link.
_NOTE = re.compile(
    r"(?:[A-Z][A-Z ]{3,30}: )?.{0,500}? - WATCH(?:: ?https?://\S+|$)|(?:ACTION ITEM|SCREEN SHARING): .*? - WATCH\b|"
    r"(?:ACTION ITEM|SCREEN SHARING)(?::.*|$)"
)
_COMING_OR_GOING = re.compile(
    r"[^:.,]{1,60} (?:(?:has )?(?:joined|left)(?: the (?:conference|meeting|call))?|raised a hand)"
)
_TIME_WITHIN = re.compile(rf"\[({CLOCK})\]")
# Fewer words than this above the first time are a title or a preface.
_FEWEST_WORDS_ABOVE = 100
_CHAPTER_WORDS = 12


@dataclass(slots=True)
class _Row:
    """A line of speech, and the header that it is under."""

    line: Line
    header: Stamp
    opens_turn: bool
    piece: Piece


def timed_pieces(lines: list[Line], headers: list[Stamp], source: Source) -> Sequence[Piece]:
    _check_times(headers, lines)
    if any(header.style.opener == "[" for header in headers):
        times = count_matches(_TIME_WITHIN, source.text, source.limits.max_turns)
        enforce(source.limits, "turns", times, at_least=True)
    taken = name_headers(headers, lines)
    refuse_too_many_speakers((header.name for header in headers), source.limits)
    has_names = any(header.name for header in headers)
    rows = _rows(lines, headers, taken, has_names)
    above = [line for index, line in enumerate(lines[: headers[0].index]) if index not in taken]
    titles = 0
    if not has_names:
        untitled = _without_chapter_titles(rows, above)
        rows, titles = untitled, len(rows) - len(untitled)
        spoken = _speech_above(above, headers[0], rows)
        rows[:0] = [_Row(line, headers[0], False, Piece(text=line.text, start=0.0)) for line in spoken]
        del above[len(above) - len(spoken) :]
        rows = _with_labels(rows)
    stop = footer_start([r.line for r in rows], [r.opens_turn for r in rows], [_name_of(r.piece) for r in rows])
    warn_of_skipped(source, len(above), len(rows) - stop, titles)
    # A heading between turns is the editor's, not a speaker's.
    rows = [row for row in rows[:stop] if row.opens_turn or not row.line.is_heading]
    # Otter leaves the name out when it does not know the speaker. Others leave it out when it is the same.
    if not any(header.style.separator == "  " and not header.style.opener for header in headers):
        carry_names([row.piece for row in rows])
    return in_seconds(_blocks(rows), headers, source)


def _name_of(piece: Piece) -> str | None:
    return None if piece.speaker is None else str(piece.speaker)


def _check_times(headers: list[Stamp], lines: list[Line]) -> None:
    backward = [header for header in headers if ends_before_start(header.start, header.end)]
    faulty = [header for header in headers if header.start is None]
    for header in faulty or backward * mostly_backward(len(backward), len(headers)):
        raise at_line(lines[header.index].number, "this time cannot be read. Write it as H:MM:SS.")


def _rows(lines: list[Line], headers: list[Stamp], taken: set[int], has_names: bool) -> list[_Row]:
    rows = []
    for header, stop in zip(headers, [*(header.index for header in headers[1:]), len(lines)], strict=True):
        spoken = [(lines[header.index], header.text)] if header.text else []
        below = (lines[index] for index in range(header.index + 1, stop) if index not in taken)
        spoken += [(line, _without_notes(line.text) if has_names else line.text) for line in below]
        for number, (line, text) in enumerate(pair for pair in spoken if pair[1]):
            piece = Piece(text=text, start=header.start, end=header.end, speaker=header.name)
            rows.append(_Row(line, header, number == 0, piece))
    return rows


def _without_notes(text: str) -> str:
    found = _NOTE.match(text) if "WATCH" in text or text.startswith(("ACTION ITEM", "SCREEN SHARING")) else None
    return text[found.end() :].strip() if found else text


def _without_chapter_titles(rows: list[_Row], above: list[Line]) -> list[_Row]:
    """YouTube's panel has one line under each time. A chapter's title is one more, and the first is at the top."""
    spoken = [row for row in rows if row.opens_turn]
    extra = [row.line for row in rows if not row.opens_turn and row.header is not rows[-1].header]
    has_names = any(label_in(row.piece.text) for row in spoken[:1]) or recurring(line.label for line in extra)
    if has_names or not (above and extra) or 2 * len(extra) > len(spoken):
        return rows
    are_single = all(b.number - a.number > 1 for a, b in pairwise(extra))
    if not (are_single and all(map(_is_like_a_title, [above[-1], *extra]))):
        return rows
    return [row for row in rows if row.opens_turn or row.header is rows[-1].header]


def _is_like_a_title(line: Line) -> bool:
    is_cut_short = line.text[0].islower() or line.text.endswith((".", "。", ",", ":"))
    return not is_cut_short and line.text.count(" ") < _CHAPTER_WORDS and not line.text.startswith(("[", "(", "-", ">"))


def _speech_above(above: list[Line], first: Stamp, rows: list[_Row]) -> list[Line]:
    """Where a time stands only every few minutes, the first may come well into the talk."""
    if first.is_time_of_day or not first.start:
        return []
    names = recurring(line.label for line in (*above, *(row.line for row in rows)))
    if any(line.label in names for line in above):
        spoken = above[first_labelled_turn(above, names) :]
        return spoken if above[-1].label in names or above[-1].is_sentence else []
    words = sum(count_words(line.text) for line in above)
    fills_the_time = words > _FEWEST_WORDS_ABOVE and 0.2 < first.start / words < 2
    return above if fills_the_time and above[-1].is_sentence else []


def _with_labels(rows: list[_Row]) -> list[_Row]:
    """Take the names from `Ana: words`. Where every turn has one, a time with no name may head a notice."""
    named = set(take_names([row.piece for row in rows]))
    inline = [index for index, row in enumerate(rows) if row.opens_turn and row.header.text]
    notices = {index for index in inline if index not in named and _COMING_OR_GOING.fullmatch(rows[index].piece.text)}
    if 2 * len(named.intersection(inline)) > len(inline) - len(notices):
        for index in notices:
            rows[index].piece.text = ""
        # If every other name has a time, those below the last time are a tool's closing lines.
        if all(index > inline[-1] for index in named.difference(inline)) and len(inline) > 1:
            named.intersection_update(inline)
    for index in named:
        rows[index].opens_turn = True
    return [row for index, row in enumerate(rows) if row.piece.text or index in named]


def _blocks(rows: list[_Row]) -> list[list[Piece]]:
    """The pieces under each time. Some tools put a time within the speech every minute."""
    blocks: list[list[Piece]] = []
    for before, row in zip([None, *rows], rows, strict=False):
        if before is None or before.header is not row.header or before.piece.start != row.piece.start:
            blocks.append([])
        row.piece.text, *rest = (
            _TIME_WITHIN.split(row.piece.text) if row.header.style.opener == "[" else [row.piece.text]
        )
        blocks[-1].append(row.piece)
        for time, text in zip(rest[::2], rest[1::2], strict=True):
            start = max(parse_time(time) or 0.0, blocks[-1][0].start or 0.0)
            blocks.append([Piece(text=text, start=start, speaker=row.piece.speaker)])
    return blocks
