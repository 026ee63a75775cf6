"""Lines of text from a parser's stream of tags, so that no tree is built."""

import re
from collections.abc import Mapping
from typing import ClassVar

CLOCK_ALONE = re.compile(r"[\[(]?\d{1,3}(:\d\d){1,2}[\])]?")


class Collector:
    """A parser target for lxml. A block is a line, and a table's row is a line with tabs."""

    BLOCKS: ClassVar[frozenset[str]]
    CELLS: ClassVar[frozenset[str]]
    HIDDEN: ClassVar[frozenset[str]]
    # What an opening tag stands for, such as a line break.
    SIGNS: ClassVar[dict[str, str]]

    def __init__(self) -> None:
        self._parts = ["\n"]
        self._hidden = self._cells = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._hidden += tag in self.HIDDEN
        self._cells += tag in self.CELLS
        if tag in self.BLOCKS:
            self._end_line()
        if sign := self.SIGNS.get(tag):
            self.add(sign)

    def end(self, tag: str) -> None:
        self._hidden -= tag in self.HIDDEN
        if tag in self.CELLS:
            self._cells -= 1
            self.add("\t")
        elif tag in self.BLOCKS:
            self._end_line()

    def close(self) -> str:
        return "".join(self._parts[1:])

    def add(self, text: str) -> None:
        if self._hidden or (text == " " and self._parts[-1].endswith(("\n", " "))):
            return
        # Styles, not spaces, may be all that parts a time from the name beside it.
        if self._ends_in_word() and CLOCK_ALONE.fullmatch(text):
            text = f" {text} "
        if text:
            self._parts.append(text.replace("\n", " ") if self._cells else text)

    def _ends_in_word(self) -> bool:
        return self._parts[-1][-1].isalpha()

    def _end_line(self) -> None:
        if not self._parts[-1].endswith("\n"):
            self.add("\n")
