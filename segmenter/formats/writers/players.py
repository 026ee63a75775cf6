"""Chapter files for players: WebVTT, YouTube, Podcasting 2.0 and FFmpeg."""

import html
import json

from segmenter.errors import Notice
from segmenter.formats.clock import format_clock
from segmenter.formats.writers.chapter import Chapter

_SHORTEST_SECONDS = 10
_FEWEST_CHAPTERS = 3
_MOST_BYTES = 5000
_NO_ANGLE_BRACKETS = str.maketrans("<>", "‹›")
_FFMPEG_ESCAPES = str.maketrans({sign: f"\\{sign}" for sign in "=;#\\"})


def write_vtt(chapters: list[Chapter], warnings: list[Notice]) -> str:
    """For `<track kind="chapters">`."""
    cues = (
        f"\n{number}\n{_stamp(start)} --> {_stamp(end)}\n{html.escape(title, quote=False)}\n"
        for number, (start, end, title, _) in enumerate(chapters, 1)
    )
    return "WEBVTT\n" + "".join(cues)


def _stamp(milliseconds: int) -> str:
    seconds, fraction = divmod(milliseconds, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{fraction:03}"


def write_youtube(chapters: list[Chapter], warnings: list[Notice]) -> str:
    """Lines for a description. YouTube shows no chapters, and no error, if its rules are broken."""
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


def write_podcast(chapters: list[Chapter], warnings: list[Notice]) -> str:
    entries = [{"startTime": start / 1000, "endTime": end / 1000, "title": title} for start, end, title, _ in chapters]
    return json.dumps({"version": "1.2.0", "chapters": entries}, ensure_ascii=False, indent=2) + "\n"


def write_ffmetadata(chapters: list[Chapter], warnings: list[Notice]) -> str:
    sections = (
        f"[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={end}\ntitle={_escaped(title)}\n"
        for start, end, title, _ in chapters
    )
    return ";FFMETADATA1\n" + "".join(sections)


def _escaped(title: str) -> str:
    # FFmpeg joins the next line to one that ends in a backslash, even an escaped one.
    return title.translate(_FFMPEG_ESCAPES) + " " * title.endswith("\\")
