"""What a live meeting's final chapters keep. It travels in the `live` value, since the service stores nothing."""

from collections.abc import Sequence
from typing import Any

from segmenter.chapters.answer import Placed
from segmenter.decoding.live import item_checks, record_final
from segmenter.methods.outline import Outline
from segmenter.schema import FinalChapter, Live, Options, Segment
from segmenter.transcript.units import Transcript

_OF_TITLE = ("title", "title_source", "title_confidence")
# A language model is asked about a chapter only until it is final.
_OF_WRITE_UP = ("kind", "summary", "decisions", "actions")


def final_chapters(options: Options) -> Sequence[FinalChapter]:
    return options.live.chapters if isinstance(options.live, Live) else ()


def restore_final(plan: Outline, segments: Sequence[Segment], parts: Sequence[Placed], options: Options) -> None:
    """Put back the titles, summaries and minutes that `live` holds for final chapters and their subtopics."""
    subtopics = {(part.turn, part.word): part for chapter in final_chapters(options) for part in chapter.subtopics}
    for segment, first, _ in parts:
        if kept := subtopics.get(_place(plan.meeting.transcript, first)):
            _restore(segment, kept.model_dump(include={*_OF_TITLE, "summary"}))
    for number, (segment, chapter) in enumerate(zip(segments, final_chapters(options), strict=False)):
        # A title that came from an item goes with the item.
        loses_title = number in plan.filed.refiled and chapter.title_source == "agenda"
        keys = {*(() if loses_title else _OF_TITLE), "summary", *(("decisions", "actions") if options.minutes else ())}
        _restore(segment, chapter.model_dump(include=keys))
        for part in (segment, *segment["subtopics"]):
            part["kind"] = chapter.kind or part["kind"]


def _restore(segment: Any, kept: dict[str, Any]) -> None:
    # A value from version 0.2 does not say where its titles came from.
    if kept.get("title") and not kept["title_source"]:
        kept["title_source"] = "phrases"
    segment.update(kept)


def next_live(plan: Outline, segments: Sequence[Segment], parts: Sequence[Placed], options: Options) -> dict[str, Any]:
    transcript, final = plan.meeting.transcript, segments[: plan.final]
    live = record_final(transcript, plan.levels[0].breaks, plan.final).model_dump(exclude_unset=True)
    checks = item_checks(options.agenda or ())
    place_of = {id(segment): _place(transcript, first) for segment, first, _ in parts}
    for chapter, segment in zip(live["chapters"], final, strict=False):
        chapter |= _copy(segment, _OF_TITLE)
        if (item := segment.get("agenda_item")) is not None:
            chapter |= {"agenda_item": item, "item_check": checks[item]}
        if options.llm_option:
            chapter |= _copy(segment, _OF_WRITE_UP)
            chapter["subtopics"] = [
                dict(zip(("turn", "word"), place_of[id(part)], strict=True)) | _copy(part, (*_OF_TITLE, "summary"))
                for part in segment["subtopics"]
            ]
    return live


def _copy(segment: Any, keys: Sequence[str]) -> dict[str, Any]:
    return {key: segment[key] for key in keys if key in segment}


def _place(transcript: Transcript, unit: int) -> tuple[int, int]:
    return int(transcript.turn[unit]), int(transcript.first_word[unit])
