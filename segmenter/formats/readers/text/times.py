"""A text's times, brought to seconds that rise from its first turn to its last."""

import re
from itertools import pairwise

from segmenter.formats.clock import run_on
from segmenter.formats.readers.pieces import Piece, from_first_start, word_seconds
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.text.stamps import Stamp
from segmenter.formats.readers.timeline import join_parts

_TWO_FIELDS = re.compile(r"\d\d?:\d\d")
# Faster than this, `10:02` must be hours and minutes.
_FASTEST_WORD = 0.05
_WORDS_TO_JUDGE = 100
_USUAL_WORD = 0.4


def in_seconds(blocks: list[list[Piece]], headers: list[Stamp], source: Source) -> list[Piece]:
    """A block is the speech under one time. It becomes one piece, or one for each line if several people speak."""
    wholes = [
        Piece(" ".join(p.text for p in block), block[0].start, block[0].end, block[0].speaker) for block in blocks
    ]
    scale = 60 if _are_hours_and_minutes(wholes, headers) else 1
    if scale == 60:
        source.warn("time_unit_guessed", "These times were taken for hours and minutes, not minutes and seconds.")
    for whole, start in zip(wholes, run_on([scale * (whole.start or 0.0) for whole in wholes]), strict=True):
        whole.end = None if whole.end is None else start + scale * (whole.end - (whole.start or 0.0))
        whole.start = start
    join_parts(wholes, source)
    if scale == 60 or headers[0].is_time_of_day:
        from_first_start(wholes)
    return _by_speaker(blocks, wholes)


def _are_hours_and_minutes(wholes: list[Piece], headers: list[Stamp]) -> bool:
    """The speaking rate shows it, or a clock that starts in the morning and goes from twelve to one."""
    if not all(_TWO_FIELDS.fullmatch(header.spelling) for header in headers):
        return False
    span = sum(max((b.start or 0.0) - (a.start or 0.0), 0.0) for a, b in pairwise(wholes))
    words = sum(len(whole.text.split()) for whole in wholes[:-1])
    hours = [int(header.spelling.partition(":")[0]) for header in headers]
    passes_one = hours[0] >= 7 and max(hours) == 12 and (12, 1) in pairwise(hours)
    return passes_one or (words > _WORDS_TO_JUDGE and 0 < span < _FASTEST_WORD * words)


def _by_speaker(blocks: list[list[Piece]], wholes: list[Piece]) -> list[Piece]:
    pace = word_seconds(wholes) or _USUAL_WORD
    pieces: list[Piece] = []
    limits = [*(whole.start or 0.0 for whole in wholes[1:]), float("inf")]
    for block, whole, limit in zip(blocks, wholes, limits, strict=False):
        if len({piece.speaker for piece in block}) == 1:
            pieces.append(whole)
            continue
        # As in Google Docs, where a lone time stands above several people's lines.
        start = whole.start or 0.0
        for piece in block:
            pieces.append(Piece(piece.text, start=start, speaker=piece.speaker))
            start = max(start, min(start + pace * len(piece.text.split()), limit))
    return pieces
