"""Who speaks, where a JSON list's entries do not say: by another list, by the text, or by the audio channel."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from segmenter.formats.readers.names import carry_names, label_in, recurring, take_names
from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.vendors.entries import pieces_of
from segmenter.formats.readers.vendors.listings import Listing

Channels = Mapping[str | None, Sequence[Piece]]

# The same word on two channels is heard within about this many seconds.
_ECHO_SECONDS = 2.0
_ECHO_SHARE = 0.5
_PIECES_TO_JUDGE = 50


def complete_speakers(pieces: list[Piece], listing: Listing, source: Source, unit: float | None) -> None:
    if not listing.holder("speaker"):
        _take_by_time(pieces, source, unit)
        if not (_have_labels(pieces[:_PIECES_TO_JUDGE]) and take_names(pieces)):
            return
    speakers = [piece.speaker for piece in pieces]
    names_only_changes = not any(a is not None and a == b for a, b in pairwise(speakers))
    if names_only_changes and speakers.count(None) > 1:
        carry_names(pieces)


def _have_labels(pieces: list[Piece]) -> bool:
    """JSON that was made from subtitles may keep their `Ana: `."""
    labels = [label_in(piece.text) if piece.speaker is None else None for piece in pieces]
    are_most = len(pieces) > 1 and 2 * labels.count(None) < len(pieces)
    return are_most or (any(labels[:1]) and len(recurring(labels)) > 1)


def _take_by_time(pieces: list[Piece], source: Source, unit: float | None) -> None:
    """Some files list who spoke when apart from what was said."""
    lists = (it for it in source.listings if it.is_list and it.has("speaker", "start") and not it.has("text"))
    listing = next((it for it in lists if it.keys["speaker"][0].path != ("name",) or it.name == "speakers"), None)
    spans = pieces_of(listing, source, unit or source.per_second or 1.0)[0] if listing else []
    spans = sorted((span for span in spans if span.start is not None), key=lambda span: span.start or 0.0)
    starts = [span.start or 0.0 for span in spans]
    for piece in pieces:
        if spans and piece.start is not None:
            middle = piece.start if piece.end is None else (piece.start + piece.end) / 2
            piece.speaker = spans[max(bisect_right(starts, middle) - 1, 0)].speaker


def merge_channels(channels: Channels, source: Source, speakers_by_channel: bool) -> list[Piece]:
    """All the distinct speech. Where a piece has no speaker, its channel stands for one."""
    if len(channels) == 2:
        channels = _distinct_channels(channels, source)
    for channel, pieces in channels.items() if len(channels) > 1 else ():
        names = {who: f"channel {channel} speaker {who}" for who in {p.speaker for p in pieces} if speakers_by_channel}
        names[None] = f"channel {channel}"
        for piece in pieces:
            piece.speaker = names.get(piece.speaker, piece.speaker)
    return [piece for pieces in channels.values() for piece in pieces]


def _distinct_channels(channels: Channels, source: Source) -> Channels:
    """Both channels, or only the fuller if they hold the same speech."""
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
