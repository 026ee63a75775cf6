"""Names that no colon marks, in a text with no times. They are rewritten as `Ana:`, to be read like any others."""

import re

from segmenter.formats.readers.names import are_names, as_name, could_be_name, looks_like_name, loose_labels, recurring
from segmenter.formats.readers.text.lines import Line

_COUNTER = re.compile(r" \[\d{1,4}\]$")
_BEFORE_ROLE = re.compile(r"[,;] | (?:--?|[–—|]) | \(")
_LONGEST_ROLE = 250
_MOST_NAME_WORDS = 4
# With this many turns, recurring names need not head a quarter of the lines.
_MANY_TURNS = 8
_REGULAR_SHARE = 0.9
_FEWEST_TURNS_ALONE = 4


def mark_names(lines: list[Line]) -> None:
    if 2 * sum(line.label is not None for line in lines) > len(lines):
        return
    labels = loose_labels([line.text for line in lines])
    if not labels:
        alone = {index: name for index, line in enumerate(lines[:-1]) if (name := _name_alone(line.text))}
        places = _in_regular_places(lines, alone) or _capitalised(lines, alone)
        labels = {index: (alone[index], len(lines[index].text)) for index in places}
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


def _in_regular_places(lines: list[Line], alone: dict[int, str]) -> list[int]:
    """A short line is a name in any case or script if such lines head every paragraph, or are every other line."""
    again = recurring(alone.values())
    turns = [i for i, text in alone.items() if text in again and text not in (alone.get(i - 1), alone.get(i + 1))]
    if not turns:
        return []
    first = turns[0]
    while first - 2 in alone and lines[first - 1].after_blank == lines[turns[0] + 1].after_blank:
        first -= 2
    heads = [i for i in range(first, len(lines) - 1) if lines[i].after_blank or i == first]
    for places in ([i for i in heads if not lines[i + 1].after_blank], range(first, len(lines) - 1, 2)):
        # What follows the last of them may be a footer.
        last = max((index for index in places if index in alone), default=-1)
        places = [index for index in places if index <= last]
        named = [index for index in places if index in alone]
        names = [alone[index] for index in named]
        is_regular = len(named) >= _REGULAR_SHARE * len(places) and 4 * len(named) > len(lines) - first
        is_lecture = len(named) >= _FEWEST_TURNS_ALONE and not names[0].islower()
        if is_regular and recurring(names) and are_names(names) and (len(set(names)) > 1 or is_lecture):
            return named
    return []


def _capitalised(lines: list[Line], alone: dict[int, str]) -> list[int]:
    """Where turns have any number of lines, a few capitalised names must recur, each above speech."""
    with_role = {index for index, name in alone.items() if name != lines[index].text}
    alone = {i: text for i, text in alone.items() if i in with_role or (text[0].isupper() and looks_like_name(text))}
    # Speech can be as short as a name, but then a name follows it.
    names = recurring(text for index, text in alone.items() if index + 1 not in alone)
    turns = [index for index, text in alone.items() if text in names]
    labelled = sum(line.label is not None for line in lines[min(turns, default=0) :])
    if len(names) < 2 or labelled >= len(turns) or len(turns) < min(_MANY_TURNS, (len(lines) - turns[0]) / 4):
        return []
    named = [-2]
    for index, text in alone.items():
        among_turns = (index in with_role or turns[0] <= index <= turns[-1] + 2) and index + 1 not in alone
        if (text in names or among_turns) and index > named[-1] + 1:
            named.append(index)
    return named[1:]
