"""An answer's size, estimated before it is built. A name or id that is sent once can be repeated many times."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from pydantic_core import to_json

from segmenter.arrays import Ints
from segmenter.errors import LimitError
from segmenter.limits import Limits
from segmenter.methods.outline import Outline
from segmenter.schema import Options, Turn
from segmenter.transcript.units import Transcript

# The bytes of JSON in each part of an answer, without the caller's labels and words.
_BREAK = 85
_BOUNDARY = 110
_SEGMENT = 250
_TURN = 55
_TURN_NUMBER = 6
_COHESION = 18
_REASONS = 1200
_ITEM = 50
_FINAL_CHAPTER = 200


def weigh_turns(turns: Sequence[Turn], limits: Limits) -> int:
    """The bytes that a file's turns add to its answer. A name written once in the file counts in every turn."""
    size_of = cache(_size)
    labels = sum(size_of(turn.get("speaker")) + size_of(turn.get("id")) for turn in turns)
    size = _TURN * len(turns) + labels + _size([_spoken(turn) for turn in turns])
    _refuse_over_limit(size, limits)
    return size


def _spoken(turn: Turn) -> object:
    """Timed words are given back as their text."""
    words = turn.get("words") or turn.get("text")
    if isinstance(words, list):
        return [word.get("text") or word.get("word") if isinstance(word, dict) else word for word in words]
    return words


def refuse_large_result(plan: Outline, options: Options, limits: Limits, echoed_bytes: int) -> None:
    _refuse_over_limit(echoed_bytes + _size_of_result(plan, options), limits)


def _size_of_result(plan: Outline, options: Options) -> int:
    transcript, explained = plan.meeting.transcript, bool(options.explain)
    size = len(transcript) * (_BREAK + explained * _COHESION)
    cuts = np.empty(0, np.int64)
    for level in plan.levels:
        cuts = np.union1d(cuts, level.breaks + 1)
        size += len(transcript) * _TURN_NUMBER + (len(cuts) + 1) * _SEGMENT + _size_of_speakers(transcript, cuts)
    turns, uses = np.unique(transcript.turn[cuts], return_counts=True)
    size += int(_sizes(transcript.ids[turn] for turn in turns.tolist()) @ uses)
    return size + len(cuts) * (_BOUNDARY + explained * _REASONS) + _size_of_steering(plan, options)


def _size_of_steering(plan: Outline, options: Options) -> int:
    """The agenda is given back, items and pins become titles, and `live` holds each final chapter's text again."""
    items = np.append(_sizes(options.agenda or ()), 0)
    titles = int(items[plan.filed.items].sum() + _sizes(plan.titles.values()).sum())
    size = int(items.sum()) + (len(items) - 1) * _ITEM + titles
    if options.live:
        size += titles + plan.final * _FINAL_CHAPTER + 2 * _size(options.live)
    return size


def _refuse_over_limit(size: int, limits: Limits) -> None:
    if size > limits.max_answer_bytes:
        raise LimitError(
            "answer_too_large",
            f"The answer would have about {size:,} bytes, and the limit is {limits.max_answer_bytes:,}, which bounds "
            "memory. Use shorter names and titles, ask for fewer segments, or raise SEGMENTER_MAX_ANSWER_BYTES.",
        )


def _size_of_speakers(transcript: Transcript, cuts: Ints) -> int:
    """Each segment lists everyone who speaks in it."""
    names = transcript.speaker_names
    segment = cuts.searchsorted(np.arange(len(transcript)), "right")
    pairs = np.unique(segment * len(names) + transcript.speaker)
    return int(_sizes(names)[pairs % len(names)].sum()) + len(pairs)


def _sizes(labels: Iterable[object]) -> Ints:
    return np.fromiter(map(_size, labels), np.int64)


def _size(value: object) -> int:
    return 0 if value is None else len(to_json(value))
