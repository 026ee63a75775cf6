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
from segmenter.formats.readers.documents.pages import without_page_margins
from segmenter.formats.readers.documents.word import word_text

_WORD_PART = re.compile(r"word/(document|styles)\d*\.xml")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1e]")
_MOST_UNPACKED_BYTES = 32 * 2**20
_MOST_PARTS = 10_000
# A scan may have a stamp or a page number as text.
_FEWEST_LETTERS_A_PAGE = 12
# The extractor's own limit is on CPU time, which passes more slowly on a busy machine.
_LONGEST_WAIT = 3 * extractor.SECONDS


def document_text(data: bytes) -> tuple[str, int]:
    """The text, and how many characters were left out as standing beside it: in text boxes, or on other sheets."""
    if data.startswith(b"%PDF"):
        pages = _extracted(data, "pdf")
        if sum(len(page.strip()) for page in pages) < _FEWEST_LETTERS_A_PAGE * len(pages):
            message = "This PDF is a scan or a picture, and holds no text. Export the transcript again, or use OCR."
            raise InputError("unknown_format", message)
        lines = without_page_margins("".join(f"\f{page.strip()}\n" for page in pages).split("\n"))
        return mark_bold_names("\n".join(lines).replace("\f", "")), 0
    parts, is_workbook = _unzipped(data)
    if "document" in parts:
        return word_text(parts["document"], parts.get("styles"))
    if not is_workbook:
        raise InputError("unknown_format", "This is not a text file, a Word document or a workbook. Unpack the zip.")
    *others, fullest = sorted(["", *_extracted(data, "xlsx")], key=lambda sheet: len(sheet.split()))
    return fullest, sum(map(len, others))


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
