"""The lists of objects in a JSON document, at any depth, and how much speech each holds."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from segmenter.formats.readers.tables.layout import columns_of_contents
from segmenter.formats.readers.vendors.fields import (
    ALTERNATIVES,
    MOST_KEYS,
    Key,
    bare,
    find_keys,
    label_of,
    only_speech,
    values_at,
)
from segmenter.limits import Limits, enforce
from segmenter.text.tokens import UNSPACED_LETTER

_SAMPLE = 24
_ROWS_TO_JUDGE = 50
_MOST_LISTINGS = 200
_SENTENCE_END = re.compile(r"[.?!。？！]\n")
_WORDLESS = re.compile(r"\n[.,;:?!\s]*(?=\n)")


@dataclass(eq=False)
class Listing:
    """All the objects at one path. Those of `segments[].words[]` are one listing, whichever segment they are in."""

    entries: list[dict[str, Any]]
    parent: "Listing | None" = None
    name: str = ""
    # For each entry, the index of the parent's entry that holds it.
    owners: list[int] = field(default_factory=list)
    is_list: bool = False

    @property
    def sample(self) -> list[dict[str, Any]]:
        return self.entries[:_SAMPLE] + self.entries[_SAMPLE :: len(self.entries) // _SAMPLE + 1] + self.entries[-1:]

    @cached_property
    def keys(self) -> dict[str, list[Key]]:
        return find_keys(self.sample, self.name)

    def has(self, *roles: str) -> bool:
        return all(role in self.keys for role in roles)

    @property
    def lineage(self) -> "list[Listing]":
        """Itself, and the listings around it."""
        return [self, *(self.parent.lineage if self.parent else ())]

    @cached_property
    def path(self) -> str:
        return f"{self.parent.path}.{bare(self.name)}" if self.parent else ""

    def is_text_at(self, end_of_path: str) -> bool:
        return self.is_list and self.has("text") and self.path.endswith(f".{end_of_path}")

    def values(self, role: str, *, least_certain: bool = False) -> list[Any]:
        """Each entry's value under the likeliest key that it has for this role."""
        keys = self.keys.get(role, [])[:3]
        values: list[Any] = [None] * len(self.entries)
        for number, key in enumerate(keys[::-1] if least_certain else keys):
            found = values_at(self.entries, key.path)
            values = [b if a is None or a == "" else a for a, b in zip(values, found, strict=True)] if number else found
        return values

    def holder(self, role: str) -> "Listing | None":
        """This listing or the nearest around it that has the role. A whole file's `name` is no speaker."""
        return next((listing for listing in self.lineage if listing.is_list and listing.has(role)), None)

    def labels(self, role: str, *, least_certain: bool = False) -> list[str | None]:
        """Each entry's speaker or channel, which may be that of an object around it."""
        if self.parent is None or self.holder(role) in (self, None):
            return list(map(label_of, self.values(role, least_certain=least_certain)))
        above = self.parent.labels(role, least_certain=least_certain)
        return [above[owner] for owner in self.owners]

    def supply(self, role: str, values: Iterable[tuple[int, Any]]) -> None:
        """Give the entries at these indices a value that the file only implies."""
        for index, value in values:
            self.entries[index][role] = value
        self.keys[role] = [Key((role,))]

    @cached_property
    def texts(self) -> list[str]:
        """A spreadsheet makes a number of the word `40`."""
        return [str(text) if type(text) in (str, int, float) else "" for text in self.values("text")]

    @cached_property
    def letters(self) -> int:
        text = "".join(self.texts)
        return len(text) - text.count(" ")

    @cached_property
    def is_words(self) -> bool:
        """Whether its entries are words or parts of words. A few words, such as places, hold a space."""
        texts = [text.strip() for text in self.texts[:200]]
        phrases = sum(" " in text or (len(text) > 6 and text[1:2] >= "\u0e00") for text in texts)
        return 10 * phrases < len(texts)

    def is_inside(self, outer: "Listing") -> bool:
        """Whether it is a list in the entries of `outer`, or in their best alternative."""
        in_alternative = self.parent and self.parent.parent is outer and bare(self.parent.name) in ALTERNATIVES
        return self.is_list and bool(self.parent is outer or in_alternative)

    def location(self, index: int) -> list[str | int]:
        if self.parent is None:
            return []
        owner = self.owners[index]
        own: list[str | int] = [index - self.owners.index(owner)] if self.is_list else []
        return [*self.parent.location(owner), *([self.name] if self.name else []), *own]

    def add(self, members: list[Any], owner: int) -> None:
        self.entries += members
        self.owners += [owner] * len(members)

    def children(self, limits: Limits) -> Iterator["Listing"]:
        fields = {key.path[0] for keys in self.keys.values() for key in keys} if self.is_list else set()
        items = (item for entry in self.sample for item in islice(entry.items(), MOST_KEYS))
        for name in islice(dict.fromkeys(name for name, value in items if isinstance(value, dict | list)), MOST_KEYS):
            child, most = Listing([], self, name), 1 if bare(name) in ALTERNATIVES else None
            rows = Listing([], self, name, is_list=True)
            for owner, entry in enumerate(self.entries):
                value = entry.get(name)
                if isinstance(value, dict) and next(iter(value), "").isdecimal():
                    value = list(value.values())
                if isinstance(value, dict) and name not in fields:
                    child.add([value], owner)
                elif isinstance(value, list) and value and _is_row(value[0]):
                    rows.add(value, owner)
                elif isinstance(value, list):
                    if value and isinstance(value[0], list):
                        value = [member for inner in value if isinstance(inner, list) for member in inner]
                    child.add([member for member in value[:most] if isinstance(member, dict)], owner)
                    child.is_list = True
            if rows.entries and not child.entries:
                child = replace(rows, entries=_with_keys(rows.entries, limits))
            if child.entries:
                child.entries = only_speech(child.entries, child.sample) if child.is_list else child.entries
                yield child


def _is_row(value: Any) -> bool:
    return isinstance(value, list) and len(value) in (3, 4) and not any(isinstance(it, dict | list) for it in value)


def _with_keys(rows: list[Any], limits: Limits) -> list[dict[str, Any]]:
    """Timed text as rows with no keys, such as Watson's `["hello", 1.0, 1.4]`. Nothing if the rows are no such text."""
    top = [list(map(str, row)) for row in rows[:_ROWS_TO_JUDGE] if _is_row(row) and None not in row]
    columns = columns_of_contents(top, has_header=False)
    if columns is None or columns.end is None:
        return []
    enforce(limits, "words", len(rows), at_least=True)
    roles = {columns.start: "start", columns.end: "end", columns.text: "text", columns.speaker: "speaker"}
    keys = [roles.get(index, "") for index in range(columns.width)]
    return [dict(zip(keys, row, strict=False)) if isinstance(row, list) else {} for row in rows]


def _lend_text(parts: Listing) -> None:
    """Timed entries may keep their text in a list of untimed parts, as YouTube's json3 does."""
    whole = parts.parent
    if whole and whole.is_list and whole.has("start") and not whole.has("text") and not parts.has("start"):
        # Parts carry their own spaces, or are in a script that has none.
        joint = "" if any(text[:1] == " " or UNSPACED_LETTER.match(text) for text in parts.texts) else " "
        groups = groupby(zip(parts.owners, parts.texts, strict=True), itemgetter(0))
        whole.supply("text", ((owner, joint.join(text for _, text in pairs)) for owner, pairs in groups))


def find_listings(document: Any, limits: Limits) -> list[Listing]:
    """The shallowest first."""
    waiting = deque(Listing([{"": document}]).children(limits))
    listings: list[Listing] = []
    while waiting and len(listings) < _MOST_LISTINGS:
        listing = waiting.popleft()
        listings.append(listing)
        if listing.is_list and "text" in listing.keys:
            _lend_text(listing)
        waiting.extend(islice(listing.children(limits), _MOST_LISTINGS - len(listings) - len(waiting)))
    return listings


def refuse_too_much(listing: Listing, limits: Limits) -> None:
    """Before the entries are read. Words are grouped into turns until a sentence ends."""
    text = "\n".join(["", *listing.texts, ""])
    spoken = len(listing.entries) - _WORDLESS.subn("", text)[1]
    enforce(limits, "turns", _SENTENCE_END.subn("", text)[1] if listing.is_words else spoken, at_least=True)
    enforce(limits, "words", spoken if listing.is_words else len(text.split(None, limits.max_words)), at_least=True)
