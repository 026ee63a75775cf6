"""Audio with several channels: a speaker on each, or the same sound on all."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.source import Source

# The same word on two channels is heard within about this many seconds.
_ECHO_SECONDS = 2.0
_ECHO_SHARE = 0.5


def distinct_channels(channels: Mapping[Any, Sequence[Piece]], source: Source) -> Mapping[Any, Sequence[Piece]]:
    """The channels, or only the fuller of two that hold the same speech."""
    if len(channels) != 2:
        return channels
    heard = {channel: set(_timed_words(pieces)) for channel, pieces in channels.items()}
    fuller, other = sorted(heard, key=lambda channel: -len(heard[channel]))
    echoed = sum(any((word, at + step) in heard[other] for step in (0, -1, 1)) for word, at in heard[fuller])
    if echoed <= _ECHO_SHARE * len(heard[fuller]):
        return channels
    source.warn("duplicate_channel", "Both audio channels hold the same speech, so only one was read.")
    return {fuller: channels[fuller]}


def _timed_words(pieces: Sequence[Piece]) -> Iterator[tuple[str, int]]:
    for piece in pieces:
        words, start = piece.text.lower().split(), piece.start or 0.0
        pace = ((piece.end or start) - start) / max(len(words), 1)
        yield from ((word.strip(".,?!"), int((start + pace * i) / _ECHO_SECONDS)) for i, word in enumerate(words))


def merge_channels(channels: Mapping[Any, Sequence[Piece]], source: Source) -> list[Piece]:
    """All the distinct speech. Where a piece has no speaker, its channel stands for one."""
    channels = distinct_channels(channels, source)
    for channel, pieces in channels.items() if len(channels) > 1 else ():
        name = f"channel {channel}"
        for piece in pieces:
            piece.speaker = name if piece.speaker is None else piece.speaker
    return [piece for pieces in channels.values() for piece in pieces]
