"""Google Meet's transcript entries: one page, several pages, or a merged array."""

from dataclasses import field
from typing import Annotated

from segmenter.formats.readers.pieces import Many, Piece, When, Who, as_turns, from_first_start, named, shape
from segmenter.formats.readers.source import Source
from segmenter.schema import Turn

_KEYS = ("transcriptEntries", "transcript_entries")


@shape
class _Entry(Piece):
    # Protobuf leaves out empty values.
    text: str = ""
    start: Annotated[When, named("startTime", "start_time")] = None
    end: Annotated[When, named("endTime", "end_time")] = None
    speaker: Annotated[Who, named("participant")] = None


@shape
class _Page:
    entries: Annotated[Many[_Entry], named(*_KEYS)] = field(default_factory=list)
    next_page: Annotated[str | None, named("nextPageToken", "next_page_token")] = None


def _is_pages(source: Source) -> bool:
    return any(source.has(0, key) for key in _KEYS)


def recognises(source: Source) -> bool:
    merged = source.has(0, "participant") and (source.has(0, "startTime") or source.has(0, "start_time"))
    return merged or _is_pages(source) or any(map(source.has, _KEYS))


def read(source: Source) -> list[Turn]:
    if _is_pages(source):
        pages = source.parse(Many[_Page])
    else:
        pages = [_Page(entries=source.parse(Many[_Entry])) if source.has(0) else source.parse(_Page)]
    if pages[-1].next_page:
        source.warn("incomplete_transcript", "There is a nextPageToken: fetch every page and send them together.")
    return as_turns(from_first_start([entry for page in pages for entry in page.entries]))
