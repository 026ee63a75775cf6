"""Vendors that the general reader serves. Their marks only give a file its format's name, and at most a unit."""

from segmenter.formats.readers.source import Source
from segmenter.formats.readers.vendors.choice import speech_listing
from segmenter.formats.readers.vendors.general import TimedText


def _is_azure(source: Source) -> bool:
    lists = source.has("recognizedPhrases") or source.has("combinedPhrases")
    return lists or source.has("phrases", 0, "offsetMilliseconds")


def _is_meet(source: Source) -> bool:
    merged = source.has(0, "participant") and source.has(0, "startTime")
    return merged or source.has("transcriptEntries") or source.has(0, "transcriptEntries")


def _is_teams(source: Source) -> bool:
    return source.has("entries", 0, "startOffset")


def _is_fireflies(source: Source) -> bool:
    bare = source.has("sentences", 0, "speaker_name") or source.has(0, "speaker_name")
    return bare or source.has("data", "transcript", "sentences")


def _is_whisper(source: Source) -> bool:
    in_array = source.has(0, "text") and any(source.has(0, key) for key in ("avg_logprob", "seek", "type"))
    lists = (("segments", 0, "text"), ("chunks", 0, "text"), ("transcription", 0, "offsets"), ("words", 0, "word"))
    is_only_text = source.has("text") and not source.has("turns") and speech_listing(source) is None
    in_object = is_only_text or source.has("word_segments") or any(source.has(*path) for path in lists)
    return in_array or source.has(0, "segments", 0, "text") or (in_object and not source.has("turns"))


# Azure's first fast transcription has a bare `offset`, in milliseconds.
AZURE = TimedText(_is_azure, per_second=1000)
MEET = TimedText(_is_meet)
TEAMS = TimedText(_is_teams)
FIREFLIES = TimedText(_is_fireflies)
WHISPER = TimedText(_is_whisper)
