"""Any JSON with a list of timed text, whatever its wrappers, the spelling of its keys or its unit."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from segmenter.errors import InputError
from segmenter.formats.readers.pieces import Piece, fill_starts, from_first_start, group_words
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.timeline import join_parts
from segmenter.formats.readers.vendors.answers import job_state, speech_listing
from segmenter.formats.readers.vendors.entries import is_spelt, pieces_of
from segmenter.formats.readers.vendors.fields import ALTERNATIVES, bare
from segmenter.formats.readers.vendors.listings import Listing, refuse_too_much
from segmenter.formats.readers.vendors.speakers import Channels, complete_speakers, merge_channels
from segmenter.formats.readers.vendors.words import sentences_of, split_segment, word_lists
from segmenter.limits import enforce
from segmenter.transcript.splitting import LONG_TURN_WORDS

# Later than this, in 1973, a time is a date.
_EARLIEST_DATE = 1e8
_OF_WORDS = re.compile("word|token|item|element|result")
_PLAIN_ANSWER = {"text", "usage", "language", "duration", "task", "segments", "chunks", "words", "logprobs"}


@dataclass(frozen=True)
class JsonReader:
    """The fields say what is known of a vendor. The rest is worked out from the file."""

    recognises: Callable[[Source], bool]
    # How many of its units of time make a second. None leaves it to the caller, or to the speaking rate.
    per_second: float | None = None
    # The ends of the paths at which it lists timed words, the best first.
    word_lists: tuple[str, ...] = ()
    list_of_channels: str | None = None
    speakers_by_channel: bool = False
    rename: Callable[[list[Piece], Listing, Source], None] | None = None

    def read(self, source: Source) -> list[Piece]:
        word_list = next((it for end in self.word_lists for it in source.listings if it.is_text_at(end)), None)
        listing = word_list or speech_listing(source)
        if listing is None:
            if message := job_state(source):
                raise InputError("bad_file", message, [*source.location, "status"])
            return [] if self.word_lists else _untimed_text(source)
        refuse_too_much(listing, source.limits)
        pieces, unit = pieces_of(listing, source, self.per_second or source.per_second)
        complete_speakers(pieces, listing, source, unit)
        if self.rename:
            self.rename(pieces, listing, source)
        merged = merge_channels(self._by_channel(pieces, listing, source, unit), source, self.speakers_by_channel)
        if merged and (merged[0].start or 0) > _EARLIEST_DATE and any(map(is_spelt, listing.values("start"))):
            from_first_start(merged)
        if source.at("next_page_token") or source.at("-1.next_page_token"):
            source.warn("incomplete_transcript", "There is a nextPageToken: fetch every page and send them together.")
        return merged

    def _by_channel(self, pieces: list[Piece], listing: Listing, source: Source, unit: float | None) -> Channels:
        """Each audio channel's speech, in pieces of a sentence or a segment."""
        for it in source.listings:
            if bare(it.name) == self.list_of_channels and not it.has("channel"):
                it.supply("channel", enumerate(range(len(it.entries))))
        labels, replies = listing.labels("channel"), _replies(listing)
        # With word timestamps on, some tools write a segment for each word.
        are_words = listing.is_words and (_OF_WORDS.search(bare(listing.name)) or len(pieces) > LONG_TURN_WORDS)
        if are_words or any(map(listing.is_text_at, self.word_lists)):
            parts = sentences_of(listing, pieces, source.limits)
        else:
            words = _words_by_segment(listing, source, unit)
            parts = {index: split_segment(it, words.get(index, []), source.limits) for index, it in enumerate(pieces)}
            if _ends_with_all_words(pieces, words):
                parts = dict([parts.popitem()])
        channels: dict[str | None, list[Piece]] = defaultdict(list)
        seams: dict[str | None, dict[int, int]] = defaultdict(dict)
        for index, part in parts.items():
            if spoken := [piece for piece in part if piece.text.strip()]:
                seams[labels[index]].setdefault(replies[index], len(channels[labels[index]]))
                channels[labels[index]] += spoken
        for label, spoken in channels.items():
            join_parts(fill_starts(spoken), source, seams[label].values())
        return channels


TIMED_JSON = JsonReader(lambda source: bool(speech_listing(source) or job_state(source)))


def _untimed_text(source: Source) -> list[Piece]:
    """Whisper's plainest answer has only `text`."""
    text = source.at("text")
    if not isinstance(text, str):
        if source.has("segments", "sentences", "data.transcript"):
            return []
        raise InputError("unknown_format", "This is not a transcript: the JSON has no list of timed text.")
    if not (source.has("segments") or source.document.keys() <= _PLAIN_ANSWER):
        raise InputError("unknown_format", "This JSON has `text`, but no times that can be read.")
    enforce(source.limits, "words", len(text.split(None, source.limits.max_words)), at_least=True)
    return group_words(map(Piece, text.split()), source.limits)


def _words_by_segment(segments: Listing, source: Source, unit: float | None) -> dict[int, list[Piece]]:
    """The words inside each segment, where they are needed: for their speakers, or to cut a long segment."""
    inner = (it for it in source.listings if it.is_inside(segments) and it.has("text"))
    listing = next((it for it in inner if it.is_words and bare(it.name) not in ("tokens", *ALTERNATIVES)), None)
    if listing is None or listing.parent is None:
        return {}
    needs_cutting = any(not 0 < len(text.split()) <= LONG_TURN_WORDS for text in segments.texts)
    if not (listing.has("speaker") or (listing.has("start") and needs_cutting)):
        return {}
    owners = listing.owners if listing.parent is segments else [listing.parent.owners[it] for it in listing.owners]
    lists = word_lists(listing, pieces_of(listing, source, unit)[0], [None] * len(owners))
    return {owners[first]: words for first, words in lists.items()}


def _ends_with_all_words(segments: list[Piece], words: dict[int, list[Piece]]) -> bool:
    """Google's last result may have no text of its own, only all the words again with their speakers."""
    last = [] if segments[-1].text else [word.text for word in words.get(len(segments) - 1, [])]
    return bool(last) and last == " ".join(segment.text for segment in segments).split()


def _replies(listing: Listing) -> list[int]:
    """For each entry, which answer of several it is in. A list of speakers' turns is one answer."""
    owners, outer = list(range(len(listing.entries))), listing
    while outer.parent and outer.parent.parent:
        owners, outer = [outer.owners[owner] for owner in owners], outer.parent
    return [0] * len(owners) if outer is listing or "speaker" in outer.keys else owners
