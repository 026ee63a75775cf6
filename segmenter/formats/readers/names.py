"""Speakers' names at the start of lines: `Ana: words`. Decided once for a file, so `Agenda: ...` stays speech."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from segmenter.formats.readers.pieces import Piece
from segmenter.text.languages.english.stop_words import STOP_WORDS
from segmenter.text.tokens import ends_sentence

LONGEST_NAME = 80

_PREFIX = re.compile(
    r"(?:>>|[-•] )?\s?(?:"
    r"(?:\[\[?|\()(?P<tag>speaker[ _]?[\w?]{1,4})(?:\]\]?|\)):?"
    r"|\*\*(?P<bold>[^*:]{1,80})(?::\*\*|\*\*:)"
    r"|\[(?P<bracketed>[^\[\]:]{1,80})\]:"
    r"|(?P<plain>[^:：]{1,80})(?:：|:(?!//|\d\d|:)(?P<space>\s|$)?))\s*+",
    re.IGNORECASE,
)
# Only a layout in which nearly every line has one makes these names: `Ana - words`, `[Ana] words`.
_LOOSE_PREFIX = re.compile(
    r"(?:[\[<](?P<enclosed>[^\[\]<>]{1,80})[\]>] |(?P<cell>[^\t]{1,80})\t|(?P<plain>[^|]{1,80}?)(?: [-–—|] |  ))\s*+"
)
_LOOSE_SHARE = 0.8
_HEADINGS = re.compile(
    r"agenda|notes?|questions?|answer|action( items?)?|(item|step|topic|part)( \w+)?|summary|title|date|time|"
    r"attendees|participants|present|location|subject|duration|meeting( (title|name|date|participants))?|"
    r"transcript|update|example|decision|"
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


def trails_off(label: str) -> bool:
    """Whether it ends as the speech before a time does, such as `let's meet at`."""
    return label.rpartition(" ")[2] in STOP_WORDS and " " in label


def recurring(names: Iterable[str | None]) -> set[str]:
    return {name for name, uses in Counter(names).items() if name and uses > 1}


def _name_in(found: re.Match[str]) -> str:
    return " ".join((found["tag"] or found["bold"] or found["bracketed"] or found["plain"]).split())


def label_in(text: str) -> str | None:
    """The name that this line may open with."""
    found = _PREFIX.match(text)
    return name if found and could_be_name(name := _name_in(found)) else None


def _loose_labels(pieces: Sequence[Piece]) -> dict[int, tuple[str, int]]:
    found = {index: match for index, piece in enumerate(pieces) if (match := _LOOSE_PREFIX.match(piece.text))}
    labels = {index: ((m["enclosed"] or m["cell"] or m["plain"]).strip(), m.end()) for index, m in found.items()}
    again = recurring(name for name, _ in labels.values())
    labels = {
        index: (name, speech)
        for index, (name, speech) in labels.items()
        if not ends_sentence(name) and (name in again or " " not in name or looks_like_name(name))
    }
    turns = max(labels, default=0) - min(labels, default=0) + 1
    return labels if again and len(labels) >= _LOOSE_SHARE * turns and 4 * turns > len(pieces) else {}


def _labels(pieces: Sequence[Piece]) -> dict[int, tuple[str, int]]:
    """For each piece with a likely name: the name, and where its speech begins."""
    found = {index: match for index, piece in enumerate(pieces) if (match := _PREFIX.match(piece.text))}
    names = {i: _name_in(match) for i, match in found.items()}
    uses = Counter(names.values())
    plausible = {name for name in uses if could_be_name(name)}
    if len(found) == len(pieces):
        plausible |= {name for name in uses if name and (uses[name] > 1 or 2 * len(plausible) > len(uses))}
    labels: dict[int, tuple[str, int]] = {}
    for index, name in names.items():
        cramped = found[index]["plain"] and found[index]["space"] is None and name.isascii()
        # Below a name on a line of its own comes speech, whatever it opens with.
        is_speech = index - 1 in labels and labels[index - 1][1] == len(pieces[index - 1].text)
        if name in plausible and (not (cramped or is_speech) or uses[name] > 1):
            labels[index] = (name, found[index].end())
    return labels


def take_names(pieces: Sequence[Piece], *, lead_in: int = 2) -> list[int]:
    """Move names from the text to `speaker`, and say which pieces had one.

    Where few pieces have a name, the first must come within `lead_in` pieces of the top.
    """
    labels = _labels(pieces)
    if 2 * len(labels) <= len(pieces):
        labels = _loose_labels(pieces) or labels
    # A name on a line of its own accounts for the line below it too.
    covered = len(labels) + sum(speech == len(pieces[index].text) for index, (_, speech) in labels.items())
    if 2 * covered <= len(pieces):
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
