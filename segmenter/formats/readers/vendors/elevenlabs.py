"""ElevenLabs Scribe, with one channel or several."""

from typing import Annotated

from segmenter.formats.readers.pieces import Kind, Many, Piece, Who, as_turns, group_words, named, shape
from segmenter.formats.readers.source import Source
from segmenter.schema import Turn


@shape
class _Word(Piece):
    speaker: Annotated[Who, named("speaker_id")] = None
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
    return (
        source.has("words", 0, "type")
        or source.has("transcripts", 0, "words")
        or (source.has("language_probability") and source.has("language_code"))
    )


def read(source: Source) -> list[Turn]:
    several = source.has("transcripts")
    pieces: list[Piece] = []
    for transcript in source.parse(_Channels).transcripts if several else [source.parse(_Transcript)]:
        words = [word for word in transcript.words if word.type not in ("spacing", "audio_event")]
        for word in words:
            word.speaker = (transcript.speaker_names or {}).get(str(word.speaker)) or word.speaker
            if several and word.speaker is None:
                word.speaker = f"channel {transcript.channel_index}"
        pieces += group_words(words)
    return as_turns(pieces)
