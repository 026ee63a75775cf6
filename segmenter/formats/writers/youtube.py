"""Lines for a YouTube description. YouTube shows no chapters, and no error, if its rules are broken."""

from segmenter.errors import Notice
from segmenter.formats.clock import format_clock
from segmenter.formats.writers.chapter import Chapter

MEDIA_TYPE = "text/plain"
SUFFIX = ".youtube.txt"

_SHORTEST_SECONDS = 10
_FEWEST_CHAPTERS = 3
_LONGEST_DESCRIPTION = 5000
_NO_ANGLE_BRACKETS = str.maketrans("<>", "‹›")


def write(chapters: list[Chapter], warnings: list[Notice]) -> str:
    kept = [(0, chapters[0].title)]
    for chapter in chapters[1:]:
        second = chapter.start // 1000
        if min(second - kept[-1][0], chapters[-1].end // 1000 - second) >= _SHORTEST_SECONDS:
            kept.append((second, chapter.title))
    text = "".join(f"{format_clock(second)} {title.translate(_NO_ANGLE_BRACKETS)}\n" for second, title in kept)
    if len(kept) < len(chapters):
        warnings.append({"code": "chapters_merged", "message": "Chapters under 10 s were merged, for YouTube."})
    if len(kept) < _FEWEST_CHAPTERS:
        warnings.append({"code": "too_few_chapters", "message": "YouTube needs three chapters. Set `segments`."})
    if len(text) > _LONGEST_DESCRIPTION:
        warnings.append({"code": "description_too_long", "message": "YouTube allows 5,000 characters."})
    return text
