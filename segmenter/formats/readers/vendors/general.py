"""Any JSON with a list of timed text, whatever its wrappers, the spelling of its keys or its unit."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from segmenter.errors import InputError
from segmenter.formats.readers.bounds import refuse_too_many_speakers, refuse_too_many_words
from segmenter.formats.readers.pieces import Piece, fill_starts, from_first_start, group_words
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.timeline import join_parts
from segmenter.formats.readers.vendors.answers import job_state, refuse_unfinished
from segmenter.formats.readers.vendors.choice import speech_listing
from segmenter.formats.readers.vendors.entries import is_spelt, pieces_of
from segmenter.formats.readers.vendors.fields import ALTERNATIVES, bare
from segmenter.formats.readers.vendors.listings import Listing, refuse_too_much
from segmenter.formats.readers.vendors.speakers import Channels, complete_speakers, merge_channels
from segmenter.formats.readers.vendors.words import sentences_of, split_segment, word_lists
from segmenter.transcript.splitting import LONG_TURN_WORDS

# Later than this, in 1973, a time is a date.
_EARLIEST_DATE = 1e8
_PLAIN_ANSWER = {"text", "usage", "language", "duration", "task", "segments", "chunks", "words", "logprobs"}


def _holds_speech(source: Source) -> bool:
    return speech_listing(source) is not None or job_state(source) is not None


@dataclass(frozen=True)
class JsonReader:
    """The fields say what is known of a vendor. The rest is worked out from the file."""

    recognises: Callable[[Source], bool]
    # How many of its units of time make a second. None leaves it to the caller, or to the speaking rate.
    per_second: float | None = 1
    # The ends of the paths at which it lists timed words, the best first.
    word_lists: tuple[str, ...] = ()
    list_of_channels: str | None = None
    speakers_by_channel: bool = False
    rename: Callable[[list[Piece], Listing, Source], None] | None = None

    def read(self, source: Source) -> list[Piece]:
        word_list = next((it for end in self.word_lists for it in source.listings if it.is_text_at(end)), None)
        listing = word_list or speech_listing(source)
        if listing is None:
            refuse_unfinished(source)
            return [] if self.word_lists else _untimed_text(source)
        refuse_too_much(listing, source.limits, is_speech=True)
        pieces, unit = pieces_of(listing, source, self.per_second or source.per_second)
        complete_speakers(pieces, listing, source, unit)
        if self.rename:
            self.rename(pieces, listing, source)
        refuse_too_many_speakers((piece.speaker for piece in pieces), source.limits)
        merged = merge_channels(self._by_channel(pieces, listing, source, unit), source, self.speakers_by_channel)
        if merged and (merged[0].start or 0) > _EARLIEST_DATE and any(map(is_spelt, listing.values("start"))):
            from_first_start(merged)
        if source.at("next_page_token") or source.at(-1, "next_page_token"):
            source.warn("incomplete_transcript", "There is a nextPageToken: fetch every page and send them together.")
        return merged

    def _by_channel(self, pieces: list[Piece], listing: Listing, source: Source, unit: float | None) -> Channels:
        """Each audio channel's speech, in pieces of a sentence or a segment."""
        for it in source.listings:
            if bare(it.name) == self.list_of_channels and not it.has("channel"):
                it.supply("channel", enumerate(range(len(it.entries))))
        labels, replies = listing.labels("channel"), _replies(listing)
        if any(map(listing.is_text_at, self.word_lists)) or _is_read_as_words(listing):
            parts = sentences_of(listing, pieces, source.limits)
        else:
            words = _words_by_segment(listing, source, unit)
            parts = {index: split_segment(it, words.get(index, []), source.limits) for index, it in enumerate(pieces)}
        channels: dict[str | None, list[tuple[int, Piece]]] = defaultdict(list)
        for index, part in parts.items():
            channels[labels[index]] += [(replies[index], piece) for piece in part if piece.text.strip()]
        return {channel: _in_sequence(spoken, source) for channel, spoken in channels.items() if spoken}


TIMED_JSON = JsonReader(_holds_speech, per_second=None)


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
    refuse_too_many_words(text, source.limits)
    return group_words(map(Piece, text.split()), source.limits)


def _words_by_segment(segments: Listing, source: Source, unit: float | None) -> dict[int, list[Piece]]:
    """The words inside each segment, where they are needed: for their speakers, or to cut a long segment."""
    inner = (it for it in source.listings if segments in (it.parent, it.outer) and it.is_list and it.has("text"))
    listing = next((it for it in inner if it.is_words and bare(it.name) not in ("tokens", *ALTERNATIVES)), None)
    if listing is None or listing.parent is None:
        return {}
    needs_cutting = any(not 0 < len(text.split()) <= LONG_TURN_WORDS for text in segments.texts)
    if not (listing.has("speaker") or (listing.has("start") and needs_cutting)):
        return {}
    owners = listing.owners if listing.parent is segments else [listing.parent.owners[it] for it in listing.owners]
    lists = word_lists(listing, pieces_of(listing, source, unit)[0], [None] * len(owners))
    return {owners[first]: words for first, words in lists.items()}


def _replies(listing: Listing) -> list[int]:
    """For each entry, which answer of several it is in. A list of speakers' turns is one answer."""
    owners, outer = list(range(len(listing.entries))), listing
    while outer.parent and outer.parent.parent:
        owners, outer = [outer.owners[owner] for owner in owners], outer.parent
    return [0] * len(owners) if outer is listing or "speaker" in outer.keys else owners


def _in_sequence(spoken: list[tuple[int, Piece]], source: Source) -> list[Piece]:
    seams = [index for index, (a, b) in enumerate(pairwise(spoken), 1) if a[0] != b[0]]
    pieces = fill_starts([piece for _, piece in spoken])
    join_parts(pieces, source, seams)
    return pieces
