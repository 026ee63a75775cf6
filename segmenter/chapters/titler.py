"""What the rest of the program needs of a titler."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any, Literal, NamedTuple, Protocol

from segmenter.arrays import Ints
from segmenter.features.meeting import Meeting
from segmenter.schema import Kind

Source = Literal["phrases", "stock"]

KEYWORDS = 5
# A grammar is a way to find and choose titles. Model files record its name, so what it does never changes.
_GRAMMARS = {
    "noun-phrases-1": "segmenter.chapters.titles.legacy.titler",
    "judged-phrases-1": "segmenter.chapters.titles.titler",
}


class Heading(NamedTuple):
    title: str | None
    keywords: list[str]
    source: Source | None = None
    # The chance that the title is fit to show, where that is known.
    confidence: float | None = None


class Titler(Protocol):
    """Chapter i holds the transcript's units from `edges[i]` to `edges[i + 1]`. Both give an entry a chapter."""

    def kinds(self, meeting: Meeting, edges: Ints) -> list[Kind]: ...

    def headings(self, meeting: Meeting, edges: Ints, kinds: Sequence[Kind]) -> list[Heading]: ...


def load_titler(plain: Mapping[str, Any]) -> Titler:
    """The titler that a model file holds. Raises `ValueError` or `LookupError` if it is damaged."""
    try:
        return import_module(_GRAMMARS[plain["grammar"]]).from_plain(plain)
    except (TypeError, AttributeError) as error:
        raise ValueError("damaged titler") from error
