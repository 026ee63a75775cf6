"""SubRip subtitles."""

from segmenter.formats.readers.source import Source
from segmenter.formats.readers.subtitles.cues import TIMING, parse_cues
from segmenter.formats.readers.subtitles.speech import cue_turns
from segmenter.schema import Turn


def recognises(source: Source) -> bool:
    if source.is_json or source.text.lstrip()[:6].upper() == "WEBVTT":
        return False
    top = [line for line in source.lines[:200] if line]
    first = next((index for index, line in enumerate(top) if ":" in line and TIMING.fullmatch(line)), None)
    return first is not None and ("," in top[first] or (first > 0 and top[first - 1].isdecimal()))


def read(source: Source) -> list[Turn]:
    return cue_turns(parse_cues(source), source)
