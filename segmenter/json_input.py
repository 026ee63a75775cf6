"""JSON from outside, parsed within bounds."""

import codecs
from typing import Any

from pydantic_core import from_json

from segmenter.errors import InputError, LimitError

# Parsing cannot be interrupted, and an array costs far more than its two bytes.
# Half a million timed words in the wordiest vendor's layout stay well inside both bounds.
_MOST_CONTAINERS = 2_000_000
_MOST_VALUES = 6_000_000
# An object takes 200 bytes of memory. A timed word takes more than this many in a file.
_MOST_OBJECTS = 1_000_000
_BYTES_PER_OBJECT = 32
# A short string takes 70, and a value in a real file comes with a key.
_MOST_SHORT_VALUES = 3_000_000
_BYTES_PER_VALUE = 10


def parse_json(data: bytes) -> Any:
    """NaN is let through, so that validation can name the field that holds it."""
    if len(data) > _MOST_CONTAINERS:
        _refuse_dense("arrays and objects", data.count(b"[") + data.count(b"{"), _MOST_CONTAINERS)
        _refuse_dense("objects", data.count(b"{"), max(_MOST_OBJECTS, len(data) // _BYTES_PER_OBJECT))
        most_values = max(_MOST_SHORT_VALUES, len(data) // _BYTES_PER_VALUE)
        _refuse_dense("values", data.count(b","), min(most_values, _MOST_VALUES))
    try:
        return from_json(data.removeprefix(codecs.BOM_UTF8), cache_strings="keys")
    except ValueError as error:
        message = f"This is not valid JSON: {error}. Send well-formed JSON in UTF-8."
        raise InputError("json_invalid", message) from None


def _refuse_dense(what: str, count: int, limit: int) -> None:
    if count > limit:
        message = f"The JSON has about {count:,} {what}, and the limit is {limit:,}. Leave out unused keys."
        raise LimitError("too_many_values", message)
