"""Reading and writing files of labelled meetings."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json

from segmenter.datasets.folds import series_of
from segmenter.datasets.labelled import Labelled, Topic
from segmenter.errors import InputError, from_validation
from segmenter.files import write_atomically
from segmenter.json_input import parse_json
from segmenter.schema import Agenda, Turn, Turns
from segmenter.text.languages.catalogue import language_of
from segmenter.text.languages.names import code_of
from segmenter.text.languages.recognition import Recogniser, recognise
from segmenter.transcript.building import build_transcript


class _LabelledFile(BaseModel):
    id: str | None = None
    series: str | None = None
    language: str | None = None
    type: str | None = None
    agenda: Agenda | None = None
    topics: Annotated[list[Topic], Field(min_length=1, fail_fast=True)]
    turns: Turns


def read_labelled(path: Path) -> Labelled:
    try:
        return _checked(parse_json(path.read_bytes()), path)
    except InputError as error:
        raise InputError("bad_corpus", f"{path}: {error}") from None


def write_labelled(path: Path, meeting_id: str, topics: Sequence[Topic], turns: Sequence[Turn]) -> None:
    plain = [_without_defaults(topic) for topic in topics]
    write_atomically(path, to_json({"id": meeting_id, "topics": plain, "turns": turns}) + b"\n")


def _without_defaults(topic: Topic) -> dict[str, Any]:
    is_default = {"word": not topic.word, "kind": not topic.kind, "agenda_item": topic.agenda_item is None}
    return topic.model_dump(exclude={key for key in is_default if is_default[key]})


def _checked(document: Any, path: Path) -> Labelled:
    try:
        parsed = _LabelledFile.model_validate(document)
    except ValidationError as error:
        raise from_validation(error) from None
    name = parsed.id or path.stem
    corpus = path.resolve().parent.name
    transcript = build_transcript(parsed.turns, recogniser=_recogniser(parsed.language))
    series = parsed.series or series_of(name)
    language, agenda = transcript.language, parsed.agenda or ()
    meeting = Labelled(
        name, corpus, series, parsed.turns, parsed.topics, language=language, type=parsed.type, agenda=agenda
    )
    # Fill the cached property, so that the words are split only once.
    vars(meeting)["transcript"] = transcript
    for index, topic in enumerate(parsed.topics):
        if topic.turn is not None and topic.turn >= len(parsed.turns):
            raise InputError("bad_topic", "There is no such turn. Turns count from 0.", ["topics", index])
        if topic.turn is None and (topic.start is None or not transcript.timed):
            raise InputError("bad_topic", "Give a `turn`, or a `start` if turns have times.", ["topics", index])
        if topic.turn is None and meeting.time_of(topic) > transcript.end.max():
            raise InputError("bad_topic", "This starts after the meeting ends. Use seconds.", ["topics", index])
        if agenda and topic.agenda_item is not None and topic.agenda_item >= len(agenda):
            raise InputError("bad_topic", "The agenda has no such item. Items count from 0.", ["topics", index])
    return meeting


def _recogniser(tag: str | None) -> Recogniser:
    return recognise if tag is None else lambda _: language_of(code_of(tag, ["language"]))


def load_corpora(paths: Iterable[Path]) -> list[Labelled]:
    """Each path is a labelled file, a folder of them (a corpus), or a folder of corpora."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = [path] if path.is_file() else sorted([*path.glob("*.json"), *path.glob("*/*.json")])
        if not found:
            raise InputError("bad_corpus", f"{path}: there are no labelled meetings (*.json) here.")
        files.update({file.resolve(): file for file in found})
    meetings: dict[tuple[str, str], Labelled] = {}
    for file in files.values():
        meeting = read_labelled(file)
        if meetings.setdefault((meeting.corpus, meeting.id), meeting) is not meeting:
            raise InputError("bad_corpus", f"{file}: another meeting of this corpus has the same id.")
    return list(meetings.values())
