"""The languages of ISO 639-1, and the ways that callers write their codes."""

import re
from functools import cache

from segmenter.errors import InputError, Location
from segmenter.text.languages.tables import DATA, read_table

# No language was recognised.
UNDETERMINED = "und"

_TABLE = read_table("names")
NAMES: dict[str, str] = dict(entry.split() for entry in _TABLE["names"].split(","))
ALIASES: dict[str, str] = _TABLE["aliases"]
_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8}){0,3}")


def code_of(tag: str, place: Location = ("options", "language")) -> str:
    """The language of a tag, without its script or region. Raises `InputError`.

    >>> code_of("pt-BR"), code_of("DE"), code_of("cmn-Hant-TW")
    ('pt', 'de', 'zh')
    """
    code = match[1] if (match := _TAG.fullmatch(tag.lower())) else ""
    if code not in (*NAMES, *ALIASES, UNDETERMINED):
        message = "This is not a language code. Send one of ISO 639-1, such as `de` or `pt-BR`, or leave it out."
        raise InputError("unknown_language", message, place)
    return ALIASES.get(code, code)


@cache
def codes_with_files() -> list[str]:
    """The languages that have a file in `data/`, in the order of their names. Raises `InputError`."""
    codes = {path.stem for path in DATA.glob("*.toml")} - {"names", "template"}
    if misnamed := codes - {*NAMES}:
        raise InputError("bad_language_file", f"Rename {min(misnamed)}.toml to its language's code in names.toml.")
    return sorted({"en", *codes}, key=NAMES.__getitem__)
