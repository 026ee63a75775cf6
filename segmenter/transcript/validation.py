"""A caller's turns, checked against their schema and the limits."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from pydantic import TypeAdapter, ValidationError

from segmenter.errors import InputError, Notice, from_validation, shorten
from segmenter.limits import Limits, enforce
from segmenter.schema import Turn, Turns, Word
from segmenter.text.tokens import TOKENS_PER_WORD, count_tokens, split_text

_TURNS: TypeAdapter[list[Turn]] = TypeAdapter(Turns)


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


def read_words(
    turns: list[Turn], limits: Limits, at_marks: bool = True
) -> tuple[list[list[str]], dict[int, list[Word]]]:
    """Each turn's words, and the word objects of the turns that have them. `at_marks` is for `split_text`."""
    word_lists: list[list[str]] = []
    timed_words: dict[int, list[Word]] = {}
    room, letters = limits.max_words, 0
    for index, turn in enumerate(turns):
        given = turn.get("words") or turn.get("text")
        if isinstance(given, str):
            words = split_text(given, room) if at_marks else given.split(None, room)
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
