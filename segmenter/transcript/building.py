"""From a caller's turns to a `Transcript`."""

from dataclasses import dataclass
from functools import reduce
from itertools import chain
from operator import iadd
from typing import Any

import numpy as np

from segmenter.arrays import Floats, Ints, number, offsets_of, ranges
from segmenter.limits import Limits, enforce
from segmenter.schema import TimeUnit, Turn, Word
from segmenter.text.languages.language import Language
from segmenter.text.languages.recognition import Recogniser, recognise
from segmenter.text.tokens import TOKENS_PER_WORD, UNSPACED_LETTER, WORDS_1, Tokeniser, Tokens
from segmenter.transcript.mixing import find_second
from segmenter.transcript.silencing import find_invented
from segmenter.transcript.timing import refuse_milliseconds, resolve_times
from segmenter.transcript.units import Transcript
from segmenter.transcript.validation import check_turns, read_words


@dataclass(frozen=True)
class _Speech:
    """Words and times as the caller gave them. A time that was not given is NaN."""

    word_lists: list[list[str]]
    sizes: Ints
    start: Floats
    end: Floats
    word_start: Floats
    word_end: Floats


def build_transcript(
    turns: Any,
    time_unit: TimeUnit | None = None,
    limits: Limits | None = None,
    tokeniser: Tokeniser = WORDS_1,
    recogniser: Recogniser | None = recognise,
) -> Transcript:
    """Check a caller's turns and put them in time order. Raises `InputError`.

    With no `recogniser` all languages are read alike, and words end at white space only.
    """
    limits = limits or Limits()
    checked = check_turns(turns, limits)
    labels, distinct = number([turn.get("speaker") for turn in checked])
    of_label, names = number(None if label is None else str(label) for label in distinct)
    enforce(limits, "speakers", len(names) - (None in names))
    speech = _read_speech(checked, limits, recogniser is not None)

    order = np.argsort(speech.start, kind="stable")
    sizes = speech.sizes[order]
    word_order = ranges(offsets_of(speech.sizes)[order], sizes)
    words: list[str] = reduce(iadd, map(speech.word_lists.__getitem__, order.tolist()), [])
    word_offsets, speaker = offsets_of(sizes), of_label[labels[order]]
    language, tokens = _tokenise(words, tokeniser, recogniser)
    invented = find_invented(words, tokens, word_offsets, speaker)
    written = (words, tokens) if invented.any() else None
    if written:
        words = ["" if is_invented else word for word, is_invented in zip(words, invented.tolist(), strict=True)]
        language, tokens = _tokenise(words, tokeniser, recogniser)
    second = find_second(words, tokens, language, recogniser) if language and recogniser else None
    spoken = np.empty(len(order))
    counts = np.diff(tokens.of_word[word_offsets])
    spoken[order] = counts if language and language.is_unspaced else np.maximum(sizes, counts / TOKENS_PER_WORD)
    times = resolve_times(speech.start, speech.end, spoken, time_unit)
    per_second = 1000 if time_unit == "ms" else 1
    return Transcript(
        turn=order,
        first_word=np.zeros_like(order),
        start=times.start[order],
        end=times.end[order],
        speaker=speaker,
        word_offsets=word_offsets,
        words=words,
        word_start=speech.word_start[word_order] / per_second,
        word_end=speech.word_end[word_order] / per_second,
        tokens=tokens,
        speaker_names=names,
        ids=[turn.get("id") for turn in checked],
        timed=times.timed,
        warnings=times.warnings,
        language=language,
        second_language=second,
        written=written,
    )


def _tokenise(words: list[str], default: Tokeniser, recogniser: Recogniser | None) -> tuple[Language | None, Tokens]:
    language = recogniser(words) if recogniser else None
    return language, ((language and language.tokeniser) or default).tokenise(words)


def require_seconds(turns: list[Turn], limits: Limits) -> None:
    """Refuse checked turns whose times look like milliseconds, without the cost of tokenising them."""
    speech = _read_speech(turns, limits)
    # In a script with no spaces a "word" is a whole sentence, so its letters are the better count.
    texts = map("".join, speech.word_lists)
    letters = np.fromiter((0 if text.isascii() else len(UNSPACED_LETTER.findall(text)) for text in texts), np.int64)
    if not np.isnan(speech.start).any():
        refuse_milliseconds(speech.start, speech.end, np.maximum(speech.sizes, letters / TOKENS_PER_WORD))


def _read_speech(turns: list[Turn], limits: Limits, at_marks: bool = True) -> _Speech:
    start = np.array([turn.get("start") for turn in turns], np.float64)
    end = np.array([turn.get("end") for turn in turns], np.float64)
    word_lists, timed_words = read_words(turns, limits, at_marks)
    sizes = np.fromiter(map(len, word_lists), np.int64)
    word_start, word_end = _word_times(timed_words, offsets_of(sizes))
    if timed_words:
        start = _fill_from_words(start, np.fmin, word_start, sizes)
        end = _fill_from_words(end, np.fmax, word_end, sizes)
    return _Speech(word_lists, sizes, start, end, word_start, word_end)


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
