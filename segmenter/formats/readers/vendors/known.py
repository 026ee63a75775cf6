"""The vendors that are known by name: how to tell each one's JSON, and where it departs from the general rules."""

from collections import Counter
from collections.abc import Callable

from segmenter.errors import InputError
from segmenter.formats.readers.pieces import Piece, tidy_name
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.timeline import SLOW_FOR_SECONDS
from segmenter.formats.readers.vendors.answers import speech_listing
from segmenter.formats.readers.vendors.entries import number_pace
from segmenter.formats.readers.vendors.general import JsonReader
from segmenter.formats.readers.vendors.listings import Listing

_OF_AWS = ("results.items.0.alternatives", "results.transcripts.0.transcript", "Transcript.0.BeginOffsetMillis")
_ASSEMBLYAI_LISTS = ("utterances", "sentences", "paragraphs")


def _has_any(*paths: str) -> Callable[[Source], bool]:
    return lambda source: source.has(*paths)


def _is_deepgram(source: Source) -> bool:
    if source.has("request_id") and len(source.document) == 1 and not source.location:
        raise InputError("bad_file", "This is only a receipt. Send the result that your callback received.")
    return source.has("results.channels.0.alternatives")


def _name_by_channel(pieces: list[Piece], listing: Listing, source: Source) -> None:
    for piece, channel in zip(pieces, listing.labels("channel"), strict=True):
        piece.speaker = piece.speaker or channel


def _is_elevenlabs(source: Source) -> bool:
    first = "transcripts.0." if source.has("transcripts") else ""
    has_marks = source.has(f"{first}language_probability", f"{first}words.0.type") and not source.has("segments")
    has_words = source.has(f"{first}words.0.text") and source.has(f"{first}words.0.start")
    return has_marks and has_words and (number_pace(source.at(f"{first}words")) or 0) <= SLOW_FOR_SECONDS


def _name_from_table(pieces: list[Piece], listing: Listing, source: Source) -> None:
    names = source.at("speaker_names") or source.at("transcripts.0.speaker_names")
    for piece in pieces if isinstance(names, dict) else ():
        if isinstance(name := names.get(piece.speaker), str):
            piece.speaker = name


def _is_assemblyai(source: Source) -> bool:
    """Others use the same keys for seconds, so the speaking rate must agree."""
    name = next((name for name in (*_ASSEMBLYAI_LISTS, "words") if source.at(name)), None)
    if name is None:
        return source.has("audio_url") and source.has("status") and not source.has("segments")
    if not (source.has(f"{name}.0.text") and source.has(f"{name}.0.start")) or source.has(f"{name}.0.type"):
        return False
    has_marks = source.has("audio_duration", "audio_url", f"{name}.0.confidence")
    return has_marks and SLOW_FOR_SECONDS < (number_pace(source.at(name)) or 0) <= 1000 * SLOW_FOR_SECONDS


def _is_recall(source: Source) -> bool:
    stamp = source.at("0.words.0.start_timestamp")
    if source.has("0.participant"):
        return source.has("0.words") and (isinstance(stamp, dict) or not source.has("0.words.0.start"))
    return source.has("0.speaker") and stamp is not None and not isinstance(stamp, dict)


def _tell_namesakes_apart(pieces: list[Piece], listing: Listing, source: Source) -> None:
    """Two participants may have one name, but not one id."""
    ids = listing.labels("speaker", least_certain=True)
    people = {(piece.speaker, id) for piece, id in zip(pieces, ids, strict=True) if id != piece.speaker}
    uses = Counter(name for name, _ in people)
    for piece, id in zip(pieces, ids, strict=True):
        if uses[piece.speaker] > 1 and id != piece.speaker:
            piece.speaker = f"{tidy_name(piece.speaker)} ({tidy_name(id)})"


def _is_meet(source: Source) -> bool:
    is_entries = source.has("0.participant") and source.has("0.startTime")
    return is_entries or source.has("transcriptEntries", "0.transcriptEntries")


def _is_whisper(source: Source) -> bool:
    if source.has("turns"):
        return False
    has_list = source.has("segments.0.text", "0.segments.0.text", "chunks.0.text", "transcription.0.offsets")
    is_segments = source.has("0.text") and source.has("0.avg_logprob", "0.seek", "0.type")
    has_words = source.has("words.0.word", "word_segments")
    return has_list or is_segments or has_words or (source.has("text") and not speech_listing(source))


# Deepgram's utterances can mix speakers, so its words are read. It numbers the speakers of each channel from 0.
DEEPGRAM = JsonReader(
    _is_deepgram, 1, word_lists=("alternatives.words",), list_of_channels="channels", speakers_by_channel=True
)
AWS = JsonReader(_has_any(*_OF_AWS), 1, word_lists=("channels.items", "results.items"), rename=_name_by_channel)
REVAI = JsonReader(_has_any("monologues.0.elements"), 1, word_lists=("monologues.elements",))
ELEVENLABS = JsonReader(
    _is_elevenlabs, 1, word_lists=("words",), list_of_channels="transcripts", rename=_name_from_table
)
ASSEMBLYAI = JsonReader(_is_assemblyai, 1000, word_lists=(*(f"{name}.words" for name in _ASSEMBLYAI_LISTS), "words"))
RECALL = JsonReader(_is_recall, 1, word_lists=("words",), rename=_tell_namesakes_apart)
# Azure's first fast transcription has a bare `offset`, in milliseconds.
AZURE = JsonReader(_has_any("recognizedPhrases", "combinedPhrases", "phrases.0.offsetMilliseconds"), 1000)
MEET = JsonReader(_is_meet)
TEAMS = JsonReader(_has_any("entries.0.startOffset"))
FIREFLIES = JsonReader(_has_any("sentences.0.speaker_name", "0.speaker_name", "data.transcript.sentences"))
WHISPER = JsonReader(_is_whisper)
