"""Where a header's name stands, if not before its time: after it, or on the line above or below."""

from segmenter.formats.readers.names import NAMED_SHARE, as_name, name_weights, recurring
from segmenter.formats.readers.text.lines import Line
from segmenter.formats.readers.text.stamps import Stamp

_FEW_NAMED_SHARE = 0.1

# The index of the line that would name a header, and the text there.
Place = tuple[int, str] | None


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
    """A line can be a name only if the turns on both sides of it keep some speech."""

    def is_free(index: int) -> bool:
        return 0 <= index < len(lines) and index not in stamped

    again = recurring(header.text for header in headers)
    with_text = {header.index for header in headers if header.text}

    def after(header: Stamp, at: int) -> Place:
        # `0:00 Budget` above `Ana: words` is a section's title.
        is_title = is_free(at + 1) and lines[at + 1].label and not (header.style.separator or header.text[-1:] == ":")
        is_title = is_title or (lines[at].is_heading and not again)
        return (at, header.text) if header.text and is_free(at + 1) and not is_title else None

    def below(header: Stamp, at: int) -> Place:
        return (at + 1, lines[at + 1].text) if not header.text and is_free(at + 1) and is_free(at + 2) else None

    def above(header: Stamp, at: int) -> Place:
        spares_speech = at - 2 not in stamped or at - 2 in with_text
        return (at - 1, lines[at - 1].text) if is_free(at - 1) and spares_speech else None

    return [[None if it.name else place(it, it.index) for it in headers] for place in (after, below, above)]


def _also_stand_elsewhere(places: list[Place], lines: list[Line], stamped: set[int]) -> bool:
    """Whether many turns have such a name and no time, as when a time stands only every few minutes."""
    own = dict(filter(None, places))
    names = set(own.values())
    names |= recurring(line.text for line in lines if line.label and line.text.endswith(":"))
    others = [index for index, line in enumerate(lines) if index not in own and line.text in names]
    # A web page's copy may give a name again just above its header.
    return 2 * sum(stamped.isdisjoint((index + 1, index - 1)) for index in others) > len(own)


def _share_of_names(places: list[Place]) -> float:
    names = [name for place in places if place and (name := as_name(place[1]))]
    again = recurring(names)
    weights = name_weights(names)
    likely = weights.count(1)
    # Some name only a change of speaker.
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
