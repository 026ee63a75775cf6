"""Speakers' names at the start of lines: `Ana: words`. Decided once for a file, so `Agenda: ...` stays speech."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from segmenter.formats.readers.pieces import Piece
from segmenter.text.languages.english import STOP_WORDS
from segmenter.text.tokens import ends_sentence

LONGEST_NAME = 80
# A place in a layout holds names if this share of what stands there is like one.
NAMED_SHARE = 0.6

_PREFIX = re.compile(
    r"(?:>>|[-•] )?\s?(?:"
    r"(?:\[\[?|\()(?P<tag>speaker[ _]?[\w?]{1,4})(?:\]\]?|\)):?"
    r"|\*\*(?P<bold>[^*:]{1,80})(?::\*\*|\*\*:)"
    r"|\[(?P<bracketed>[^\[\]:]{1,80})\]:"
    r"|(?P<plain>[^:：]{1,80})(?:：|:(?!//|\d\d|:)(?P<space>\s|$)?))\s*+",
    re.IGNORECASE,
)
# Only a layout in which nearly every line has one makes these names: `Ana - words`, `[Ana] words`.
_LOOSE_PREFIXES = (
    r"(?:- ?)?[\[<(]([^\[\]<>]{1,80}?)[\]>)] \s*+",
    *(rf"(.{{1,80}}?){separator}\s*+" for separator in ("\t", " [-–—] ", r" \| ", "  ", "> ")),
    # A PDF keeps nothing of the cell or the bold type that sets off a name.
    r"((?:[A-ZÀ-Þ][a-zß-ÿ]{1,30}+ ){2})(?=\w)",
)
_LINES_TO_JUDGE = 200
_LOOSE_SHARE = 0.8
_HEADINGS = re.compile(
    r"agenda|notes?|questions?|answer|action( items?)?|(item|step|topic|part)( \w+)?|summary|title|date|time|"
    r"attendees|participants|present|location|subject|duration|meeting( (title|name|date|participants))?|"
    r"transcript|update|example|decision|"
    r"warning|reminder|to-?do|next( steps?| up)?|first|second|third|finally|(exported|generated|recorded)\b.*",
    re.IGNORECASE,
)
_TRANSCRIPT_HEADING = re.compile(
    r"\W{0,6}(?:(?:full|raw|meeting|episode|video|call) )?"
    r"(?:trans[ck]ri(?:pt|ption|ptie|pción|ção)|trascrizione|транскрипт|расшифровка|文字起こし|转录|轉錄|逐字稿)\W{0,6}",
    re.IGNORECASE,
)
_MOST_NAME_WORDS = 4
_MOST_HEADER_WORDS = 10
_ENDS_WITH_INITIAL = re.compile(r" (?:[A-Z]|Jr|Sr|Inc|Ltd|Co)\.$|\)$")
_AFFILIATION = re.compile(r" ?[(|].*")


def announces_transcript(line: str) -> bool:
    """Whether the line is the heading `Transcript`."""
    return _TRANSCRIPT_HEADING.fullmatch(line) is not None and not line.islower() and not line.endswith((".", "?"))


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
    if not could_be_name(label):
        return False
    words = label.split()
    return len(words) <= _MOST_NAME_WORDS and not (words[-1][0].islower() and words[-1].islower())


def as_name(text: str) -> str | None:
    """The name, if this can be one where a layout has a place for it."""
    name = text.rstrip(":： ")
    if len(name) > LONGEST_NAME or len(name.split()) > _MOST_HEADER_WORDS or ": " in name:
        return None
    is_speech = ends_sentence(name) and not _ENDS_WITH_INITIAL.search(name[-8:])
    return None if is_speech or name.endswith((",", "…")) else name or None


def name_weight(name: str, again: set[str]) -> float:
    """From 0 to 1, how much this is like a name. Any word or two get a little, since many scripts have no capitals."""
    if name in again or (name[0] < "\u0590" and looks_like_name(_AFFILIATION.sub("", name))):
        return 1.0
    return 0.4 * (name.count(" ") < 2)


def trails_off(label: str) -> bool:
    """Whether it ends in a small word, as speech does before a time: `let's meet at`."""
    return label.rpartition(" ")[2] in STOP_WORDS and " " in label


def recurring(names: Iterable[str | None]) -> set[str]:
    return {name for name, uses in Counter(names).items() if name and uses > 1}


def _name_in(found: re.Match[str]) -> str:
    return " ".join((found["tag"] or found["bold"] or found["bracketed"] or found["plain"]).split())


def label_in(text: str, is_name: Callable[[str], bool] = could_be_name) -> str | None:
    """The name that this line may open with."""
    found = _PREFIX.match(text)
    return name if found and is_name(name := _name_in(found)) else None


def _commonest_prefix(texts: Sequence[str]) -> re.Pattern[str]:
    """A file uses one separator, and its names may hold the others, as in `Ana | Acme - words`."""

    def merit(prefix: re.Pattern[str]) -> tuple[int, int]:
        ends = [found.end() for found in map(prefix.match, texts) if found]
        return len(ends), -sum(ends)

    return max(map(re.compile, _LOOSE_PREFIXES), key=merit)


def loose_labels(texts: Sequence[str]) -> dict[int, tuple[str, int]]:
    """Names with no colon, if nearly every turn has one: each with the place where its speech begins."""
    prefix = _commonest_prefix(texts[:: 1 + len(texts) // _LINES_TO_JUDGE])
    found = {index: match for index, text in enumerate(texts) if (match := prefix.match(text))}
    if 4 * len(found) < _LOOSE_SHARE * len(texts):
        return {}
    labels = {index: (match[1].strip(), match.end()) for index, match in found.items()}
    again = recurring(name for name, _ in labels.values())
    weights = {name: name_weight(name, again) for name in {name for name, _ in labels.values()} if as_name(name)}
    labels = {index: label for index, label in labels.items() if weights.get(label[0]) and ":" not in label[0]}
    # A title may hold a dash too, but stands apart from the turns.
    for first in list(labels)[:-1]:
        if first + 1 in labels or labels[first][0] in again:
            break
        del labels[first]
    turns = max(labels, default=0) - min(labels, default=0) + 1
    names = [name for name, _ in labels.values()]
    if len(names) < _LOOSE_SHARE * turns or 4 * turns <= len(texts):
        return {}
    are_names = sum(map(weights.__getitem__, names)) >= NAMED_SHARE * len(names)
    return labels if are_names and (again or (len(names) >= turns > 2 and are_full_names(names))) else {}


def are_full_names(labels: Sequence[str]) -> bool:
    """Where none recurs, people differ from headings and counters by having two names and no number."""
    full = sum(" " in label and label[0].isupper() for label in labels)
    return 3 * full > len(labels) and all(looks_like_name(it) and not any(map(str.isdigit, it)) for it in labels)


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
