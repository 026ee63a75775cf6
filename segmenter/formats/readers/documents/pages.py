"""The headers, footers and page numbers of a PDF, or of text that was saved from one."""

import re
from collections import Counter, deque
from itertools import pairwise

_PAGE_NUMBER = re.compile(
    r"\s*+(?:(?:page|seite|p[aá]gina) |(?=\d++ ?(?:/|of)))(\d{1,4})(?: ?(?:/|[a-z]{2,3}) ?\d{1,4})?\s*+", re.IGNORECASE
)
_NUMBER = re.compile(r"(?<![\d:])\d++(?!:)")
_LONGEST_PAGE_NUMBER = 20
_MOST_LINES = 4
# Odd and even pages may differ.
_SHARE_OF_PAGES = 0.4


def without_page_margins(lines: list[str]) -> list[str]:
    """Without the lines that open or close most pages and stand nowhere else. Their numbers may differ."""
    short = ((index, line) for index, line in enumerate(lines) if 2 < len(line.strip()) < _LONGEST_PAGE_NUMBER)
    numbered = {index: int(found[1]) for index, line in short if (found := _PAGE_NUMBER.fullmatch(line))}
    breaks = [index for index, line in enumerate(lines) if "\f" in line]
    if not breaks and len(numbered) > 1 and all(b == a + 1 for a, b in pairwise(numbered.values())):
        breaks = [index + 1 for index in numbered]
    if not breaks:
        return lines
    keys = [_NUMBER.sub("#", " ".join(line[:300].split())) for line in lines]
    pages = [deque(i for i in range(first, stop) if keys[i]) for first, stop in pairwise([0, *breaks, len(lines)])]
    uses, count, margins = Counter(keys), sum(map(bool, pages)), set()
    for edge, take in [(0, deque.popleft), (-1, deque.pop)] * _MOST_LINES:
        outermost = Counter(keys[page[edge]] for page in pages if page)
        for page in filter(None, pages):
            key = keys[page[edge]]
            recurs = outermost[key] >= max(2, _SHARE_OF_PAGES * count) and uses[key] <= count + 1
            if recurs or page[edge] in numbered or (count == 1 and key in ("#", "- # -")):
                margins.add(take(page))
    return [line for index, line in enumerate(lines) if index not in margins]
