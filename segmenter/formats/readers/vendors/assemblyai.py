"""AssemblyAI's transcript, and its sentence and paragraph lists. Times are milliseconds."""

from typing import Annotated

from segmenter.errors import InputError
from segmenter.formats.readers.pieces import (
    Kind,
    Many,
    Piece,
    as_turns,
    group_by_speaker,
    group_words,
    named,
    retime,
    shape,
)
from segmenter.formats.readers.source import Source
from segmenter.schema import Turn


@shape
class _Utterance(Piece):
    words: Many[Piece] | None = None


@shape
class _Transcript:
    status: Kind = "completed"
    multichannel: Annotated[bool | None, named("multichannel", "dual_channel")] = None
    words: Many[Piece] | None = None
    utterances: Annotated[Many[_Utterance] | None, named("utterances", "sentences", "paragraphs")] = None


def recognises(source: Source) -> bool:
    lists = ("utterances", "sentences", "paragraphs")
    return (
        any(map(source.has, ("audio_duration", "audio_url")))
        or source.has("words", 0, "text")
        or any(source.has(key, 0, "start") and source.has(key, 0, "text") for key in lists)
    ) and not any(map(source.has, ("turns", "segments")))


def read(source: Source) -> list[Turn]:
    transcript = source.parse(_Transcript)
    if transcript.status != "completed":
        raise InputError("bad_file", "The job has not completed. Fetch it again when it has.", ["status"])
    if not transcript.utterances:
        words = retime(transcript.words or [], per_second=1000)
        return as_turns(group_by_speaker(words) if transcript.multichannel else group_words(words))
    pieces: list[Piece] = []
    for utterance in transcript.utterances:
        for word in utterance.words or ():
            word.speaker = utterance.speaker if word.speaker is None else word.speaker
        pieces += group_words(retime(utterance.words or [utterance], per_second=1000))
    return as_turns(pieces)
