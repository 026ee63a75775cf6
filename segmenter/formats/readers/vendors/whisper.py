"""The Whisper family: openai-whisper, faster-whisper, WhisperX, whisper.cpp, OpenAI and Hugging Face."""

from typing import Annotated

from segmenter.errors import InputError
from segmenter.formats.readers.pieces import (
    Many,
    Piece,
    When,
    as_turns,
    group_words,
    in_stated_unit,
    named,
    retime,
    shape,
)
from segmenter.formats.readers.source import Source
from segmenter.limits import enforce
from segmenter.schema import Turn
from segmenter.transcript.splitting import LONG_TURN_WORDS


@shape
class _Word(Piece):
    text: Annotated[str, named("word", "text")]


@shape
class _Segment(Piece):
    start: Annotated[When, named("start", ("timestamp", 0), ("offsets", "from"))] = None
    end: Annotated[When, named("end", ("timestamp", 1), ("offsets", "to"))] = None
    words: Many[_Word] | None = None


@shape
class _Answer:
    segments: Annotated[Many[_Segment] | None, named("segments", "chunks", "transcription")] = None
    words: Annotated[Many[_Word] | None, named("words", "word_segments")] = None
    text: str | None = None


def recognises(source: Source) -> bool:
    in_array = source.has(0, "text") and any(source.has(0, key) for key in ("avg_logprob", "seek", "type"))
    keys = ("segments", "chunks", "transcription", "word_segments", "text")
    in_object = source.has("words", 0, "word") or any(map(source.has, keys))
    return in_array or (in_object and not source.has("turns"))


def read(source: Source) -> list[Turn]:
    answer = _Answer(segments=source.parse(Many[_Segment])) if source.has(0) else source.parse(_Answer)
    segments, words = answer.segments or [], answer.words or []
    if source.has("transcription", 0, "offsets"):
        retime(segments, per_second=1000)
    else:
        in_stated_unit(segments or words, source)
        if source.time_unit == "ms":
            retime([word for segment in segments for word in segment.words or ()], per_second=1000)
    if segments and all(len(segment.text.split()) == 1 and not segment.words for segment in segments[:200]):
        # With word timestamps on, some tools write a segment for each word.
        return as_turns(group_words(segments) if len(segments) > LONG_TURN_WORDS else segments)
    if segments:
        return as_turns(piece for segment in segments for piece in _pieces(segment))
    if words:
        return as_turns(group_words(_spelt_as(answer.text or "", words)))
    if source.has("segments") or set(source.document) <= {"text", "usage", "language", "duration", "task"}:
        spellings = (answer.text or "").split(None, source.limits.max_words)
        enforce(source.limits, "words", len(spellings), at_least=True)
        return as_turns(group_words(Piece(text=word) for word in spellings))
    raise InputError("unknown_format", "This JSON has `text`, but no times that can be read.")


def _pieces(segment: _Segment) -> list[Piece]:
    """The segment whole, unless its words show that it is long or has several speakers."""
    words = segment.words or []
    for word in words:
        word.speaker = segment.speaker if word.speaker is None else word.speaker
    speakers = {word.speaker for word in words} - {None}
    complete = len(words) >= len(segment.text.split()) * 0.9
    if words and complete and (len(speakers) > 1 or len(words) > LONG_TURN_WORDS or not segment.text.strip()):
        words[0].start = segment.start if words[0].start is None else words[0].start
        return group_words(_spelt_as(segment.text, words))
    if len(speakers) == 1:
        segment.speaker = speakers.pop()
    return [segment]


def _spelt_as(text: str, words: list[_Word]) -> list[_Word]:
    """OpenAI's words have no punctuation, but its text has."""
    spellings = text.split()
    if len(spellings) == len(words):
        for word, spelling in zip(words, spellings, strict=True):
            word.text = spelling
    return words
