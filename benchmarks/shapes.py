"""The options that are timed, and invented meetings in shapes that make naive code quadratic."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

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


def distinct_words(words: int, first: int) -> Turns:
    return _turns(words, lambda n: _letters(first + n))


def _chinese(number: int) -> str:
    return chr(0x4E00 + number * number % 1499) + chr(0x5E00 + number % 97)


def _agenda(items: int) -> list[str]:
    return [f"{_letters(7 * item)}ing {_letters(7 * item + 1)}ing" for item in range(items)]


class Shape(NamedTuple):
    # From a number of words.
    turns: Callable[[int], Turns]
    options: Mapping[str, Any] = MappingProxyType({})


SHAPES = {
    "ordinary": Shape(_turns),
    "every word distinct": Shape(lambda words: distinct_words(words, first=words)),
    "one word repeated": Shape(lambda words: _turns(words, lambda _: "budget")),
    "one word of combining marks": Shape(lambda words: _turns(1000, lambda n: "a" + "\u0323\u0301" * words * (n == 0))),
    "one giant turn, split": Shape(lambda words: _turns(words, size=words), {"split_turns": True}),
    "all turns at one instant": Shape(lambda words: _turns(words, start=lambda _: 0.0)),
    "1,000 speakers": Shape(lambda words: _turns(words, speakers=1000)),
    "a gap of a year": Shape(lambda words: _turns(words, start=lambda turn: 4.0 * turn + _YEAR * (turn > 50))),
    "Chinese": Shape(lambda words: _turns(words, _chinese), {"language": "zh"}),
    "200 agenda items": Shape(_turns, {"agenda": _agenda(200)}),
    "500 pins": Shape(_turns, {"pinned": [{"turn": 2 * pin} for pin in range(500)]}),
    "chapters of at most a minute": Shape(_turns, {"max_seconds": 60}),
    "live": Shape(_turns, {"live": True}),
}
OPTIONS: dict[str, dict[str, Any]] = {
    "none": {},
    '`titles: "none"`': {"titles": "none"},
    "`split_turns`": {"split_turns": True},
    "`subtopics`": {"subtopics": True},
    "`explain`": {"explain": True},
    "`agenda`, 10 items": {"agenda": _agenda(10)},
    "`live`": {"live": True},
    '`method: "paper"`': {"method": "paper"},
}


def at_the_limits() -> dict[str, Turns]:
    """100,000 turns, 500,000 words and 1,000 speakers."""
    timed_words = [
        turn | {"words": [{"text": w, "start": int(turn["start"])} for w in turn["words"].split()]}
        for turn in _turns(500_000, size=5, speakers=1000)
    ]
    spaced = _turns(500_000, lambda n: _letters(n), 5, lambda turn: 45.0 * turn, 1000)
    return {"timed words": timed_words, "distinct words, turns 45 s apart": spaced}
