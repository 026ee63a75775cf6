"""WebVTT chapters, for `<track kind="chapters">`."""

import html

from segmenter.errors import Notice
from segmenter.formats.writers.chapter import Chapter

MEDIA_TYPE = "text/vtt"
SUFFIX = ".chapters.vtt"


def write(chapters: list[Chapter], warnings: list[Notice]) -> str:
    cues = (
        f"\n{number}\n{_stamp(start)} --> {_stamp(end)}\n{html.escape(title, quote=False)}\n"
        for number, (start, end, title, _) in enumerate(chapters, 1)
    )
    return "WEBVTT\n" + "".join(cues)


def _stamp(milliseconds: int) -> str:
    seconds, fraction = divmod(milliseconds, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{fraction:03}"
