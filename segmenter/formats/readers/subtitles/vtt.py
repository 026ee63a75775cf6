"""WebVTT from Zoom, Teams (new, old, and its metadata track), YouTube and others."""

import html

from pydantic_core import from_json

from segmenter.formats.readers.source import Source
from segmenter.formats.readers.subtitles.cues import Cue, has_timing_line, parse_cues
from segmenter.formats.readers.subtitles.speech import cue_turns
from segmenter.schema import Turn

# One utterance, and far less than could make parsing it costly.
_LONGEST_METADATA = 100_000


def recognises(source: Source) -> bool:
    return source.text.lstrip()[:6].upper() == "WEBVTT" or has_timing_line(source)


def read(source: Source) -> list[Turn]:
    cues = parse_cues(source)
    for cue in cues:
        if cue.lines and cue.lines[0].startswith("{") and sum(map(len, cue.lines)) < _LONGEST_METADATA:
            _unwrap_metadata(cue)
    return cue_turns(cues, source)


def _unwrap_metadata(cue: Cue) -> None:
    try:
        entry = from_json(" ".join(cue.lines))
    except ValueError:
        return
    if "spokenText" in entry:
        name, text = (html.escape(str(entry.get(key) or "")) for key in ("speakerName", "spokenText"))
        cue.lines = [f"<v {name}>{text}"]
