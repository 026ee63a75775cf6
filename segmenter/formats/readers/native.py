"""Our own JSON: the body of `POST /segment`, or its array of turns alone."""

from typing import Any, cast

import numpy as np

from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.timeline import join_parts
from segmenter.formats.readers.vendors.entries import SLOW_FOR_SECONDS, number_pace
from segmenter.formats.readers.vendors.fields import find_keys
from segmenter.schema import Turn
from segmenter.transcript.building import require_seconds
from segmenter.transcript.restarts import find_restarts
from segmenter.transcript.validation import check_turns, ignored_keys

_TURNS_TO_JUDGE = 20
_OWN_KEYS = {"speaker", "start", "end", "text", "words"}


def recognises(source: Source) -> bool:
    """Unless times or speakers are under other keys, or an array that is not surely ours has them in another form."""
    turns = source.at("turns") if source.has("turns") else source.document if source.is_json else None
    if not isinstance(turns, list) or not turns or not isinstance(turns[0], dict):
        return source.has("turns") and "turns" in source.document
    keys = find_keys([turn for turn in turns[:_TURNS_TO_JUDGE] if isinstance(turn, dict)])
    has_words = "words" in turns[0] or "text" in turns[0]
    for role in ("start", "end", "speaker", *(() if has_words else ("text",))):
        if role in keys and not any(key.path[0] in _OWN_KEYS for key in keys[role]):
            return False
    if source.has("turns"):
        return "turns" in source.document
    if not has_words or ("duration" in keys and "end" not in keys) or isinstance(turns[0].get("start"), str | dict):
        return False
    nested = any(isinstance(value, list) and key != "words" for key, value in turns[0].items()) and "start" not in keys
    word = source.at(0, "words", 0)
    if nested or (isinstance(word, dict) and "start" not in word and "start" in find_keys([word])):
        return False
    return source.time_unit is not None or (number_pace(turns) or 0) <= SLOW_FOR_SECONDS


def read(source: Source) -> list[Turn]:
    document = source.document if isinstance(source.document, dict) else {"turns": source.document}
    options: Any = document.get("options") if isinstance(document.get("options"), dict) else {}
    unit = source.time_unit or (options["time_unit"] if options.get("time_unit") in ("s", "ms") else None)
    turns = check_turns(document.get("turns", []), source.limits)
    if unit is None:
        require_seconds(turns, source.limits)
    if unit == "ms":
        for turn in turns:
            _retime(turn, per_second=1000)
    _join_parts(turns, source)
    source.warnings += ignored_keys(document, {"turns", "options"} if set(options) <= {"time_unit"} else {"turns"})
    return turns


def _retime(turn: Any, *, per_second: float = 1, shift: float = 0) -> None:
    for timed in [turn, *(turn["words"] if isinstance(turn.get("words"), list) else ())]:
        for key in ("start", "end"):
            if isinstance(timed, dict) and timed.get(key) is not None:
                timed[key] = timed[key] / per_second + shift


def _join_parts(turns: list[Turn], source: Source) -> None:
    starts = [turn.get("start") for turn in turns]
    if not len(find_restarts(np.array(starts, np.float64))):
        return
    pieces = [
        Piece(text=str(with_text(turn)["words"]), start=start, end=turn.get("end"), speaker=turn.get("speaker"))
        for turn, start in zip(turns, starts, strict=True)
    ]
    for turn, start, piece in zip(turns, starts, join_parts(pieces, source), strict=True):
        _retime(turn, shift=(piece.start or 0.0) - (start or 0.0))


def with_text(turn: Turn) -> Turn:
    """The turn with its words as one string."""
    words = turn.get("words") or turn.get("text") or ""
    if not isinstance(words, str):
        words = " ".join(w if isinstance(w, str) else w.get("text") or w.get("word") or "" for w in words)
    return cast(Turn, {key: value for key, value in turn.items() if key != "text"} | {"words": words})
