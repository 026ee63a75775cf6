"""Lines for a YouTube description. YouTube shows no chapters, and no error, if its rules are broken."""

from segmenter.errors import Notice
from segmenter.formats.clock import format_clock
from segmenter.formats.writers.chapter import Chapter

MEDIA_TYPE = "text/plain"
SUFFIX = ".youtube.txt"

_SHORTEST_SECONDS = 10
_FEWEST_CHAPTERS = 3
_MOST_BYTES = 5000
_NO_ANGLE_BRACKETS = str.maketrans("<>", "‹›")


def write(chapters: list[Chapter], warnings: list[Notice]) -> str:
    kept = [(0, chapters[0])]
    for chapter in chapters[1:]:
        second = chapter.start // 1000
        if min(second - kept[-1][0], chapters[-1].end // 1000 - second) >= _SHORTEST_SECONDS:
            kept.append((second, chapter))
        else:
            # A merged chapter has the title of its longest part.
            kept[-1] = kept[-1][0], max(kept[-1][1], chapter, key=lambda part: part.end - part.start)
    text = "".join(f"{format_clock(second)} {part.title.translate(_NO_ANGLE_BRACKETS)}\n" for second, part in kept)
    if len(kept) < len(chapters):
        warnings.append({"code": "chapters_merged", "message": "Chapters under 10 s were merged, for YouTube."})
    if len(kept) < _FEWEST_CHAPTERS:
        warnings.append({"code": "too_few_chapters", "message": "YouTube needs three chapters. Set `segments`."})
    if len(text.encode()) > _MOST_BYTES:
        warnings.append({"code": "description_too_long", "message": "YouTube allows 5,000 bytes. Set `segments`."})
    return text
