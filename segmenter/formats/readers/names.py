"""Speakers' names at the start of lines: `Ana: words`. Decided once for a file, so `Agenda: ...` stays speech."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from segmenter.formats.readers.pieces import Piece
from segmenter.text.languages.english import STOP_WORDS
from segmenter.text.tokens import ends_sentence

LONGEST_NAME = 80
# Labels in the same place of every turn are speakers if this share of them look like names.
NAMED_SHARE = 0.6
# If labels are further apart than this many lines, on average, they do not open turns.
LONGEST_TURN_LINES = 8

_PREFIX = re.compile(
    r"(?:>>|[-•] )?\s?(?:"
    r"(?:\[\[?|\()(?P<tag>speaker[ _]?[\w?]{1,4})(?:\]\]?|\)):?"
    r"|\*\*(?P<bold>[^*:]{1,80})(?::\*\*|\*\*:)"
    r"|\[(?P<bracketed>[^\[\]:]{1,80})\]:"
    r"|(?P<plain>[^:：]{1,80})(?:：|:(?!//|\d\d|:)(?P<space>\s|$)?))\s*+",
    re.IGNORECASE,
)
# These mark names only if nearly every line has one: `Ana - words`, `[Ana] words`.
_LOOSE_PREFIXES = (
    r"(?:- ?)?[\[<(]([^\[\]<>]{1,80}?)[\]>)] \s*+",
    *(rf"(.{{1,80}}?){separator}\s*+" for separator in ("\t", " [-–—] ", r" \| ", "  ", "> ")),
    # Text saved from a PDF keeps nothing of the cell or the bold type that set off a name.
    r"((?:[A-ZÀ-Þ][a-zß-ÿ]{1,30}+ ){2})(?=\w)",
)
_LINES_TO_JUDGE = 200
_LOOSE_SHARE = 0.8
_WRAPPED_LINE = range(60, 130)
_HEADINGS = re.compile(
    r"agenda|notes?|questions?|answer|action( items?)?|(item|step|topic|part)( \w+)?|summary|title|date|time|"
    r"attendees|participants|present|location|subject|duration|meeting( (title|name|date|participants))?|"
    r"transcript|update|example|decision|"
    r"warning|reminder|to-?do|next( steps?| up)?|first|second|third|finally|(exported|generated|recorded)\b.*",
    re.IGNORECASE,
)
_MOST_NAME_WORDS = 4
_MOST_HEADER_WORDS = 10
_ENDS_WITH_INITIAL = re.compile(r" (?:[A-Z]|Jr|Sr|Inc|Ltd|Co)\.$|\)$")
_AFFILIATION = re.compile(r" ?[(|].*")


def could_be_name(label: str) -> bool:
    """Real names are in any case and hold any sign, so this only rules out what reads as a sentence."""
    if not 0 < len(label) <= LONGEST_NAME:
        return False
    words = label.split()
    common = sum(word.strip(",.") in STOP_WORDS or word == "I" for word in words[1:])
    opens_common = bool(words) and words[0].lower().strip(",") in STOP_WORDS
    # whisper.cpp calls a voice that it cannot place `speaker ?`.
    exclaims = label.endswith(("?", "!")) and label != "speaker ?"
    reads_as_sentence = common >= 2 or (common == 1 and opens_common) or exclaims
    return not reads_as_sentence and not _HEADINGS.fullmatch(label)


def looks_like_name(label: str) -> bool:
    """Stricter than `could_be_name`: a few words, of which the last is not in lower case."""
    if not could_be_name(label):
        return False
    words = label.split()
    return len(words) <= _MOST_NAME_WORDS and not words[-1].islower()


def as_name(text: str) -> str | None:
    """The text without its colon, unless it is too long for a name or ends as speech does."""
    name = text.rstrip(":： ")
    if len(name) > LONGEST_NAME or len(name.split()) > _MOST_HEADER_WORDS or ": " in name:
        return None
    is_speech = ends_sentence(name) and not _ENDS_WITH_INITIAL.search(name[-8:])
    return None if is_speech or name.endswith((",", "…")) else name or None


def name_weights(labels: Sequence[str]) -> list[float]:
    """From 0 to 1, how likely each is a name. Any one or two words get 0.4, since many scripts have no capitals."""
    weights = dict.fromkeys(recurring(labels), 1.0)
    for label in set(labels) - weights.keys():
        is_name = label < "\u0590" and looks_like_name(_AFFILIATION.sub("", label))
        weights[label] = 1.0 if is_name else 0.4 * (label.count(" ") < 2)
    return [weights[label] for label in labels]


def are_names(labels: Sequence[str]) -> bool:
    """Whether what stands in the same place of every turn is its speaker."""
    if recurring(labels):
        return sum(name_weights(labels)) >= NAMED_SHARE * len(labels)
    # If none recurs, they may be headings or counters, so full names without digits are required.
    full = sum(" " in label and label[0].isupper() for label in labels)
    return 3 * full > len(labels) > 1 and all(looks_like_name(it) and not any(map(str.isdigit, it)) for it in labels)


def trails_off(label: str) -> bool:
    """Whether it ends in a stop word, as speech does before a time: `let's meet at`."""
    return label.rpartition(" ")[2] in STOP_WORDS and " " in label


def recurring(names: Iterable[str | None]) -> set[str]:
    return {name for name, uses in Counter(names).items() if name and uses > 1}


def _name_in(found: re.Match[str]) -> str:
    return " ".join((found["tag"] or found["bold"] or found["bracketed"] or found["plain"]).split())


def label_in(text: str, is_name: Callable[[str], bool] = could_be_name) -> str | None:
    """The name that this line may open with."""
    found = _PREFIX.match(text)
    return name if found and is_name(name := _name_in(found)) else None


def loose_labels(texts: Sequence[str]) -> dict[int, tuple[str, int]]:
    """Names with no colon, if nearly every turn has one: each with the place where its speech begins."""
    sample = texts[:: 1 + len(texts) // _LINES_TO_JUDGE]
    # A file uses one separator: the commonest, or else the earliest. Names may hold others: `Ana | Acme - words`.
    ends = {
        prefix: [found.end() for found in map(re.compile(prefix).match, sample) if found] for prefix in _LOOSE_PREFIXES
    }
    prefix = re.compile(max(ends, key=lambda prefix: (len(ends[prefix]), -sum(ends[prefix]))))
    if LONGEST_TURN_LINES * len(ends[prefix.pattern]) < len(sample):
        return {}
    found = {index: (it[1].strip(), it.end()) for index, it in enumerate(map(prefix.match, texts)) if it}
    weights = name_weights([name for name, _ in found.values()])
    labels = {
        i: label
        for (i, label), weight in zip(found.items(), weights, strict=True)
        if weight and as_name(label[0]) and ":" not in label[0]
    }
    again = recurring(name for name, _ in labels.values())
    # A title may hold a dash too, but stands apart from the turns.
    first = next((index for index, (name, _) in labels.items() if index + 1 in labels or name in again), len(texts))
    labels = {index: label for index, label in labels.items() if index >= first}
    # A line below a long one may be the rest of a wrapped turn, and needs no name.
    span = range(first, max(labels, default=-1) + 1)
    turns = sum(index in labels or len(texts[index - 1]) not in _WRAPPED_LINE or not again for index in span)
    are_most = len(labels) >= _LOOSE_SHARE * turns and 4 * len(span) > len(texts) and (again or len(labels) > 2)
    return labels if are_most and are_names([name for name, _ in labels.values()]) else {}


def _labels(pieces: Sequence[Piece]) -> dict[int, tuple[str, int]]:
    """For each piece with a likely name: the name, and where its speech begins."""
    found = {index: match for index, piece in enumerate(pieces) if (match := _PREFIX.match(piece.text))}
    names = {i: _name_in(match) for i, match in found.items()}
    uses = Counter(names.values())
    plausible = {name for name in uses if could_be_name(name)}
    if len(found) == len(pieces):
        plausible |= {name for name in uses if name and (uses[name] > 1 or 2 * len(plausible) > len(uses))}
        plausible -= {name for name in uses if uses[name] == 1 and _HEADINGS.fullmatch(name)}
    labels: dict[int, tuple[str, int]] = {}
    for index, name in names.items():
        match = found[index]
        cramped = match["plain"] and match["space"] is None and match[0].isascii()
        # Below a name on a line of its own comes speech, whatever it opens with.
        is_speech = index - 1 in labels and labels[index - 1][1] == len(pieces[index - 1].text)
        if name in plausible and (not (cramped or is_speech) or uses[name] > 1):
            labels[index] = (name, match.end())
    return labels


def take_names(pieces: Sequence[Piece], *, lead_in: int = 2) -> list[int]:
    """Move names from the text to `speaker`, and say which pieces had one.

    Where few pieces have a name, the first must come within `lead_in` pieces of the top.
    """
    labels = _labels(pieces)
    if 2 * len(labels) <= len(pieces):
        labels = loose_labels([piece.text for piece in pieces]) or labels
    # A name on a line of its own accounts for the line below it too.
    covered = len(labels) + sum(speech == len(pieces[index].text) for index, (_, speech) in labels.items())
    if 2 * covered <= len(pieces):
        uses = Counter(name for name, _ in labels.values())
        likely = {name for name in uses if uses[name] > 2 or looks_like_name(name)}
        labels = {index: label for index, label in labels.items() if label[0] in likely}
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
