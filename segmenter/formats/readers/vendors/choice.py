"""Which of a JSON document's lists is its speech."""

from segmenter.formats.readers.source import Source
from segmenter.formats.readers.vendors.fields import bare
from segmenter.formats.readers.vendors.listings import Listing

# A list with this share of the letters of the fullest is the same speech, cut in another way.
_SAME_SPEECH = 0.8
# Times are worth having even where a list of words has gaps.
_ENOUGH_IF_TIMED = 0.4
_NAMES_OF_SPEECH = ("segments", "chunks", "utterances", "sentences", "transcript", "alternatives", "")


def speech_listing(source: Source) -> Listing | None:
    """Of the lists that hold all the speech: one with times, with speakers, and of short segments but not words."""
    spoken = [listing for listing in source.listings if _may_be_speech(listing)]
    spoken = [listing for listing in spoken if "translat" not in listing.path] or spoken
    most = max((listing.letters for listing in spoken), default=0)
    timed = [listing for listing in spoken if "start" in listing.keys and listing.letters >= _ENOUGH_IF_TIMED * most]
    most = max((listing.letters for listing in timed), default=most)
    whole = [listing for listing in timed or spoken if listing.letters >= _SAME_SPEECH * most]

    def merit(listing: Listing) -> tuple[int, ...]:
        inner = (other for other in source.listings if listing in (other.parent, other.outer) and other.is_list)
        has_speakers = listing.holder("speaker") is not None or any("speaker" in other.keys for other in inner)
        has_ends = "end" in listing.keys or "duration" in listing.keys
        return has_speakers, not listing.is_words, has_ends, len(listing.entries) * (-1 if listing.is_words else 1)

    return max(whole, key=merit, default=None)


def _may_be_speech(listing: Listing) -> bool:
    if not (listing.is_list and "text" in listing.keys and listing.letters) or _is_detail(listing):
        return False
    is_timed = "start" in listing.keys or "end" in listing.keys
    return is_timed or listing.holder("speaker") is not None or bare(listing.name) in _NAMES_OF_SPEECH


def _is_detail(listing: Listing) -> bool:
    """Whether it lists the words of segments that have their own text and times."""
    outer = listing.parent
    while outer and not (outer.is_list and {"text", "start"} <= outer.keys.keys() and outer.letters):
        outer = outer.parent
    return outer is not None and listing.is_words
