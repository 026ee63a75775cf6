"""Recall.ai's transcript, in its current and older layouts."""

from collections import defaultdict
from typing import Annotated

from segmenter.formats.readers.pieces import Piece, as_turns, group_words
from segmenter.formats.readers.shapes import Many, When, Who, named, shape
from segmenter.formats.readers.source import Source
from segmenter.schema import Turn


@shape
class _Stamp:
    relative: When = None


@shape
class _Word:
    text: str
    start_timestamp: _Stamp | None = None
    end_timestamp: _Stamp | None = None


@shape
class _OldWord(Piece):
    start: Annotated[When, named("start_timestamp")] = None
    end: Annotated[When, named("end_timestamp")] = None


@shape
class _Speaker:
    id: Annotated[Who, named(("participant", "id"), "speaker_id")] = None
    name: Annotated[Who, named(("participant", "name"), "speaker")] = None


@shape
class _Part(_Speaker):
    words: Many[_Word]


@shape
class _OldPart(_Speaker):
    words: Many[_OldWord]


def recognises(source: Source) -> bool:
    stamp = source.at(0, "words", 0, "start_timestamp")
    if source.has(0, "participant"):
        return source.has(0, "words") and (isinstance(stamp, dict) or not source.has(0, "words", 0, "start"))
    return source.has(0, "speaker") and stamp is not None and not isinstance(stamp, dict)


def read(source: Source) -> list[Turn]:
    speakers = source.parse(Many[_Speaker])
    if source.has(0, "speaker"):
        parts: list[list[Piece]] = [list(part.words) for part in source.parse(Many[_OldPart])]
    else:
        parts = [[_piece(word) for word in part.words] for part in source.parse(Many[_Part])]
    ids_of: dict[Who, set[Who]] = defaultdict(set)
    for speaker in speakers:
        ids_of[speaker.name] |= {speaker.id} - {None}
    for speaker, words in zip(speakers, parts, strict=True):
        shared_name = speaker.name and len(ids_of[speaker.name]) > 1
        name = f"{speaker.name} ({speaker.id})" if shared_name else speaker.name or speaker.id
        for word in words:
            word.speaker = name
    return as_turns(piece for words in parts for piece in group_words(words, source.limits))


def _piece(word: _Word) -> Piece:
    start, end = (stamp.relative if stamp else None for stamp in (word.start_timestamp, word.end_timestamp))
    return Piece(text=word.text, start=start, end=end)
