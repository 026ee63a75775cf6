"""Turns, validated once and held as arrays in time order."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import chain, islice
from operator import iadd
from typing import Any

import numpy as np
from pydantic import TypeAdapter, ValidationError

from segmenter.arrays import Floats, Ints, number, offsets_of, ranges
from segmenter.errors import InputError, Notice, from_validation, shorten
from segmenter.limits import Limits, enforce
from segmenter.schema import TimeUnit, Turn, Turns, Word
from segmenter.timing import resolve_times
from segmenter.tokens import Tokens, count_tokens, tokenise

# Where a script has no spaces, this many tokens count as one word.
TOKENS_PER_WORD = 2

_TURNS: TypeAdapter[list[Turn]] = TypeAdapter(Turns)


@dataclass(frozen=True)
class Transcript:
    """A meeting as units of speech. A unit is a turn, or a part of one once turns are split.

    Break i lies between units i and i + 1.
    """

    # For each unit: the caller's turn, and the word of that turn at which the unit begins.
    turn: Ints
    first_word: Ints
    start: Floats
    end: Floats
    speaker: Ints
    # Unit i holds words[word_offsets[i]:word_offsets[i + 1]].
    word_offsets: Ints
    words: list[str]
    # NaN where a word has no time of its own.
    word_start: Floats
    word_end: Floats
    tokens: Tokens
    speaker_names: list[str | None]
    ids: list[str | int | None]
    timed: bool
    warnings: list[Notice]

    def __len__(self) -> int:
        return len(self.start)

    @cached_property
    def token_offsets(self) -> Ints:
        return self.tokens.of_word[self.word_offsets]

    @cached_property
    def clock(self) -> Floats:
        """Each unit's start, in seconds since the first."""
        return self.start - float(self.start[0])

    @cached_property
    def duration(self) -> float:
        return float(self.end.max() - self.start[0])

    def select(self, units: Ints) -> "Transcript":
        """These units alone, in this order."""
        sizes = np.diff(self.word_offsets)[units]
        words = ranges(self.word_offsets[units], sizes)
        return replace(
            self,
            turn=self.turn[units],
            first_word=self.first_word[units],
            start=self.start[units],
            end=self.end[units],
            speaker=self.speaker[units],
            word_offsets=offsets_of(sizes),
            words=list(map(self.words.__getitem__, words.tolist())),
            word_start=self.word_start[words],
            word_end=self.word_end[words],
            tokens=self.tokens.select(words),
        )


def build_transcript(turns: Any, time_unit: TimeUnit | None = None, limits: Limits | None = None) -> Transcript:
    """Check a caller's turns and put them in time order. Raises `InputError`."""
    limits = limits or Limits()
    checked = check_turns(turns, limits)
    labels, distinct = number([turn.get("speaker") for turn in checked])
    of_label, names = number(None if label is None else str(label) for label in distinct)
    speakers = of_label[labels]
    enforce(limits, "speakers", len(names) - (None in names))
    start = np.array([turn.get("start") for turn in checked], np.float64)
    end = np.array([turn.get("end") for turn in checked], np.float64)
    word_lists, timed_words = _read_words(checked, limits)
    sizes = np.fromiter(map(len, word_lists), np.int64)
    word_start, word_end = _word_times(timed_words, offsets_of(sizes))
    if timed_words:
        start = _fill_from_words(start, np.fmin, word_start, sizes)
        end = _fill_from_words(end, np.fmax, word_end, sizes)

    order = np.argsort(start, kind="stable")
    word_order = ranges(offsets_of(sizes)[order], sizes[order]) if timed_words else slice(None)
    words: list[str] = reduce(iadd, map(word_lists.__getitem__, order.tolist()), [])
    tokens = tokenise(words)
    word_offsets = offsets_of(sizes[order])
    spoken = np.empty(len(order))
    spoken[order] = np.maximum(sizes[order], np.diff(tokens.of_word[word_offsets]) / TOKENS_PER_WORD)
    times = resolve_times(start, end, spoken, time_unit)
    per_second = 1000 if time_unit == "ms" else 1
    return Transcript(
        turn=order,
        first_word=np.zeros_like(order),
        start=times.start[order],
        end=times.end[order],
        speaker=speakers[order],
        word_offsets=word_offsets,
        words=words,
        word_start=word_start[word_order] / per_second,
        word_end=word_end[word_order] / per_second,
        tokens=tokens,
        speaker_names=names,
        ids=[turn.get("id") for turn in checked],
        timed=times.timed,
        warnings=times.warnings,
    )


def ignored_keys(document: Mapping[str, Any], known: Collection[str]) -> list[Notice]:
    """A warning that names the top-level keys that mean nothing to us."""
    unknown = [shorten(key) for key in islice((key for key in document if key not in known), 10)]
    message = f"These top-level keys were ignored: {', '.join(unknown)}."
    return [{"code": "ignored_keys", "message": message}] if unknown else []


def check_turns(turns: Any, limits: Limits) -> list[Turn]:
    if isinstance(turns, list):
        enforce(limits, "turns", len(turns))
    try:
        checked = _TURNS.validate_python(turns)
    except ValidationError as error:
        raise from_validation(error, ["turns"]) from None
    enforce(limits, "turns", len(checked))
    if not checked:
        raise InputError("no_turns", "There are no turns. Send at least one.", ["turns"])
    return checked


def _read_words(turns: list[Turn], limits: Limits) -> tuple[list[list[str]], dict[int, list[Word]]]:
    """Each turn's words, and the word objects of the turns that have them."""
    word_lists: list[list[str]] = []
    timed_words: dict[int, list[Word]] = {}
    room, letters = limits.max_words, 0
    for index, turn in enumerate(turns):
        given = turn.get("words") or turn.get("text")
        if isinstance(given, str):
            words = given.split(None, room)
        elif not given:
            if given is None and turn.get("words") is None:
                message = "This turn has neither `words` nor `text`. Add one; it may be empty."
                raise InputError("missing_words", message, ["turns", index, "words"])
            words = []
        elif isinstance(given[0], str):
            words = given
        else:
            timed_words[index] = given
            words = _spellings(timed_words[index], index)
        word_lists.append(words)
        room -= len(words)
        letters += len(given) if isinstance(given, str) else sum(map(len, words))
        if room < 0:
            enforce(limits, "words", limits.max_words - room, at_least=True)
    if letters >= TOKENS_PER_WORD * (limits.max_words + 1):
        _enforce_tokens(" ".join(chain.from_iterable(word_lists)), limits)
    return word_lists, timed_words


def _enforce_tokens(text: str, limits: Limits) -> None:
    """Count what white space does not show: one "word" can hold a whole meeting."""
    most = TOKENS_PER_WORD * (limits.max_words + 1)
    enforce(limits, "words", count_tokens(text, most) // TOKENS_PER_WORD, at_least=True)


def _spellings(words: Sequence[Word], turn: int) -> list[str]:
    spellings = [word.get("text") or word.get("word", word.get("text")) for word in words]
    for index, word in enumerate(words if None in spellings else ()):
        if word.get("text") is None and word.get("word") is None:
            message = "This word has neither `text` nor `word`. Add one."
            raise InputError("missing_words", message, ["turns", turn, "words", index])
    return [spelling or "" for spelling in spellings]


def _word_times(timed_words: dict[int, list[Word]], offsets: Ints) -> tuple[Floats, Floats]:
    start, end = np.full((2, offsets[-1]), np.nan)
    turns = np.fromiter(timed_words, np.int64)
    places = ranges(offsets[turns], offsets[turns + 1] - offsets[turns])
    words = list(chain.from_iterable(timed_words.values()))
    start[places] = np.array([word.get("start") for word in words], np.float64)
    end[places] = np.array([word.get("end") for word in words], np.float64)
    return start, end


def _fill_from_words(times: Floats, extreme: np.ufunc, word_times: Floats, sizes: Ints) -> Floats:
    """Give a turn with no time of its own that of its words."""
    from_words = np.full(len(times), np.nan)
    from_words[sizes > 0] = extreme.reduceat(word_times, offsets_of(sizes)[:-1][sizes > 0])
    return np.where(np.isnan(times), from_words, times)
