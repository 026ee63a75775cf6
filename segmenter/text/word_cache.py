"""What is known of each word, kept from one meeting to the next within a fixed size."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")

LONGEST_WORD = 40
MOST_WORDS = 60_000


class WordCache(dict[str, Value]):
    """A plain dictionary on a hit, which is several times quicker than `lru_cache`. When full, it starts again."""

    def __init__(self, compute: Callable[[str], Value]) -> None:
        self._compute = compute

    def __missing__(self, word: str) -> Value:
        value = self._compute(word)
        if len(word) <= LONGEST_WORD:
            if len(self) >= MOST_WORDS:
                self.clear()
            self[word] = value
        return value
