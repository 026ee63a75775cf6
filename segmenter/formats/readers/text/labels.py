"""Names that no colon marks, in a text with no times. They are rewritten as `Ana:`, to be read like any others."""

from segmenter.formats.readers.names import NAMED_SHARE, as_name, looks_like_name, loose_labels, name_weight, recurring
from segmenter.formats.readers.text.lines import Line

_MOST_NAME_WORDS = 4
_REGULAR_SHARE = 0.9
_FEWEST_TURNS_ALONE = 4


def mark_names(lines: list[Line]) -> None:
    if 2 * sum(line.label is not None for line in lines) > len(lines):
        return
    labels = loose_labels([line.text for line in lines])
    if not labels:
        alone = {index: line.text for index, line in enumerate(lines[:-1]) if _may_be_a_name(line.text)}
        places = _in_regular_places(lines, alone) or _capitalised(lines, alone)
        labels = {index: (alone[index], len(alone[index])) for index in places}
    for index, (name, speech) in labels.items():
        lines[index].label, lines[index].text = name, f"{name}: {lines[index].text[speech:]}".rstrip()


def _may_be_a_name(text: str) -> bool:
    return text.count(" ") < _MOST_NAME_WORDS and ":" not in text and as_name(text) == text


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
        again = recurring(names)
        is_regular = len(named) >= _REGULAR_SHARE * len(places) and 4 * len(named) > len(lines) - first
        are_names = sum(name_weight(name, again) for name in names) >= NAMED_SHARE * len(names)
        is_lecture = len(named) >= _FEWEST_TURNS_ALONE and not names[0].islower()
        if is_regular and are_names and again and (len(set(names)) > 1 or is_lecture):
            return named
    return []


def _capitalised(lines: list[Line], alone: dict[int, str]) -> list[int]:
    """Where turns have any number of lines, a few capitalised names must recur, each above speech."""
    alone = {index: text for index, text in alone.items() if text[0].isupper() and looks_like_name(text)}
    # Speech can be as short as a name, but then a name follows it.
    names = recurring(text for index, text in alone.items() if index + 1 not in alone)
    turns = [index for index, text in alone.items() if text in names]
    labelled = sum(line.label is not None for line in lines[min(turns, default=0) :])
    if len(names) < 2 or labelled >= len(turns) or 4 * len(turns) < len(lines) - turns[0]:
        return []
    named = [-2]
    for index, text in alone.items():
        among_turns = turns[0] <= index <= turns[-1] + 2 and alone.get(index + 1) not in names
        if (text in names or among_turns) and index > named[-1] + 1:
            named.append(index)
    return named[1:]
