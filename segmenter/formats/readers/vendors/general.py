"""Any JSON with a list of timed text, whatever its wrappers, the spelling of its keys or its unit."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from segmenter.errors import InputError
from segmenter.formats.readers.bounds import refuse_too_many_speakers
from segmenter.formats.readers.names import carry_names, label_in, recurring, take_names
from segmenter.formats.readers.pieces import Piece, as_turns, fill_starts, from_first_start, group_words
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.timeline import join_parts
from segmenter.formats.readers.vendors.channels import merge_channels
from segmenter.formats.readers.vendors.choice import speech_listing
from segmenter.formats.readers.vendors.entries import is_spelt, pieces_of
from segmenter.formats.readers.vendors.fields import bare
from segmenter.formats.readers.vendors.jobs import job_state, refuse_unfinished
from segmenter.formats.readers.vendors.listings import Listing, refuse_too_much
from segmenter.formats.readers.vendors.words import spelt_as, split_segment, whole_words
from segmenter.limits import Limits, enforce
from segmenter.schema import Turn
from segmenter.transcript.splitting import LONG_TURN_WORDS

# Later than this, in 1973, a time is a date.
_EARLIEST_DATE = 1e8
_PIECES_TO_JUDGE = 50
_PLAIN_ANSWER = {"text", "usage", "language", "duration", "task", "segments", "chunks", "words", "logprobs"}


def _holds_speech(source: Source) -> bool:
    return source.is_json and (speech_listing(source) is not None or job_state(source) is not None)


@dataclass(frozen=True)
class TimedText:
    """The general reader. With marks of its own and a usual unit, it stands for a vendor."""

    recognises: Callable[[Source], bool] = _holds_speech
    per_second: float | None = None

    def read(self, source: Source) -> list[Turn]:
        listing = speech_listing(source)
        if listing is None:
            refuse_unfinished(source)
            return as_turns(_untimed_text(source))
        refuse_too_much(listing, source.limits, is_speech=True)
        pieces, unit = pieces_of(listing, source, self.per_second)
        if not listing.holder("speaker"):
            _take_speakers_by_time(pieces, source, unit)
            _take_speakers_from_text(pieces)
        else:
            _carry_if_changes(pieces)
        refuse_too_many_speakers((piece.speaker for piece in pieces), source.limits)
        words = _words_by_segment(listing, source, unit)
        channels: dict[Any, list[int]] = defaultdict(list)
        for index, channel in enumerate(listing.inherited("channel")):
            channels[channel if type(channel) in (str, int) else None].append(index)
        kinds, replies = listing.values("kind"), _replies(listing)
        spoken = {}
        for channel, indices in channels.items():
            if _is_read_as_words(listing):
                parts = _parts_of_words(listing, pieces, kinds, indices, source.limits)
            else:
                parts = [
                    (index, split_segment(pieces[index], words.get(index, []), source.limits)) for index in indices
                ]
            spoken[channel] = _in_sequence([(replies[index], part) for index, part in parts], source)
        merged: Sequence[Piece] = merge_channels(spoken, source)
        is_dated = "start" in listing.keys and is_spelt(listing, listing.keys["start"][0])
        if is_dated and any((piece.start or 0) > _EARLIEST_DATE for piece in merged[:1]):
            merged = from_first_start(merged)
        if source.at("next_page_token") or source.at(-1, "next_page_token"):
            source.warn("incomplete_transcript", "There is a nextPageToken: fetch every page and send them together.")
        return as_turns(merged)


ANY_LAYOUT = TimedText()


def _take_speakers_from_text(pieces: list[Piece]) -> None:
    """JSON that was made from subtitles may keep their `Ana: `."""
    top = pieces[:_PIECES_TO_JUDGE]
    labels = [label_in(piece.text) if piece.speaker is None else None for piece in top]
    is_usual = 2 * labels.count(None) < len(top) > 1
    if (is_usual or (any(labels[:1]) and len(recurring(labels)) > 1)) and take_names(pieces):
        _carry_if_changes(pieces)


def _carry_if_changes(pieces: list[Piece]) -> None:
    """Some name only a change of speaker."""
    speakers = [piece.speaker for piece in pieces]
    if speakers.count(None) > 1 and not any(a is not None and a == b for a, b in pairwise(speakers)):
        carry_names(pieces)


def _is_read_as_words(listing: Listing) -> bool:
    """With word timestamps on, some tools write a segment for each word."""
    named_so = any(name in bare(listing.name) for name in ("word", "token", "item", "element", "result"))
    return listing.is_words and (named_so or len(listing.entries) > LONG_TURN_WORDS)


def _untimed_text(source: Source) -> list[Piece]:
    """Whisper's plainest answer has only `text`."""
    text = source.at("text")
    if not isinstance(text, str):
        if any(source.has(*path) for path in (["segments"], ["sentences"], ["data", "transcript"])):
            return []
        raise InputError("unknown_format", "This is not a transcript: the JSON has no list of timed text.")
    if not (source.has("segments") or source.document.keys() <= _PLAIN_ANSWER):
        raise InputError("unknown_format", "This JSON has `text`, but no times that can be read.")
    spellings = text.split(None, source.limits.max_words)
    enforce(source.limits, "words", len(spellings), at_least=True)
    return group_words((Piece(text=word) for word in spellings), source.limits)


def _words_by_segment(segments: Listing, source: Source, unit: float | None) -> dict[int, list[Piece]]:
    inner = (it for it in source.listings if it.parent is segments and it.is_list and "text" in it.keys)
    listing = next((it for it in inner if "start" in it.keys and it.is_words and bare(it.name) != "tokens"), None)
    has_speakers = listing is not None and "speaker" in listing.keys
    if listing is None or not (has_speakers or any(not 0 < len(t.split()) <= LONG_TURN_WORDS for t in segments.texts)):
        return {}
    tokens: dict[int, list[tuple[Piece, Any]]] = defaultdict(list)
    for owner, word, kind in zip(
        listing.owners, pieces_of(listing, source, unit)[0], listing.values("kind"), strict=True
    ):
        tokens[owner].append((word, kind))
    return {owner: whole_words(*zip(*pairs, strict=True)) for owner, pairs in tokens.items()}


def _parts_of_words(
    listing: Listing, pieces: list[Piece], kinds: list[Any], indices: list[int], limits: Limits
) -> list[tuple[int, list[Piece]]]:
    """The words of each list in sentences, with the index of the list's first."""
    lists: dict[int, list[int]] = defaultdict(list)
    for index in indices:
        lists[listing.owners[index]].append(index)
    groups = list(lists.items())
    if len(groups) > 1 and 2 * len(last := groups[-1][1]) >= len(indices) and _repeats(pieces, indices, last):
        # Google ends with all the words again, this time with their speakers.
        groups = groups[-1:]
    around = listing.parent.texts if listing.parent else []
    parts = []
    for owner, group in groups:
        words = whole_words([pieces[index] for index in group], [kinds[index] for index in group])
        parts.append((group[0], group_words(spelt_as(around[owner], words), limits)))
    return parts


def _repeats(pieces: list[Piece], indices: list[int], last: list[int]) -> bool:
    earlier = zip(indices[: -len(last)], last, strict=False)
    return all((pieces[a].start, pieces[a].text) == (pieces[b].start, pieces[b].text) for a, b in earlier)


def _replies(listing: Listing) -> list[int]:
    """For each entry, which answer of several it is in. A list of speakers' turns is one answer."""
    owners, outer = list(range(len(listing.entries))), listing
    while outer.parent and outer.parent.parent:
        owners, outer = [outer.owners[owner] for owner in owners], outer.parent
    return [0] * len(owners) if outer is listing or "speaker" in outer.keys else owners


def _in_sequence(parts: list[tuple[int, list[Piece]]], source: Source) -> Sequence[Piece]:
    spoken = [(reply, piece) for reply, part in parts for piece in part if piece.text.strip()]
    seams = [index for index, (a, b) in enumerate(pairwise(spoken), 1) if a[0] != b[0]]
    return join_parts(fill_starts([piece for _, piece in spoken]), source, seams)


def _take_speakers_by_time(pieces: list[Piece], source: Source, unit: float | None) -> None:
    """Some files list who spoke when apart from what was said."""
    lists = (
        it for it in source.listings if it.is_list and "text" not in it.keys and {"speaker", "start"} <= {*it.keys}
    )
    listing = next((it for it in lists if it.keys["speaker"][0].path != ("name",)), None)
    spells = (
        [spell for spell in pieces_of(listing, source, unit or 1.0)[0] if spell.start is not None] if listing else []
    )
    spells.sort(key=lambda spell: spell.start or 0.0)
    starts = [spell.start or 0.0 for spell in spells]
    for piece in pieces if spells else ():
        if piece.start is not None:
            middle = (piece.start + (piece.start if piece.end is None else piece.end)) / 2
            piece.speaker = spells[max(bisect_right(starts, middle) - 1, 0)].speaker
