"""Which key of a JSON entry holds its words, its times and its speaker, however the key is spelt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any

from segmenter.formats.clock import parse_time

# The way from an entry to one of its values, such as `("offsets", "from")`.
KeyPath = tuple[str | int, ...]

MOST_KEYS = 64
TIME_ROLES = ("start", "end", "duration")
# Of a list of alternative guesses, only the first is speech.
ALTERNATIVES = ("alternatives", "nbest")

_UNITS = {
    "ms|msecs?|millis|milliseconds?": 1e3,
    "us|micros|microseconds?": 1e6,
    "ticks": 1e7,
    "ns|nanos|nanoseconds?": 1e9,
    "secs?|seconds?|s": 1.0,
}
_UNIT = rf"(in)?(?P<unit>{'|'.join(_UNITS)})?(relative)?"
_WHEN = r"(time|timestamp|timecode|offset|ts|at)?"
_OF = r"(t|(time|timestamp|timing|offset|audio|segment|word|span|range|data)s?|instances0)?"
_PERSON = r"(speaker|participant|attendee|user|person|talker|author|sender)"
# For each role, its keys from the most certain to the least, in lower case and with nothing between their words.
_KEYS = {
    "text": (
        r"punctuatedword|displaytext|spokentext|nbest0display",
        r"text",
        r"(alternatives0|nbest0)?(transcript|transcription|sentence|utterance|content|body|word|words|text|lexical)",
        r"(raw|transcript|segment|caption|utterance|sentence|original|data)text|speech|caption|subtitle|phrase",
        r"message|line|dialog(ue)?|value|token|utf8|texte|texto|txt",
    ),
    "start": (
        rf"offsets(from)|offset(in)?(?P<unit>{'|'.join(_UNITS)})",
        rf"{_OF}(start|started|begin|from|onset){_WHEN}{_UNIT}|(timestamp|time|span|range)s?0",
        rf"(offset|timeoffset|timestamp|timecode|time|ts|t0|t|st|s|bg|startabsolute){_UNIT}",
    ),
    "end": (
        r"offsets(to)",
        rf"{_OF}(end|ended|stop|finish|to){_WHEN}{_UNIT}|(timestamp|time|span|range)s?1",
        rf"(result(end){_WHEN}|t1|et|e|ed){_UNIT}",
    ),
    "duration": (rf"d?(duration|dur)(in)?(?P<unit>{'|'.join(_UNITS)})", r"duration|dur|d"),
    "speaker": (
        rf"{_PERSON}(info)?(display|full)?name|fromname",
        rf"{_PERSON}|spk|who|voice|attendeeexternaluserid",
        rf"({_PERSON}|spk)(label|id|tag|index|number|role|email)|role|alternatives0speaker|attendeeattendeeid",
    ),
    "channel": (r"channel(index|tag|id|label|number)?",),
    "kind": (r"type",),
}
_PATTERNS = [(role, rank, re.compile(key)) for role, keys in _KEYS.items() for rank, key in enumerate(keys)]
# The keys and values that mark an entry as a provisional result or a translation.
_NOT_SAID: dict[str, tuple[bool | str, ...]] = {
    **dict.fromkeys(("ispartial", "partial", "isinterim", "interim"), (True,)),
    **dict.fromkeys(("isfinal", "final"), (False,)),
    **dict.fromkeys(("translationstatus", "type"), ("translation", "partial", "interim")),
    **dict.fromkeys(("message", "messagetype"), ("PartialTranscript", "AddPartialTranscript", "AddTranslation")),
    "event": ("transcript.partial_data",),
}
_NAMES = (("name",), ("Name",))
_LONGEST_KEY = 40


@dataclass(frozen=True)
class Key:
    path: KeyPath
    # How many of its numbers make a second, if its name says so.
    per_second: float | None = None


def bare(key: str) -> str:
    return "".join(filter(str.isalnum, key[:_LONGEST_KEY])).lower()


def find_keys(sample: Sequence[dict[str, Any]], list_name: str = "") -> dict[str, list[Key]]:
    """For each role, the keys that these entries have for it, the likeliest first."""
    found: dict[str, dict[Key, int]] = {}
    values: dict[KeyPath, list[Any]] = {}
    for entry in sample:
        for path, value in _values(entry, ()):
            values.setdefault(path, []).append(value)
    for path, seen in values.items():
        role, rank, per_second = role_of(bare("".join(map(str, path))))
        # `start` and `end` count even with bad values, so that those are reported.
        if role and (path in (("start",), ("end",)) or any(_suits(role, value) for value in seen)):
            found.setdefault(role, {})[Key(path, per_second)] = rank
    # `name` can be anything, so it is the word or the speaker only when nothing else is.
    role = "text" if bare(list_name) == "words" and "text" not in found else "speaker"
    if role not in found and (name := next((path for path in _NAMES if path in values), None)):
        found[role] = {Key(name): 0}
    return {role: sorted(keys, key=keys.__getitem__) for role, keys in found.items()}


def _suits(role: str, value: Any) -> bool:
    if role in TIME_ROLES:
        return not isinstance(value, str) or parse_time(value) is not None
    return role != "text" or isinstance(value, str)


def _values(node: dict[str, Any], above: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    for key, value in islice(node.items(), MOST_KEYS):
        path = (*above, key)
        if isinstance(value, dict) and not value.keys() <= {"seconds", "nanos"}:
            yield from _values(value, path) if not above else ()
        elif not isinstance(value, list):
            yield from [(path, value)] if value is not None and not isinstance(value, bool) else ()
        elif value and isinstance(value[0], dict):
            yield from _values(value[0], (*path, 0)) if not above and bare(key) in (*ALTERNATIVES, "instances") else ()
        elif len(value) == 2 and not isinstance(value[0], list):
            yield from (((*path, index), item) for index, item in enumerate(value))


@lru_cache(maxsize=4096)
def role_of(name: str) -> tuple[str | None, int, float | None]:
    """The role of a `bare` key, its rank among the keys for that role, and how many of its numbers make a second."""
    for role, rank, pattern in _PATTERNS:
        if found := pattern.fullmatch(name):
            # whisper.cpp's `offsets` are milliseconds.
            unit = "ms" if name in ("offsetsfrom", "offsetsto") else found.groupdict().get("unit") or ""
            return role, rank, next((size for units, size in _UNITS.items() if re.fullmatch(units, unit)), None)
    return None, 0, None


def only_speech(entries: list[dict[str, Any]], sample: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """With provisional results and translations made empty, unless there is nothing else."""
    kept, keys = entries, {key for entry in sample for key in islice(entry, MOST_KEYS)}
    for name, key in {bare(key): key for key in sorted(keys)}.items():
        if name in _NOT_SAID:
            kept = [{} if entry.get(key) in _NOT_SAID[name] else entry for entry in kept]
    return kept if any(kept) else entries


def values_at(entries: Sequence[dict[str, Any]], path: KeyPath) -> list[Any]:
    """Each entry's value, or None."""
    values = [entry.get(path[0]) for entry in entries]  # type: ignore[arg-type]
    for step in path[1:]:
        if isinstance(step, int):
            values = [value[step] if isinstance(value, list) and len(value) > step else None for value in values]
        else:
            values = [value.get(step) if isinstance(value, dict) else None for value in values]
    return values


def label_of(value: Any) -> str | None:
    """A tool that passes JSON through a table writes speaker 1 as 1.0."""
    if type(value) is float and value.is_integer():
        value = int(value)
    return str(value) if type(value) in (str, int) else None
