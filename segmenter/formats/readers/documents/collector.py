"""Lines of text from a parser's stream of tags, so that no tree is built."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

CLOCK_ALONE = re.compile(r"[\[(]?\d{1,3}(:\d\d){1,2}[\])]?")


@dataclass(frozen=True)
class Tags:
    """What the tags of a markup language mean for its text."""

    blocks: frozenset[str]
    hidden: frozenset[str]
    row: str
    cells: frozenset[str]
    # What an opening tag stands for, such as a line break.
    signs: Mapping[str, str]


class Collector:
    """A parser target for lxml. A block is a line, and a table's row is a line with tabs."""

    def __init__(self, tags: Tags) -> None:
        self._tags = tags
        self._parts = ["\n"]
        self._hidden = self._cells = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._hidden += tag in self._tags.hidden
        self._cells += tag in self._tags.cells
        if tag in self._tags.blocks or tag == self._tags.row:
            self._end_line()
        if sign := self._tags.signs.get(tag):
            self._add(sign)

    def end(self, tag: str) -> None:
        self._hidden -= tag in self._tags.hidden
        if tag in self._tags.cells:
            self._cells -= 1
            self._add("\t")
        elif tag in self._tags.blocks or tag == self._tags.row:
            self._end_line()

    def data(self, text: str) -> None:
        self._add(text)

    def close(self) -> str:
        return "".join(self._parts[1:])

    def _add(self, text: str) -> None:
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
            self._add("\n")
