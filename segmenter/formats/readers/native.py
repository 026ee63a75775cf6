"""Our own JSON: the body of `POST /segment`, or its array of turns alone."""

from typing import Any, cast

from segmenter.errors import InputError
from segmenter.formats.readers.source import Source
from segmenter.schema import Turn
from segmenter.transcript.building import require_seconds
from segmenter.transcript.validation import check_turns, ignored_keys

_OTHER_TIME_KEYS = ("start_time", "startTime", "start_ms", "begin", "offset", "timestamp", "time", "Start")


def recognises(source: Source) -> bool:
    return source.has("turns") or source.has(0, "words") or source.has(0, "text")


def read(source: Source) -> list[Turn]:
    document = source.document if isinstance(source.document, dict) else {"turns": source.document}
    options: Any = document.get("options") if isinstance(document.get("options"), dict) else {}
    unit = source.time_unit or (options["time_unit"] if options.get("time_unit") in ("s", "ms") else None)
    turns = check_turns(document.get("turns", []), source.limits)
    if not source.has("turns") and not source.has(0, "start") and any(source.has(0, k) for k in _OTHER_TIME_KEYS):
        raise InputError("bad_file", "Times must be under the keys `start` and `end`. Rename them.", [0])
    if unit is None:
        require_seconds(turns, source.limits)
    if unit == "ms":
        for turn in turns:
            for timed in [turn, *(turn["words"] if isinstance(turn.get("words"), list) else ())]:  # type: ignore[misc]
                _to_seconds(timed)
    source.warnings += ignored_keys(document, {"turns", "options"} if set(options) <= {"time_unit"} else {"turns"})
    return turns


def _to_seconds(timed: Any) -> None:
    for key in ("start", "end"):
        if isinstance(timed, dict) and timed.get(key) is not None:
            timed[key] /= 1000


def with_text(turn: Turn) -> Turn:
    """The turn with its words as one string."""
    words = turn.get("words") or turn.get("text") or ""
    if not isinstance(words, str):
        words = " ".join(w if isinstance(w, str) else w.get("text") or w.get("word") or "" for w in words)
    return cast(Turn, {key: value for key, value in turn.items() if key != "text"} | {"words": words})
