"""SubViewer, which YouTube and Google Meet's recordings use."""

from segmenter.formats.readers.source import Source
from segmenter.formats.readers.subtitles.cues import SBV_TIMING, parse_cues
from segmenter.formats.readers.subtitles.speech import cue_turns
from segmenter.schema import Turn


def recognises(source: Source) -> bool:
    return not source.is_json and any(map(SBV_TIMING.fullmatch, source.lines[:200]))


def read(source: Source) -> list[Turn]:
    return cue_turns(parse_cues(source), source)
