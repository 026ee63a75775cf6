"""FFmpeg's metadata file."""

from segmenter.errors import Notice
from segmenter.formats.writers.chapter import Chapter

MEDIA_TYPE = "text/plain"
SUFFIX = ".ffmetadata"

_ESCAPES = str.maketrans({sign: f"\\{sign}" for sign in "=;#\\"})


def write(chapters: list[Chapter], warnings: list[Notice]) -> str:
    sections = (
        f"[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={end}\ntitle={_escaped(title)}\n"
        for start, end, title, _ in chapters
    )
    return ";FFMETADATA1\n" + "".join(sections)


def _escaped(title: str) -> str:
    # FFmpeg joins the next line to one that ends in a backslash, even an escaped one.
    return title.translate(_ESCAPES) + " " * title.endswith("\\")
