"""Deepgram's pre-recorded answer. Its utterances can mix speakers, so the words are read."""

from typing import Annotated

from segmenter.errors import InputError
from segmenter.formats.readers.pieces import Piece, as_turns, group_words
from segmenter.formats.readers.shapes import Many, named, shape
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.vendors.channels import distinct_channels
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
    return source.has("request_id") and len(source.document) == 1 and not source.location


def recognises(source: Source) -> bool:
    return source.has("results", "channels", 0, "alternatives") or _is_receipt(source)


def read(source: Source) -> list[Turn]:
    if _is_receipt(source):
        raise InputError("bad_file", "This is only a receipt. Send the result that your callback received.")
    words = {number: channel.words for number, channel in enumerate(source.parse(_Answer).channels)}
    channels = distinct_channels(words, source)
    for number, channel in channels.items() if len(channels) > 1 else ():
        for word in channel:
            word.speaker = f"channel {number}" + ("" if word.speaker is None else f" speaker {word.speaker}")
    return as_turns(piece for channel in channels.values() for piece in group_words(channel, source.limits))
