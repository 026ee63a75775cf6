"""Invented meetings, in shapes that make naive code quadratic."""

from collections.abc import Callable
from typing import Any

Turns = list[dict[str, Any]]
_YEAR = 365 * 86_400


def _turns(
    words: int,
    word: Callable[[int], str] = lambda n: f"{_letters(n * n % 1499)}ing",
    size: int = 10,
    start: Callable[[int], float] = lambda turn: 4.0 * turn,
    speakers: int = 4,
) -> Turns:
    return [
        {
            "speaker": turn % speakers,
            "start": start(turn),
            "end": start(turn) + 0.35 * size,
            "words": " ".join(map(word, range(turn * size, (turn + 1) * size))) + ".",
        }
        for turn in range(words // size)
    ]


def _letters(number: int) -> str:
    return "".join("bacedifogu"[int(digit)] for digit in f"{number:03}")


SHAPES: dict[str, Callable[[int], Turns]] = {
    "ordinary": _turns,
    "every word distinct": lambda words: _turns(words, lambda n: _letters(words + n)),
    "one word repeated": lambda words: _turns(words, lambda _: "budget"),
    "one giant turn": lambda words: _turns(words, size=words),
    "all turns at one instant": lambda words: _turns(words, start=lambda _: 0.0),
    "1,000 speakers": lambda words: _turns(words, speakers=1000),
    "a gap of a year": lambda words: _turns(words, start=lambda turn: 4.0 * turn + _YEAR * (turn > 50)),
}


def at_the_limits() -> dict[str, Turns]:
    """100,000 turns, 500,000 words and 1,000 speakers."""
    timed_words = [
        turn | {"words": [{"text": w, "start": int(turn["start"])} for w in turn["words"].split()]}
        for turn in _turns(500_000, size=5, speakers=1000)
    ]
    spaced = _turns(500_000, lambda n: _letters(n), 5, lambda turn: 45.0 * turn, 1000)
    return {"timed words": timed_words, "distinct words, turns 45 s apart": spaced}
