"""What can go wrong, in words a caller can act on. No message repeats the transcript."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError
from typing_extensions import TypedDict

Location = Sequence[str | int]

_MOST_PROBLEMS = 10
_LONGEST_KEY = 40
# Controls, line separators, overrides of writing direction, and code points that are no characters. `str.isprintable`
# would also reject the joiners and soft hyphens inside words, and any emoji that is newer than Python's tables.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff]")
_MESSAGES = {
    "finite_number": "This must be a finite number",
    "float_type": "This must be a number, without quotes",
    "dict_type": "This must be an object",
    "model_type": "This must be an object",
    "dataclass_type": "This must be an object",
    "list_type": "This must be a list",
    "missing": "This key is required: add it",
    "extra_forbidden": "There is no such option: check its spelling or remove it",
}


class Problem(TypedDict):
    """One fault in the input: where it is, how to mend it, and its code."""

    loc: list[str | int]
    msg: str
    type: str


class Notice(TypedDict):
    """A warning that goes with a result."""

    code: str
    message: str


class SegmenterError(Exception):
    """The base of every error that the library raises on purpose."""


class ModelError(SegmenterError):
    """A model file that cannot be used."""


class InputError(SegmenterError, ValueError):
    """Input that cannot be used. `problems` lists the faults."""

    def __init__(self, code: str, message: str, location: Location = ()) -> None:
        super().__init__(code, message, location)
        self.problems: list[Problem] = [{"loc": list(location), "msg": message, "type": code}]

    def __str__(self) -> str:
        first = self.problems[0]
        place = ".".join(map(str, first["loc"]))
        return f"{place}: {first['msg']}" if place else first["msg"]


class LimitError(InputError):
    """Input that is larger than a limit allows."""


def shorten(key: str) -> str:
    """A caller's key, made short and printable enough to name in a message."""
    return printable(key[:_LONGEST_KEY])


def printable(text: str, instead: str = "?") -> str:
    return _UNPRINTABLE.sub(instead, text)


def one_line(text: str | None) -> str:
    return " ".join(printable(text or "", " ").split())


def from_validation(error: ValidationError, prefix: Location = ()) -> InputError:
    """Pydantic's faults as ours: a few of them, each saying how to fix it, and without the input."""
    faults = error.errors(include_url=False, include_input=False, include_context=False)
    problems = problems_of(faults, prefix)
    result = InputError(problems[0]["type"], problems[0]["msg"], problems[0]["loc"])
    result.problems = problems
    return result


def problems_of(faults: Sequence[Any], prefix: Location = ()) -> list[Problem]:
    return [_problem(fault, prefix) for fault in faults[:_MOST_PROBLEMS]]


def _problem(fault: Any, prefix: Location) -> Problem:
    # A union's branches are tagged `<name>`, and are no part of the caller's document.
    path = [shorten(s) if isinstance(s, str) else s for s in fault["loc"] if not str(s).startswith("<")]
    message = _MESSAGES.get(fault["type"], fault["msg"]).rstrip(".")
    return {"loc": [*prefix, *path], "msg": f"{message}.", "type": fault["type"]}
