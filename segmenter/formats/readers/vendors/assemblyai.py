"""AssemblyAI's transcript, and its sentence and paragraph lists. Times are milliseconds."""

from collections import defaultdict
from typing import Annotated

from segmenter.formats.readers.pieces import Piece, as_turns, group_by_speaker, group_words, retime
from segmenter.formats.readers.shapes import Many, Who, named, shape
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.timeline import join_parts
from segmenter.formats.readers.vendors.channels import distinct_channels
from segmenter.formats.readers.vendors.entries import SLOW_FOR_SECONDS, number_pace
from segmenter.formats.readers.vendors.jobs import refuse_unfinished
from segmenter.schema import Turn

_LISTS = ("utterances", "sentences", "paragraphs")


@shape
class _Word(Piece):
    channel: Who = None


@shape
class _Utterance(_Word):
    words: Many[_Word] | None = None


@shape
class _Transcript:
    multichannel: Annotated[bool | None, named("multichannel", "dual_channel")] = None
    words: Many[_Word] | None = None
    utterances: Annotated[Many[_Utterance] | None, named(*_LISTS)] = None


def recognises(source: Source) -> bool:
    """Others use the same keys for seconds, so the speaking rate must agree."""
    name = next((name for name in (*_LISTS, "words") if source.at(name)), None)
    if name is None:
        return source.has("audio_url") and source.has("status") and not source.has("segments")
    if not (source.has(name, 0, "text") and source.has(name, 0, "start")) or source.has(name, 0, "type"):
        return False
    has_marks = source.has("audio_duration") or source.has("audio_url") or source.has(name, 0, "confidence")
    return has_marks and SLOW_FOR_SECONDS < (number_pace(source.at(name)) or 0) <= 1000 * SLOW_FOR_SECONDS


def read(source: Source) -> list[Turn]:
    refuse_unfinished(source)
    transcript = source.parse(_Transcript)
    channels: dict[Who, list[Piece]] = defaultdict(list)
    for utterance in transcript.utterances or ():
        for word in utterance.words or ():
            word.speaker = utterance.speaker if word.speaker is None else word.speaker
        channels[utterance.channel] += group_words(
            retime(utterance.words or [utterance], per_second=1000), source.limits
        )
    if not transcript.utterances:
        for word in retime(transcript.words or [], per_second=1000):
            channels[word.channel].append(word)
        group = group_by_speaker if transcript.multichannel else group_words
        channels = {channel: group(words, source.limits) for channel, words in channels.items()}
    kept = distinct_channels(channels, source).values()
    return as_turns(
        piece for pieces in kept for piece in (pieces if transcript.multichannel else join_parts(pieces, source))
    )
