"""WebVTT from Zoom, Teams (new, old, and its metadata track), YouTube and others."""

import html

from pydantic_core import from_json

from segmenter.formats.readers.bounds import refuse_dense_markup
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.subtitles.cues import Cue, has_timing_line, parse_cues
from segmenter.formats.readers.subtitles.speech import cue_turns, refuse_too_many_voices
from segmenter.limits import enforce
from segmenter.schema import Turn

# One utterance, and far less than could make parsing it costly.
_LONGEST_METADATA = 100_000


def recognises(source: Source) -> bool:
    return source.text.lstrip()[:6].upper() == "WEBVTT" or has_timing_line(source)


def read(source: Source) -> list[Turn]:
    refuse_too_many_voices(source)
    cues = parse_cues(source)
    entities = words = 0
    for cue in cues:
        if cue.lines and cue.lines[0].startswith("{") and sum(map(len, cue.lines)) < _LONGEST_METADATA:
            _unwrap_metadata(cue)
            # JSON can spell a mark as an escape, which the count of the file's own did not see.
            entities += cue.lines[0].count("&") + cue.lines[0].count("[")
            refuse_dense_markup(entities)
            words += len(cue.lines[0].partition(">")[2].split())
            enforce(source.limits, "words", words, at_least=True)
    return cue_turns(cues, source)


def _unwrap_metadata(cue: Cue) -> None:
    try:
        entry = from_json(" ".join(cue.lines))
    except ValueError:
        return
    if "spokenText" in entry:
        name, text = (html.escape(str(entry.get(key) or ""), quote=False) for key in ("speakerName", "spokenText"))
        cue.lines = [f"<v {name}>{text}"]
