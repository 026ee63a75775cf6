"""What the rest of the program needs of a titler."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from segmenter.arrays import Ints
from segmenter.features.meeting import Meeting
from segmenter.schema import Kind


class Heading(NamedTuple):
    title: str | None
    keywords: list[str]


class Titler(Protocol):
    """Chapter i holds the transcript's units from `edges[i]` to `edges[i + 1]`. Each answer has an entry for each."""

    def kinds(self, meeting: Meeting, edges: Ints) -> list[Kind]: ...

    def headings(self, meeting: Meeting, edges: Ints, kinds: Sequence[Kind]) -> list[Heading]: ...


def load_titler(plain: Mapping[str, Any]) -> Titler:
    """The titler that a model file holds. Raises `ValueError` or `LookupError` if it is damaged."""
    from segmenter.chapters.titles.titler import PhraseTitler

    try:
        return PhraseTitler.from_plain(plain)
    except (TypeError, AttributeError) as error:
        raise ValueError("damaged titler") from error
