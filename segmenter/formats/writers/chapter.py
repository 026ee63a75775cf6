"""Segments as chapters of a recording."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from segmenter.errors import InputError, Notice, one_line
from segmenter.formats.clock import DAY_SECONDS


class Chapter(NamedTuple):
    """Times are whole milliseconds, or all 0 if there are none. The title is one line."""

    start: int
    end: int
    title: str
    segment: Mapping[str, Any]


def as_chapters(
    segments: Sequence[Mapping[str, Any]], origin: float, duration: float | None, warnings: list[Notice]
) -> list[Chapter]:
    """Chapters that tile the recording from 0 to `duration`."""
    if segments[0].get("start") is None:
        return [_chapter(0, 0, segment, number) for number, segment in enumerate(segments, 1)]
    starts = [round(((segment["start"] or 0.0) - origin) * 1000) for segment in segments]
    last = round(((segments[-1].get("end") or segments[-1]["start"]) - origin) * 1000)
    if last < 0 or (last == 0 and origin > 0):
        raise InputError("bad_origin", "The meeting ends before `origin`. Give a smaller one, in seconds.", ["origin"])
    if starts[0] > DAY_SECONDS * 1000:
        warnings.append({"code": "late_start", "message": "Speech starts over a day in. Set `origin`."})
    total = max(last if duration is None else round(duration * 1000), 1)
    edges = [0, *(min(max(start, 0), total) for start in starts[1:]), total]
    chapters = [
        _chapter(start, end, segment, number)
        for number, (segment, start, end) in enumerate(zip(segments, edges, edges[1:], strict=False), 1)
        if end > start
    ]
    if len(chapters) < len(segments):
        message = f"Only {len(chapters)} of {len(segments)} segments have time between `origin` and `duration`."
        warnings.append({"code": "chapters_dropped", "message": message})
    return chapters


def _chapter(start: int, end: int, segment: Mapping[str, Any], number: int) -> Chapter:
    return Chapter(start, end, one_line(segment.get("title")) or f"Part {number}", segment)
