"""WebVTT, SubRip and SubViewer. They differ in how they are recognised, and are read alike."""

import html

from pydantic_core import from_json

from segmenter.formats.readers.bounds import MOST_MARKUP, refuse_over
from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.source import Reader, Source
from segmenter.formats.readers.subtitles.cues import SBV_TIMING, TIMING, Cue, parse_cues
from segmenter.formats.readers.subtitles.speech import cue_pieces, refuse_too_many_voices
from segmenter.limits import enforce

_TOP_LINES = 200
# One utterance, and far less than could make parsing it costly.
_LONGEST_METADATA = 100_000


def _is_vtt(source: Source) -> bool:
    return _has_signature(source) or any(map(_is_timing, source.lines[:_TOP_LINES]))


def _is_srt(source: Source) -> bool:
    top = [] if _has_signature(source) else [line for line in source.lines[:_TOP_LINES] if line]
    first = next((index for index, line in enumerate(top) if _is_timing(line)), None)
    return first is not None and ("," in top[first] or (first > 0 and top[first - 1].isdecimal()))


def _is_sbv(source: Source) -> bool:
    return any(map(SBV_TIMING.fullmatch, source.lines[:_TOP_LINES]))


def _has_signature(source: Source) -> bool:
    return source.text.lstrip()[:6].upper() == "WEBVTT"


def _is_timing(line: str) -> bool:
    return ":" in line and TIMING.fullmatch(line) is not None


def _read(source: Source) -> list[Piece]:
    refuse_too_many_voices(source)
    cues = parse_cues(source)
    entities = words = 0
    for cue in cues:
        if cue.lines and cue.lines[0].startswith("{") and sum(map(len, cue.lines)) < _LONGEST_METADATA:
            _unwrap_metadata(cue)
            # JSON can spell a mark as an escape, which the count of the file's own did not see.
            entities += cue.lines[0].count("&") + cue.lines[0].count("[")
            refuse_over(MOST_MARKUP, entities)
            words += len(cue.lines[0].partition(">")[2].split())
            enforce(source.limits, "words", words, at_least=True)
    return cue_pieces(cues, source)


def _unwrap_metadata(cue: Cue) -> None:
    """In Teams' metadata track, a cue's text is a JSON object."""
    try:
        entry = from_json(" ".join(cue.lines))
    except ValueError:
        return
    if "spokenText" in entry:
        name, text = (html.escape(str(entry.get(key) or ""), quote=False) for key in ("speakerName", "spokenText"))
        cue.lines = [f"<v {name}>{text}"]


VTT = Reader(_is_vtt, _read)
SRT = Reader(_is_srt, _read)
SBV = Reader(_is_sbv, _read)
