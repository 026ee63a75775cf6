"""Documents that are not text files: PDF, Word and Excel."""

import io
import re
import subprocess
import sys
import zipfile
import zlib
from contextlib import suppress

from segmenter.errors import InputError, LimitError
from segmenter.formats.readers.documents import extractor
from segmenter.formats.readers.documents.bold import mark_bold_names
from segmenter.formats.readers.documents.collector import holds_turns
from segmenter.formats.readers.documents.pages import without_page_margins
from segmenter.formats.readers.documents.word import word_text

_WORD_PART = re.compile(r"word/(document|styles)\d*\.xml")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1e]")
_CELL_OF_LINES = re.compile(r"(?<![^\t\n])[^\t\n\v]*+\v[^\t\n]*+")
_MOST_UNPACKED_BYTES = 32 * 2**20
_MOST_PARTS = 10_000
# Fewer than this are only page numbers.
_FEWEST_LETTERS_A_PAGE = 12
# The extractor's own limit is on CPU time, which passes more slowly on a busy machine.
_LONGEST_WAIT = 3 * extractor.SECONDS


def document_text(data: bytes) -> tuple[str, int]:
    """The text, and how many characters it leaves out: those of text boxes, other sheets and scanned pages."""
    if data.startswith(b"%PDF"):
        return _pdf_text(_extracted(data, "pdf"))
    parts, is_workbook = _unzipped(data)
    if "document" in parts:
        return word_text(parts["document"], parts.get("styles"))
    if not is_workbook:
        raise InputError("unknown_format", "This is not a text file, a Word document or a workbook. Unpack the zip.")
    return _workbook_text(_extracted(data, "xlsx"))


def _pdf_text(pages: list[str]) -> tuple[str, int]:
    typed = [len(page.strip()) for page in pages if not page.startswith(extractor.PICTURE)]
    if sum(typed) <= _FEWEST_LETTERS_A_PAGE * len(typed):
        message = "This PDF is a scan or a picture, and holds no text. Export the transcript again, or use OCR."
        raise InputError("unknown_format", message)
    text = "".join(f"\f{page.removeprefix(extractor.PICTURE).strip()}\n" for page in pages)
    text = "\n".join(without_page_margins(text.split("\n"))).replace("\f", "")
    # A scanned page is taken to hold as much as the others do.
    return mark_bold_names(text), (len(pages) - len(typed)) * sum(typed) // len(typed)


def _workbook_text(sheets: list[str]) -> tuple[str, int]:
    """The fullest sheet, or the one cell in it that holds the transcript."""
    *others, sheet = sorted(["", *sheets], key=lambda sheet: len(sheet.split()))
    left_out = sum(map(len, others))
    cell = max(_CELL_OF_LINES.findall(sheet), key=len, default="").replace("\v", "\n")
    if 2 * len(cell) > len(sheet) and holds_turns(cell):
        return cell, left_out + len(sheet) - len(cell)
    return sheet.replace("\v", " " if "\t" in sheet else "\n"), left_out


def _unzipped(data: bytes) -> tuple[dict[str, bytes], bool]:
    """The parts of a Word document that are read, and whether this is a workbook instead."""
    parts: dict[str, bytes] = {}
    if data.count(b"PK\x01\x02") > _MOST_PARTS:
        return parts, False
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for part in archive.infolist():
                # Word only deflates, and the other methods cannot be stopped part of the way.
                is_deflated = part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                if is_deflated and (found := _WORD_PART.fullmatch(part.filename)) and found[1] not in parts:
                    with archive.open(part) as stream:
                        parts[found[1]] = stream.read(_MOST_UNPACKED_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        message = "This is not a text file, and as a Word document or a workbook it is damaged. Download it again."
        raise InputError("unknown_format", message) from None
    if sum(map(len, parts.values())) > _MOST_UNPACKED_BYTES:
        message = f"This Word document unpacks to over the limit of {_MOST_UNPACKED_BYTES:,} bytes. Save it as text."
        raise LimitError("body_too_large", message)
    return parts, "xl/workbook.xml" in archive.namelist()


def _extracted(data: bytes, kind: str) -> list[str]:
    command = [sys.executable, "-P", extractor.__file__, kind, str(_MOST_UNPACKED_BYTES)]
    with suppress(subprocess.TimeoutExpired):
        done = subprocess.run(
            command, input=data, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, timeout=_LONGEST_WAIT
        )
        if done.returncode == 0:
            return _CONTROL.sub("\ufffd", done.stdout.decode()).split("\f")[:-1]
        if done.returncode == extractor.UNREADABLE:
            message = f"This {kind.upper()} file is damaged or has a password. Export it again, or as text or CSV."
            raise InputError("bad_file", message)
    sizes = f"{extractor.MEMORY_BYTES >> 20} MiB of memory or {_MOST_UNPACKED_BYTES >> 20} MiB of text"
    message = f"This {kind.upper()} file passes the limit of {extractor.SECONDS} s, {sizes}. Save it as text or CSV."
    raise LimitError("body_too_large", message)
