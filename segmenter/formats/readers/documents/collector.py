"""Lines of text from a parser's stream of tags, so that no tree is built."""

import re
from collections.abc import Mapping
from typing import ClassVar

from segmenter.formats.readers.documents.bold import BOLD_END, mark_bold_names
from segmenter.text.tokens import ends_sentence

CLOCK_ALONE = re.compile(r"[\[(]?\d{1,3}(:\d\d){1,2}[\])]?")

_OPENS_TURN = re.compile(r"^.{0,80}?(?:\d:\d\d|: )", re.MULTILINE)
_MOST_TURNS_IN_CELL = 2
_MOST_LINES_IN_CELL = 30
_FURTHEST_MERGE = 20


class Collector:
    """A parser target for lxml. A block is a line, and a table's row is a line with tabs."""

    BLOCKS: ClassVar[frozenset[str]]
    CELLS: ClassVar[frozenset[str]]
    HIDDEN: ClassVar[frozenset[str]]
    # A tag whose text is left out though the document shows it, and so counts towards a warning.
    ASIDE: ClassVar[str]
    # What an opening tag stands for, such as a line break.
    SIGNS: ClassVar[dict[str, str]]

    def __init__(self) -> None:
        self._parts = ["\n"]
        self._hidden = self._asides = self._left_out = 0
        # For each cell of the open row: its first part, and how many columns and rows it spans.
        self._cells: list[list[int]] = []
        # For each column, how many more rows a cell above covers.
        self._covered: dict[int, int] = {}

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._hidden += tag in self.HIDDEN
        self._asides += tag == self.ASIDE
        if tag in self.BLOCKS or tag in self.CELLS:
            self._end_line()
        if tag == "tr":
            # A row around this one only lays out the page, so its lines stay as they are.
            self._cells = []
        elif tag in self.CELLS:
            self._cells.append([len(self._parts), *(span(attributes.get(key)) for key in ("colspan", "rowspan"))])
        self.add(self.SIGNS.get(tag, ""))

    def end(self, tag: str) -> None:
        self._hidden -= tag in self.HIDDEN
        self._asides -= tag == self.ASIDE
        if tag == "tr" and self._cells:
            self._end_row()
        if tag in self.BLOCKS:
            self._end_line()

    def close(self) -> tuple[str, int]:
        return mark_bold_names("".join(self._parts[1:])), self._left_out

    def add(self, text: str) -> None:
        self._left_out += len(text.strip()) if self._asides else 0
        if self._hidden or not text or (text in (" ", BOLD_END) and self._parts[-1].endswith(("\n", text))):
            return
        # Styles, not spaces, may be all that parts a time from the name beside it.
        self._parts.append(f" {text} " if CLOCK_ALONE.fullmatch(text) and self._ends_in_word() else text)

    def _ends_in_word(self) -> bool:
        return "".join(part[-2:] for part in self._parts[-2:]).rstrip(BOLD_END)[-1:].isalpha()

    def _end_line(self) -> None:
        if not self._parts[-1].endswith("\n"):
            self.add("\n")

    def _end_row(self) -> None:
        cells, self._cells = self._cells, []
        stops = [*(first for first, _, _ in cells[1:]), len(self._parts)]
        texts = [
            "".join(self._parts[cell[0] : stop]).replace(BOLD_END, "") for cell, stop in zip(cells, stops, strict=True)
        ]
        is_only_cell = len(cells) == cells[0][1] == 1 and not self._covered
        if self._hidden or is_only_cell or any(map(holds_turns, texts)):
            return
        row: list[str] = []
        covered, self._covered = self._covered, {at: rows - 1 for at, rows in self._covered.items() if rows > 1}
        for text, (_, columns, rows) in zip(texts, cells, strict=True):
            columns = min(columns, _FURTHEST_MERGE)
            while len(row) in covered:
                row.append("")
            if rows > 1 and len(row) < _FURTHEST_MERGE:
                self._covered |= dict.fromkeys(range(len(row), len(row) + columns), rows - 1)
            # Speech is usually in the last column, so it goes to the last of those that were merged.
            text, blanks = " ".join(text.split()), [""] * (columns - 1)
            row += [*blanks, text] if ends_sentence(text[-20:]) else [text, *blanks]
        self._parts[cells[0][0] :] = ["\t".join(row) + "\n"]


def span(attribute: str | None) -> int:
    return max(int(attribute), 1) if attribute and attribute.isdecimal() and len(attribute) < 4 else 1


def holds_turns(cell: str) -> bool:
    """Whether the cell frames a whole transcript."""
    return cell.count("\n") > _MOST_LINES_IN_CELL or len(_OPENS_TURN.findall(cell)) > _MOST_TURNS_IN_CELL
