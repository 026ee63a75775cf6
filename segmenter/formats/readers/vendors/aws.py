"""AWS Transcribe: batch jobs with speakers or channels, and Call Analytics."""

from dataclasses import field
from typing import Annotated

from segmenter.formats.readers.pieces import Kind, Many, Piece, When, Who, as_turns, group_words, named, retime, shape
from segmenter.formats.readers.source import Source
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


@shape
class _CallTurn(Piece):
    text: Annotated[str, named("Content")]
    start: Annotated[When, named("BeginOffsetMillis")] = None
    end: Annotated[When, named("EndOffsetMillis")] = None
    speaker: Annotated[Who, named("ParticipantRole")] = None


@shape
class _Call:
    turns: Annotated[Many[_CallTurn], named("Transcript")]


def recognises(source: Source) -> bool:
    return source.has("results", "items") or source.has("results", "transcripts") or source.has("Transcript", 0)


def read(source: Source) -> list[Turn]:
    if source.has("Transcript"):
        return as_turns(retime(source.parse(_Call).turns, per_second=1000))
    job = source.parse(_Job)
    speaker_at = {label.start_time: label.speaker_label for labels in job.labels for label in labels.items}
    channels = job.channels or [_Channel(channel_label=None, items=job.items)]
    return as_turns(piece for channel in channels for piece in group_words(_words(channel, speaker_at)))


def _words(channel: _Channel, speaker_at: dict[When, Who]) -> list[Piece]:
    words: list[Piece] = []
    for item in channel.items:
        if item.type == "punctuation" and words:
            words[-1].text += item.text
        else:
            item.speaker = item.speaker or speaker_at.get(item.start, channel.channel_label)
            words.append(item)
    return words
