"""ElevenLabs Scribe, with one channel or several."""

from typing import Annotated

from segmenter.formats.readers.pieces import Piece, as_turns, group_words
from segmenter.formats.readers.shapes import Kind, Many, Who, named, shape
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.vendors.channels import merge_channels
from segmenter.formats.readers.vendors.entries import SLOW_FOR_SECONDS, number_pace
from segmenter.schema import Turn


@shape
class _Word(Piece):
    speaker: Annotated[Who, named("speaker_id", "speaker")] = None
    type: Kind = "word"


@shape
class _Transcript:
    words: Many[_Word]
    speaker_names: dict[str, str | None] | None = None
    channel_index: int | None = None


@shape
class _Channels:
    transcripts: Many[_Transcript]


def recognises(source: Source) -> bool:
    first = ("transcripts", 0) if source.has("transcripts") else ()
    words = source.at(*first, "words")
    has_marks = source.has(*first, "language_probability") or source.has(*first, "words", 0, "type")
    has_words = source.has(*first, "words", 0, "text") and source.has(*first, "words", 0, "start")
    return has_marks and has_words and not source.has("segments") and (number_pace(words) or 0) <= SLOW_FOR_SECONDS


def read(source: Source) -> list[Turn]:
    transcripts = source.parse(_Channels).transcripts if source.has("transcripts") else [source.parse(_Transcript)]
    channels: dict[int, list[Piece]] = {}
    for number, transcript in enumerate(transcripts):
        words = [word for word in transcript.words if word.type not in ("spacing", "audio_event")]
        for word in words:
            word.speaker = (transcript.speaker_names or {}).get(str(word.speaker)) or word.speaker
        channel = number if transcript.channel_index is None else transcript.channel_index
        channels.setdefault(channel, []).extend(group_words(words, source.limits))
    return as_turns(merge_channels(channels, source))
