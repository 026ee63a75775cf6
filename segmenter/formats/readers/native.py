"""Our own JSON: the body of `POST /segment`, or its array of turns alone."""

from typing import Any, cast

import numpy as np

from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.timeline import SLOW_FOR_SECONDS, join_parts
from segmenter.formats.readers.vendors.entries import number_pace
from segmenter.formats.readers.vendors.fields import find_keys, label_of
from segmenter.schema import Turn
from segmenter.transcript.building import require_seconds
from segmenter.transcript.restarts import find_restarts
from segmenter.transcript.validation import check_turns, ignored_keys

_TURNS_TO_JUDGE = 20
_OWN_KEYS = {"speaker", "start", "end", "text", "words"}


def recognises(source: Source) -> bool:
    """Turns with other keys or other forms of time are left to the general reader, which understands those."""
    is_request = isinstance(source.document, dict) and "turns" in source.document
    turns = source.document["turns"] if is_request else source.document
    if not isinstance(turns, list) or not turns or not isinstance(turns[0], dict):
        return is_request
    first, keys = turns[0], find_keys([turn for turn in turns[:_TURNS_TO_JUDGE] if isinstance(turn, dict)])
    has_words = "words" in first or "text" in first
    foreign = {role for role, found in keys.items() if not any(key.path[0] in _OWN_KEYS for key in found)}
    if foreign & {"start", "end", "speaker"} or ("text" in foreign and not has_words):
        return False
    if is_request or not has_words:
        return is_request
    word = source.at("0.words.0")
    has_other_times = (
        ("duration" in keys and "end" not in keys)
        or isinstance(first.get("start"), str | dict)
        or ("start" not in keys and any(isinstance(value, list) and key != "words" for key, value in first.items()))
        or (isinstance(word, dict) and "start" not in word and "start" in find_keys([word]))
    )
    return not has_other_times and (source.per_second is not None or (number_pace(turns) or 0) <= SLOW_FOR_SECONDS)


def read(source: Source) -> list[Turn]:
    document = source.document if isinstance(source.document, dict) else {"turns": source.document}
    options: Any = document.get("options") if isinstance(document.get("options"), dict) else {}
    per_second = source.per_second or {"s": 1.0, "ms": 1e3}.get(str(options.get("time_unit")))
    turns = check_turns(document.get("turns", []), source.limits)
    if per_second is None:
        require_seconds(turns, source.limits)
    elif per_second != 1:
        for turn in turns:
            _retime(turn, per_second=per_second)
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
        Piece(str(with_text(turn)["words"]), turn.get("start"), turn.get("end"), label_of(turn.get("speaker")))
        for turn in turns
    ]
    join_parts(pieces, source)
    for turn, start, piece in zip(turns, starts, pieces, strict=True):
        _retime(turn, shift=(piece.start or 0.0) - (start or 0.0))


def with_text(turn: Turn) -> Turn:
    """The turn with its words as one string."""
    words = turn.get("words") or turn.get("text") or ""
    if not isinstance(words, str):
        words = " ".join(w if isinstance(w, str) else w.get("text") or w.get("word") or "" for w in words)
    return cast(Turn, {key: value for key, value in turn.items() if key != "text"} | {"words": words})
