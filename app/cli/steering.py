"""The flags of `segmenter segment` that hold an agenda, pins or a `live` value."""

import re
from pathlib import Path
from typing import Any

from segmenter import InputError, Limits
from segmenter.formats.readers.source import Source
from segmenter.json_input import parse_json

_HEADING = re.compile(
    r"\W*(?:(?:meeting|today's|proposed|draft) )?agenda(?: items| for .*)?\W*|[^-*•].{0,60}:", re.IGNORECASE
)


def read_agenda(path: Path) -> list[str]:
    """An item a line, as pasted from an invitation: without empty lines, rules, and a heading such as `Agenda:`."""
    try:
        lines = [line for line in Source(path.read_bytes(), None, Limits()).lines if any(map(str.isalnum, line))]
    except InputError as error:
        raise InputError("bad_file", f"{path}: {error}") from None
    if lines and _HEADING.fullmatch(lines[0]) and not lines[0][0].isdigit():
        lines = lines[1:]
    if not lines:
        raise InputError("bad_file", f"{path}: there are no items. Write one a line.")
    return lines


def read_json(flag: str, given: str) -> Any:
    """JSON as it stands, or the name of a file that holds it."""
    is_inline = given == "true" or given.lstrip().startswith(("[", "{"))
    try:
        return parse_json(given.encode(errors="surrogateescape") if is_inline else Path(given).read_bytes())
    except InputError as error:
        raise InputError("bad_option", f"{flag}: {error}") from None
