"""The headings, credits and adverts that tools add to a transcript."""

import re
from collections.abc import Sequence

from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.source import Source

_TRANSCRIPT_HEADING = re.compile(
    r"\W{0,6}(?:(?:full|raw|meeting|episode|video|call) )?"
    r"(?:trans[ck]ri(?:pt|ption|ptie|pción|ção)|trascrizione|транскрипт|расшифровка|文字起こし|转录|轉錄|逐字稿)\W{0,6}",
    re.IGNORECASE,
)
NOTES_HEADING = re.compile(
    r"\W*+(?:(?:meeting|ai|key|suggested|quick) )?(notes|summary|overview|recap|details|takeaways|points|decisions|"
    r"next steps|action items|follow-up tasks|notizen|zusammenfassung|nächste schritte|résumé|détails|"
    r"prochaines étapes|notas|resumen|resumo|detalles|detalhes|próximos pas+os|概要|まとめ|詳細|摘要)\W*+",
    re.IGNORECASE,
)
# An advert names a site, in brackets or after `Transcribed by`.
_SITE = r"\b\w{3,40}\.[a-z]{2,10}\b"
_IN_BRACKETS = rf"\([A-Z][^()]{{0,150}}?{_SITE}[^()]{{0,150}}\)|\(Transcribed by [^()]{{0,150}}\)"
_ADVERT = rf"{_IN_BRACKETS}|(?:-- )?(?:Transcri(?:bed|ption)|Subtitles) (?:by|with) \S{{0,12}}?{_SITE}\S*"


def announces_transcript(line: str) -> bool:
    """Whether the line is the heading `Transcript`."""
    return _TRANSCRIPT_HEADING.fullmatch(line) is not None and not line.islower() and not line.endswith((".", "?"))


def drop_adverts(pieces: Sequence[Piece], source: Source) -> None:
    """From the start of the first piece, and from the end of the last."""
    for piece in pieces[:1]:
        if found := re.match(_ADVERT, piece.text):
            piece.text = piece.text[found.end() :]
            source.skipped["above the first turn"] += 1
    for piece in pieces[-1:]:
        if found := re.compile(rf"(?:{_ADVERT})$").search(piece.text, max(len(piece.text) - 400, 0)):
            piece.text = piece.text[: found.start()]
            source.skipped["below the last turn"] += 1
