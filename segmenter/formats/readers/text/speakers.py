"""Names that no colon marks: beside a header's time, or on a line of their own."""

import re
from itertools import pairwise

from segmenter.formats.readers.names import (
    NAMED_SHARE,
    are_names,
    as_name,
    could_be_name,
    looks_like_name,
    loose_labels,
    name_weights,
    recurring,
)
from segmenter.formats.readers.text.lines import Line
from segmenter.formats.readers.text.stamps import Stamp

_FEW_NAMED_SHARE = 0.1

# The index of the line that would name a header, and the text there.
Place = tuple[int, str] | None
_COUNTER = re.compile(r" \[\d{1,4}\]$")
_BEFORE_ROLE = re.compile(r"[,;] | (?:--?|[–—|]) | \(")
_LONGEST_ROLE = 250
_MOST_NAME_WORDS = 4
# With this many turns, recurring names need not head a quarter of the lines.
_MANY_TURNS = 8
_REGULAR_SHARE = 0.9


def name_headers(headers: list[Stamp], lines: list[Line]) -> set[int]:
    """Give the headers their names. Returns the indices of all the lines that headers are made of."""
    taken = {header.index for header in headers}
    if 2 * sum(header.name is not None for header in headers) < len(headers):
        places = max(_places(headers, lines, taken), key=_share_of_names)
        if _share_of_names(places) >= NAMED_SHARE and not _also_stand_elsewhere(places, lines, taken):
            for header, place in zip(headers, places, strict=True):
                if place and (name := as_name(place[1])):
                    header.name, header.text = name, "" if place[0] == header.index else header.text
                    taken.add(place[0])
    _take_repeats(headers, lines, taken)
    return taken


def _places(headers: list[Stamp], lines: list[Line], stamped: set[int]) -> list[list[Place]]:
    """What stands after, below and above each header's time. A line counts only if both its turns keep some speech."""
    free, again = set(range(len(lines))) - stamped, recurring(header.text for header in headers)
    bare = {header.index for header in headers if not header.text}
    after, below, above = places = [list[Place]([None] * len(headers)) for _ in range(3)]
    for number, header in enumerate(headers):
        if header.name:
            continue
        at = header.index
        if at + 1 in free:
            # `0:00 Budget` above `Ana: words` is a section's title.
            is_title = lines[at + 1].label and not (header.style.separator or header.text.endswith(":"))
            is_title = is_title or (lines[at].is_heading and not again)
            after[number] = (at, header.text) if header.text and not is_title else None
            below[number] = (at + 1, lines[at + 1].text) if at in bare and at + 2 in free else None
        above[number] = (at - 1, lines[at - 1].text) if at - 1 in free and at - 2 not in bare else None
    return places


def _also_stand_elsewhere(places: list[Place], lines: list[Line], stamped: set[int]) -> bool:
    """Whether many turns have such a name and no time, as when a time stands only every few minutes."""
    own = dict(filter(None, places))
    names = set(own.values())
    names |= recurring(line.text for line in lines if line.label and line.text.endswith(":"))
    others = [index for index, line in enumerate(lines) if index not in own and line.text in names]
    # A web page's copy may give a name again just above its header.
    return 2 * sum(stamped.isdisjoint((index + 1, index - 1)) for index in others) > len(own)


def _share_of_names(places: list[Place]) -> float:
    """From 0 to 1, how many of the headers these places would name."""
    names = [name for place in places if place and (name := as_name(place[1]))]
    again = recurring(names)
    weights = name_weights(names)
    likely = weights.count(1)
    # Some files give a name only where the speaker changes.
    are_marked = all(place[1].endswith(":") for place in places if place)
    on_change = (again or are_marked) and places[0] and likely == len(names) > _FEW_NAMED_SHARE * len(places)
    if likely < 2:
        return 0.0
    return max((sum(weights) if again else likely) / len(places), NAMED_SHARE if on_change else 0.0)


def _take_repeats(headers: list[Stamp], lines: list[Line], taken: set[int]) -> None:
    """A web page's copy has the name again above the header, and the initials of the speaker's picture."""
    for header in headers:
        if header.name:
            initials = {word[0].upper() for word in header.name.replace("(", " ").split()}
            for index in range(header.index - 1, max(header.index - 5, -1), -1):
                text = lines[index].text
                if text == header.name or (1 < len(text) <= 3 and set(text) <= initials and index - 1 not in taken):
                    taken.add(index)
                elif index not in taken:
                    break


def mark_names(lines: list[Line]) -> None:
    """Among lines with no times, rewrite names as `Ana:`, to be read like any others."""
    if 2 * sum(line.label is not None for line in lines) > len(lines):
        return
    labels = loose_labels([line.text for line in lines])
    if not labels:
        alone = {index: name for index, line in enumerate(lines[:-1]) if (name := _name_alone(line.text))}
        labels = {index: (alone[index], len(lines[index].text)) for index in _name_lines(lines, alone)}
    for index, (name, speech) in labels.items():
        lines[index].label, lines[index].text = name, f"{name}: {lines[index].text[speech:]}".rstrip()


def _name_alone(line: str) -> str | None:
    """The line, if it may be a name. Of `Ana Gil, Acme Inc. - Chief Executive [12]`, only the name."""
    if len(line) > _LONGEST_ROLE or ":" in line:
        return None
    words = (line := _COUNTER.sub("", line)).split()
    if len(words) <= _MOST_NAME_WORDS:
        return line if as_name(line) == line else None
    name, *role = _BEFORE_ROLE.split(line, maxsplit=1)
    is_capitalised = 3 * sum(word[0].islower() for word in words) < len(words)
    has_role = role and is_capitalised and as_name(" ".join(words[-2:]))
    return name if has_role and name.count(" ") < _MOST_NAME_WORDS and could_be_name(name) else None


def _name_lines(lines: list[Line], alone: dict[int, str]) -> list[int]:
    """Which of the short lines are names. Some must recur, each above speech."""
    again = recurring(alone.values())
    turns = [index for index, name in alone.items() if name in again and index + 1 not in alone] or [0]
    # Names may be in any case or script if they are every other line, or head the paragraphs.
    in_step = [(b - a) % 2 == 0 or (lines[b].after_blank and not lines[b + 1].after_blank) for a, b in pairwise(turns)]
    is_regular = sum(in_step) > _REGULAR_SHARE * len(in_step) and 3 * len(alone) > len(lines) - turns[0]
    with_role = {index for index, name in alone.items() if name != lines[index].text}
    if not is_regular:
        alone = {
            i: name for i, name in alone.items() if i in with_role or (name[0].isupper() and looks_like_name(name))
        }
        # Speech can be as short as a name, but then a name follows it.
        again = recurring(name for index, name in alone.items() if index + 1 not in alone)
    turns = [index for index, name in alone.items() if name in again] or [0]
    first = turns[0]
    while first - 2 in alone and lines[first - 1].after_blank == lines[turns[0] + 1].after_blank:
        first -= 2
    named = [-2]
    for index, name in alone.items():
        is_among_turns = index in with_role or first <= index <= turns[-1] + 2
        heads_speech = name in again or (is_among_turns and alone.get(index + 1) not in again)
        if heads_speech and index > named[-1] + 1:
            named.append(index)
    names = [alone[index] for index in named[1:]]
    labelled = sum(line.label is not None for line in lines[first:])
    are_enough = len(names) > labelled and len(names) >= min(_MANY_TURNS, (len(lines) - first) / 4)
    # A single speaker needs more turns, and a capital.
    is_lecture = len(names) > 3 and not names[0].islower()
    are_several = len(again) > 1 or (is_regular and again and (len(set(names)) > 1 or is_lecture))
    return named[1:] if are_enough and are_several and are_names(names) else []
