"""Deepgram's pre-recorded answer. Its utterances can mix speakers, so the words are read."""

from typing import Annotated

from segmenter.errors import InputError
from segmenter.formats.readers.pieces import Many, Piece, as_turns, group_words, named, shape
from segmenter.formats.readers.source import Source
from segmenter.schema import Turn


@shape
class _Word(Piece):
    text: Annotated[str, named("punctuated_word", "word")]


@shape
class _Channel:
    words: Annotated[Many[_Word], named(("alternatives", 0, "words"))]


@shape
class _Answer:
    channels: Annotated[Many[_Channel], named(("results", "channels"))]


def _is_receipt(source: Source) -> bool:
    return source.has("request_id") and len(source.document) == 1


def recognises(source: Source) -> bool:
    return source.has("results", "channels") or _is_receipt(source)


def read(source: Source) -> list[Turn]:
    if _is_receipt(source):
        raise InputError("bad_file", "This is only a receipt. Send the result that your callback received.")
    channels = source.parse(_Answer).channels
    if len(channels) > 1:
        for number, channel in enumerate(channels):
            for word in channel.words:
                word.speaker = f"channel {number}" + ("" if word.speaker is None else f" speaker {word.speaker}")
    return as_turns(piece for channel in channels for piece in group_words(channel.words))
