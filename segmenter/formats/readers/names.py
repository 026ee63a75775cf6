"""Speakers' names at the start of lines: `Ana: words`. Decided once for a file, so `Agenda: ...` stays speech."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from segmenter.formats.readers.pieces import Piece
from segmenter.text.languages.english.stop_words import STOP_WORDS

LONGEST_NAME = 80

_PREFIX = re.compile(
    r"(?:>>|[-•] )?\s?(?:"
    r"\[\[?(?P<tag>speaker[ _]?\w{1,4})\]\]?:?"
    r"|\*\*(?P<bold>[^*:]{1,80})(?::\*\*|\*\*:)"
    r"|\[(?P<bracketed>[^\[\]:]{1,80})\]:"
    r"|(?P<plain>[^:：]{1,80})(?:：|:(?!//|\d\d|:)(?P<space>\s|$)?))\s*+",
    re.IGNORECASE,
)
_HEADINGS = re.compile(
    r"agenda|notes?|questions?|answer|action( items?)?|(item|step|topic|part)( \w+)?|summary|title|date|time|"
    r"attendees|participants|present|location|subject|duration|meeting|transcript|update|example|decision|"
    r"warning|reminder|to-?do|next( steps?| up)?|first|second|third|finally|(exported|generated|recorded)\b.*",
    re.IGNORECASE,
)
_MOST_NAME_WORDS = 4


def could_be_name(label: str) -> bool:
    """Real names are in any case and hold any sign, so this only rules out what reads as a sentence."""
    words = label.split()
    common = sum(word.strip(",.") in STOP_WORDS or word == "I" for word in words[1:])
    opens_common = bool(words) and words[0].lower().strip(",") in STOP_WORDS
    reads_as_sentence = common >= 2 or (common == 1 and opens_common) or label.endswith(("?", "!"))
    return 0 < len(label) <= LONGEST_NAME and not reads_as_sentence and not _HEADINGS.fullmatch(label)


def looks_like_name(label: str) -> bool:
    words = label.split()
    return could_be_name(label) and len(words) <= _MOST_NAME_WORDS and not words[-1][0].islower()


def _labels(pieces: Sequence[Piece]) -> dict[int, tuple[str, int]]:
    """For each piece with a likely name: the name, and where its speech begins."""
    found = {index: match for index, piece in enumerate(pieces) if (match := _PREFIX.match(piece.text))}
    names = {i: (m["tag"] or m["bold"] or m["bracketed"] or m["plain"]).strip() for i, m in found.items()}
    uses = Counter(names.values())
    plausible = {name for name in uses if could_be_name(name)}
    if len(found) == len(pieces):
        plausible |= {name for name in uses if name and (uses[name] > 1 or 2 * len(plausible) > len(uses))}
    labels = {}
    for index, name in names.items():
        cramped = found[index]["plain"] and found[index]["space"] is None and name.isascii()
        if name in plausible and (not cramped or uses[name] > 1):
            labels[index] = (name, found[index].end())
    return labels


def take_names(pieces: Sequence[Piece], *, lead_in: int = 2) -> list[int]:
    """Move names from the text to `speaker`, and say which pieces had one.

    Where few pieces have a name, the first must come within `lead_in` pieces of the top.
    """
    labels = _labels(pieces)
    if 2 * len(labels) <= len(pieces):
        uses = Counter(name for name, _ in labels.values())
        labels = {i: label for i, label in labels.items() if looks_like_name(label[0]) or uses[label[0]] > 2}
        numbered = any(name.lower().startswith("speaker") for name, _ in labels.values())
        if not numbered and (len(labels) < 2 or min(labels) > lead_in):
            return []
    for index, (name, speech) in labels.items():
        pieces[index].speaker, pieces[index].text = name, pieces[index].text[speech:]
    return list(labels)


def carry_names(pieces: Sequence[Piece]) -> None:
    """Give a nameless piece to whoever spoke last."""
    for before, piece in pairwise(pieces):
        if piece.speaker is None:
            piece.speaker = before.speaker
