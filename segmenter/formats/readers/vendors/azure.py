"""Azure batch and fast transcription."""

from bisect import bisect_left
from typing import Annotated

from segmenter.formats.readers.pieces import Many, Piece, When, Who, as_turns, named, shape
from segmenter.formats.readers.source import Source
from segmenter.schema import Turn

_TICKS_PER_SECOND = 10_000_000
# The same sound on two channels is recognised about 10 ms apart.
_ECHO_SECONDS = 0.25
_ECHO_SHARE = 0.5


@shape
class _Phrase:
    text: Annotated[str, named(("nBest", 0, "display"), ("nBest", 0, "lexical"), "text")] = ""
    speaker: Who = None
    channel: int | None = None
    offset_ticks: Annotated[When, named("offsetInTicks")] = None
    duration_ticks: Annotated[When, named("durationInTicks")] = None
    offset_milliseconds: Annotated[When, named("offsetMilliseconds")] = None
    duration_milliseconds: Annotated[When, named("durationMilliseconds")] = None
    offset: When = None
    duration: When = None


@shape
class _Result:
    phrases: Annotated[Many[_Phrase], named("recognizedPhrases", "phrases")]


def recognises(source: Source) -> bool:
    return (
        source.has("recognizedPhrases")
        or source.has("combinedPhrases")
        or source.has("phrases", 0, "offsetMilliseconds")
    )


def read(source: Source) -> list[Turn]:
    by_channel: dict[int | None, list[Piece]] = {}
    for phrase in source.parse(_Result).phrases:
        start = _seconds(phrase.offset_ticks, phrase.offset_milliseconds, phrase.offset)
        length = _seconds(phrase.duration_ticks, phrase.duration_milliseconds, phrase.duration)
        end = None if start is None or length is None else start + length
        piece = Piece(text=phrase.text, start=start, end=end, speaker=phrase.speaker)
        by_channel.setdefault(phrase.channel, []).append(piece)
    if len(by_channel) == 2 and _is_echo(*by_channel.values()):
        source.warn("duplicate_channel", "Both audio channels hold the same speech, so only one was read.")
        return as_turns(max(by_channel.values(), key=lambda pieces: sum(len(p.text.split()) for p in pieces)))
    if len(by_channel) > 1:
        for channel, pieces in by_channel.items():
            for piece in pieces:
                piece.speaker = f"channel {channel}" if piece.speaker is None else piece.speaker
    return as_turns(piece for pieces in by_channel.values() for piece in pieces)


def _seconds(ticks: When, milliseconds: When, seconds: When) -> When:
    if ticks is not None:
        return ticks / _TICKS_PER_SECOND
    return seconds if milliseconds is None else milliseconds / 1000


def _is_echo(left: list[Piece], right: list[Piece]) -> bool:
    """Whether most of the words on one channel are in phrases that the other has at the same moment."""
    right = sorted(right, key=lambda piece: piece.start or 0.0)
    starts = [piece.start or 0.0 for piece in right]
    words = [set(piece.text.lower().split()) for piece in right]
    echoed = total = 0
    for piece in left:
        mine, index = set(piece.text.lower().split()), bisect_left(starts, (piece.start or 0.0) - _ECHO_SECONDS)
        total += len(mine)
        if index < len(right) and starts[index] <= (piece.start or 0.0) + _ECHO_SECONDS:
            echoed += len(mine & words[index])
    return echoed > _ECHO_SHARE * total
