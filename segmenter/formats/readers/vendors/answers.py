"""Finding the speech in JSON: a vendor's answers inside an envelope or an array, and the list that holds it."""

from collections.abc import Callable, Iterator
from itertools import islice

from segmenter.formats.readers.source import Source
from segmenter.formats.readers.vendors.fields import MOST_KEYS, bare
from segmenter.formats.readers.vendors.listings import Listing

_DEEPEST = 3
_MOST_ANSWERS = 1000
_FAILED = "The transcription job failed, so it will never have a transcript. See its error, and submit the audio anew."
_RUNNING = "The job has not completed. Fetch it again when it has."
_STATES = dict.fromkeys(("error", "failed", "failure", "rejected", "cancelled", "canceled"), _FAILED) | dict.fromkeys(
    ("queued", "processing", "pending", "running", "inprogress", "notstarted"), _RUNNING
)
# A list with this share of the letters of the fullest is the same speech, cut in another way.
_SAME_SPEECH = 0.8
# Times are worth having even where a list of words has gaps.
_ENOUGH_IF_TIMED = 0.4
_NAMES_OF_SPEECH = ("segments", "chunks", "utterances", "sentences", "transcript", "alternatives", "")


def find_answers(source: Source, recognises: Callable[[Source], bool]) -> list[Source]:
    """The parts of the file that have a vendor's marks."""
    for part in islice(_inside(source, _DEEPEST), MOST_KEYS):
        if recognises(part):
            return [part]
        if isinstance(part.document, list) and 0 < len(part.document) <= _MOST_ANSWERS and recognises(part.part(0)):
            return [part.part(index) for index in range(len(part.document))]
    return []


def _inside(source: Source, depth: int) -> Iterator[Source]:
    yield source
    if depth and isinstance(source.document, dict):
        for key, value in islice(source.document.items(), MOST_KEYS):
            if isinstance(value, dict | list):
                yield from _inside(source.part(key), depth - 1)


def job_state(source: Source) -> str | None:
    """What to tell the caller, if the job has a state that is not success."""
    status = source.at("status") or source.at("TranscriptionJob.TranscriptionJobStatus")
    return _STATES.get(bare(status)) if isinstance(status, str) else None


def speech_listing(source: Source) -> Listing | None:
    """Of the lists that hold all the speech, prefer times, then speakers, then short segments to single words."""
    spoken = [listing for listing in source.listings if _may_be_speech(listing)]
    spoken = [listing for listing in spoken if "translat" not in listing.path] or spoken
    most = max((listing.letters for listing in spoken), default=0)
    timed = [listing for listing in spoken if "start" in listing.keys and listing.letters >= _ENOUGH_IF_TIMED * most]
    most = max((listing.letters for listing in timed), default=most)
    whole = [listing for listing in timed or spoken if listing.letters >= _SAME_SPEECH * most]

    def preference(listing: Listing) -> tuple[int, ...]:
        inner = (other for other in source.listings if other.is_inside(listing))
        has_speakers = listing.holder("speaker") is not None or any("speaker" in other.keys for other in inner)
        has_ends = "end" in listing.keys or "duration" in listing.keys
        return has_speakers, not listing.is_words, has_ends, len(listing.entries) * (-1 if listing.is_words else 1)

    return max(whole, key=preference, default=None)


def _may_be_speech(listing: Listing) -> bool:
    # A list of words inside segments that have their own text and times only repeats them.
    is_detail = any(outer.is_list and outer.has("text", "start") and outer.letters for outer in listing.lineage[1:])
    if not (listing.is_list and listing.has("text") and listing.letters) or (is_detail and listing.is_words):
        return False
    is_timed = listing.has("start") or listing.has("end")
    return is_timed or listing.holder("speaker") is not None or bare(listing.name) in _NAMES_OF_SPEECH
