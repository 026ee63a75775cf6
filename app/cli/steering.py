"""The flags of `segmenter segment` that hold an agenda, pins or a `live` value."""

from pathlib import Path
from typing import Any

from segmenter import InputError, Limits
from segmenter.formats.readers.source import Source
from segmenter.json_input import parse_json
from segmenter.schema import check_options
from segmenter.text.agenda_items import count_headings


def read_agenda(path: Path) -> list[str]:
    """An item a line, as pasted from an invitation: without empty lines, rules, and the heading or date above."""
    try:
        lines = [line for line in Source(path.read_bytes(), None, Limits()).lines if any(map(str.isalnum, line))]
    except InputError as error:
        raise InputError("bad_file", f"{path}: {error}") from None
    if not lines:
        raise InputError("bad_file", f"{path}: there are no items. Write one a line.")
    lines = check_options({"agenda": lines}).agenda or []
    return lines[count_headings(lines) :]


def read_json(flag: str, given: str) -> Any:
    """JSON as it stands, or the name of a file that holds it."""
    is_inline = given == "true" or given.lstrip().startswith(("[", "{"))
    try:
        return parse_json(given.encode(errors="surrogateescape") if is_inline else Path(given).read_bytes())
    except InputError as error:
        raise InputError("bad_option", f"{flag}: {error}") from None
