"""The credits and offers that free tools put into a transcript of any format."""

import re
from collections.abc import Sequence

from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.source import Source

# One names a site, in brackets or after `Transcribed by`.
_SITE = r"\b\w{3,40}\.[a-z]{2,10}\b"
_IN_BRACKETS = rf"\([A-Z][^()]{{0,150}}?{_SITE}[^()]{{0,150}}\)|\(Transcribed by [^()]{{0,150}}\)"
_ADVERT = rf"{_IN_BRACKETS}|(?:-- )?(?:Transcri(?:bed|ption)|Subtitles) (?:by|with) \S{{0,12}}?{_SITE}\S*"


def drop_adverts(pieces: Sequence[Piece], source: Source) -> None:
    """They stand before the first words and after the last."""
    for piece in pieces[:1]:
        if found := re.match(_ADVERT, piece.text):
            piece.text = piece.text[found.end() :]
            source.skipped["above the first turn"] += 1
    for piece in pieces[-1:]:
        if found := re.compile(rf"(?:{_ADVERT})$").search(piece.text, max(len(piece.text) - 400, 0)):
            piece.text = piece.text[: found.start()]
            source.skipped["below the last turn"] += 1
