"""AWS Transcribe: batch jobs with speakers or channels, and Call Analytics, which the general reader serves."""

from dataclasses import field
from typing import Annotated

from segmenter.formats.readers.pieces import Piece, as_turns, group_words
from segmenter.formats.readers.shapes import Kind, Many, When, Who, named, shape
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.vendors.channels import distinct_channels
from segmenter.formats.readers.vendors.general import TimedText
from segmenter.formats.readers.vendors.jobs import refuse_unfinished
from segmenter.schema import Turn


@shape
class _Item(Piece):
    text: Annotated[str, named(("alternatives", 0, "content"))]
    start: Annotated[When, named("start_time")] = None
    end: Annotated[When, named("end_time")] = None
    speaker: Annotated[Who, named("speaker_label")] = None
    type: Kind = "pronunciation"


@shape
class _Label:
    start_time: When
    speaker_label: Who


@shape
class _Labels:
    items: Many[_Label]


@shape
class _Channel:
    channel_label: Who
    items: Many[_Item]


@shape
class _Job:
    items: Annotated[Many[_Item], named(("results", "items"))]
    labels: Annotated[Many[_Labels], named(("results", "speaker_labels", "segments"))] = field(default_factory=list)
    channels: Annotated[Many[_Channel] | None, named(("results", "channel_labels", "channels"))] = None


def recognises(source: Source) -> bool:
    is_job = source.has("results", "items", 0, "alternatives") or source.has("results", "transcripts", 0, "transcript")
    return is_job or source.has("Transcript", 0, "BeginOffsetMillis")


def read(source: Source) -> list[Turn]:
    refuse_unfinished(source)
    if not source.has("results", "items"):
        return TimedText().read(source)
    job = source.parse(_Job)
    speaker_at = {label.start_time: label.speaker_label for labels in job.labels for label in labels.items}
    channels = job.channels or [_Channel(channel_label=None, items=job.items)]
    spoken = {
        number: group_words(_words(channel, speaker_at), source.limits) for number, channel in enumerate(channels)
    }
    return as_turns(piece for pieces in distinct_channels(spoken, source).values() for piece in pieces)


def _words(channel: _Channel, speaker_at: dict[When, Who]) -> list[Piece]:
    words: list[Piece] = []
    for item in channel.items:
        if item.type == "punctuation" and words:
            words[-1].text += item.text
        else:
            item.speaker = item.speaker or speaker_at.get(item.start, channel.channel_label)
            words.append(item)
    return words
