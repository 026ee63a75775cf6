"""A program that prints the text of a PDF's pages, or of a workbook's sheets, with a form feed between them.

It runs as a process of its own, since its libraries bound neither their time nor their memory. So that it starts
fast, it imports nothing of the package.
"""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import time, timedelta
from itertools import islice
from typing import Any

SECONDS = 10
MEMORY_BYTES = 512 * 2**20
UNREADABLE = 3
# Opens a page that is mostly a picture.
PICTURE = "\ufffc"
# A line break within a cell is written as a vertical tab.
_ONE_LINE = str.maketrans("\t\r\f\n", "   \v")
_PICTURE_SHARE = 0.3
# A scanner may stamp its name or a page number on the picture.
_LONGEST_STAMP = 80
_FEWEST_TIMES = 5
# A time and a name stand within the first words of a line.
_OPENING_WORDS = 6


def _pages(data: bytes) -> Iterator[str]:
    """U+001F follows a line's first words where they are set off from the rest, as a name may be."""
    import pypdfium2

    for page in pypdfium2.PdfDocument(data):
        letters = page.get_textpage()
        text = letters.get_text_range()
        marked = list(text)
        for line in re.finditer(".+", text) if len(text) == letters.count_chars() else ():
            for gap in islice(re.finditer(r"(?<=\S) +(?=\S)", line[0]), _OPENING_WORDS):
                before, after = line.start() + gap.start() - 1, line.start() + gap.end()
                marked[before] += "\x1f" * _are_set_apart(letters, before, after)
        is_picture = len(text) < _LONGEST_STAMP and _has_large_picture(page)
        # PDFium marks a hyphen at the end of a line.
        yield PICTURE * is_picture + "".join(marked).replace("\ufffe", "-").replace("\x02", "-")
        page.close()


def _has_large_picture(page: Any) -> bool:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    boxes = (picture.get_bounds() for picture in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return area > _PICTURE_SHARE * page.get_width() * page.get_height()


def _are_set_apart(letters: Any, before: int, after: int) -> bool:
    """Whether two letters have a gap between them, as cells do, or only the first is bold."""
    runs = letters.get_textobj(before), letters.get_textobj(after)
    is_bold = [run is not None and "bold" in run.get_font().get_base_name().lower() for run in runs]
    _, bottom, right, top = letters.get_charbox(before, loose=True)
    return is_bold == [True, False] or letters.get_charbox(after, loose=True)[0] - right > 0.8 * (top - bottom)


def _sheets(data: bytes) -> Iterator[str]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for sheet in workbook.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
            rows = [list(map(_as_duration, row)) for row in workbook.get_sheet_by_name(sheet.name).to_python()]
            times = [cell for row in rows for cell in row if isinstance(cell, timedelta)]
            # Excel takes a typed `1:02` for hours and minutes, and shows it as it was typed.
            has_seconds = len(times) < _FEWEST_TIMES or any(cell.total_seconds() % 60 for cell in times)
            lines = ([_written(cell, has_seconds) for cell in row] for row in rows)
            yield "\n".join("\t".join(cell.translate(_ONE_LINE) for cell in row) for row in lines)


def _as_duration(cell: Any) -> Any:
    if isinstance(cell, time):
        return timedelta(hours=cell.hour, minutes=cell.minute, seconds=cell.second, microseconds=cell.microsecond)
    return cell


def _written(cell: Any, has_seconds: bool) -> str:
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(cell.total_seconds(), 3), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}" + (f":{seconds:06.3f}" if has_seconds else "")
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


if __name__ == "__main__":
    # Windows has no such limits, and macOS refuses the last.
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    extract, room = {"pdf": _pages, "xlsx": _sheets}[sys.argv[1]], int(sys.argv[2])
    try:
        for part in extract(sys.stdin.buffer.read()):
            room -= sys.stdout.buffer.write(f"{part}\f".encode(errors="replace")[:room])
            if not room:
                raise MemoryError
    except (MemoryError, ImportError):
        raise
    except Exception:
        sys.exit(UNREADABLE)
