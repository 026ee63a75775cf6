"""Which of a text's stamps are headers, given the style that most of its headers have."""

from itertools import pairwise, zip_longest

from segmenter.formats.clock import run_on
from segmenter.formats.readers.names import could_be_name, label_in, looks_like_name, recurring, trails_off
from segmenter.formats.readers.text.lines import Line, words_in
from segmenter.formats.readers.text.stamps import Stamp, Style

_MOST_CHAPTERS = 100
# Overlapping talk is listed a few seconds out of order.
_LEAST_FALL = 10
_HOUR = 3600
# Notes have fewer words to the minute than speech has, by at least this factor.
_SPARSE = 5


def select_headers(stamps: list[Stamp], style: Style, lines: list[Line]) -> list[Stamp]:
    """The stamps that surely fit the style, and the doubtful ones whose times are in order."""
    usual = [stamp for stamp in stamps if stamp.style == style]
    names = recurring(stamp.name for stamp in usual) | {stamp.name or "" for stamp in usual if stamp.is_set_off}
    names = {name for name in names if name and not trails_off(name)}
    sure = {stamp.index for stamp in stamps if stamp.is_twice or _is_sure(stamp, style, names)}
    # YouTube's panel may give a time again on the next line, spelt out. Teams' pane gives the whole header again.
    for a, b in pairwise(stamps):
        if (a.index + 1, a.start) == (b.index, b.start) and (a.is_twice or a.style.notation != b.style.notation):
            sure |= {a.index, b.index}
    possible = [
        stamp
        for stamp in stamps
        if stamp.index in sure
        or _is_rewrapped(stamp, usual[0], names)
        or (stamp.index >= usual[0].index and _is_possible(stamp, style))
    ]
    possible = _without_title(_without_preface(possible, lines))
    sure_ones = [stamp for stamp in reversed(possible) if stamp.index in sure]
    headers: list[Stamp] = []
    for stamp, following in zip_longest(possible, possible[1:]):
        before, after = headers[-1] if headers else None, sure_ones[-1] if sure_ones else following
        if stamp.index in sure:
            headers.append(sure_ones.pop())
        elif _stands_between(before, stamp, after, len(lines)):
            headers.append(stamp)
    return headers


def _is_sure(stamp: Stamp, usual: Style, names: set[str]) -> bool:
    """Whether it is a header whatever its time. `names` are the known speakers."""
    own = stamp.style
    if own.notation != usual.notation:
        return False
    same_brackets = own.opener == usual.opener != ""
    if stamp.name is None:
        if own == usual:
            return own.place == "alone" or stamp.is_marked
        return same_brackets or (own.place == "alone" and stamp.is_exact and usual.place != "first")
    if own == usual and stamp.is_set_off:
        # Speech, too, can hold a time in round brackets.
        return not (own.has_text and own.opener == "(") or could_be_name(stamp.name)
    if stamp.name in names:
        return usual.has_text or not own.has_text or own.opener != ""
    if own.separator == ":" and not own.has_text and usual.place == "alone":
        # Podcasts name only a change of speaker, so lone times may be the more usual.
        return looks_like_name(stamp.name)
    is_set_off = same_brackets or (own.separator in ("  ", "[]") and not own.has_text)
    return is_set_off and usual.place != "first" and could_be_name(stamp.name)


def _is_rewrapped(stamp: Stamp, first: Stamp, names: set[str]) -> bool:
    """Whether a header that should have a line of its own, as `first` has, was joined to its speech."""
    if first.text or not (first.name and stamp.name and stamp.text) or stamp.start is None:
        return False
    comes_first = stamp.index < first.index and stamp.start < (first.start or 0.0)
    is_full_name = " " in stamp.name and stamp.name.istitle() and not stamp.text[0].islower()
    return stamp.name in names or (looks_like_name(stamp.name) and (comes_first or is_full_name))


def _is_possible(stamp: Stamp, usual: Style) -> bool:
    """Whether it is a header if its time is in order."""
    own = stamp.style
    if stamp.start is None or own.notation != usual.notation:
        return False
    if stamp.name is None:
        opens_turn = usual.place == "first" and label_in(stamp.text) is not None
        return own == usual or opens_turn or (own.place == "alone" and ":" in stamp.spelling)
    if usual.place != "after name" or trails_off(stamp.name) or (own.has_text and not usual.has_text):
        return False
    words = stamp.name.split()
    is_capitalised = not words[0][0].islower() and (not words[-1][0].islower() or "|" in words)
    return looks_like_name(stamp.name) or (own == usual and (len(words) <= 2 or (is_capitalised and not own.has_text)))


def _stands_between(before: Stamp | None, stamp: Stamp, after: Stamp | None, line_count: int) -> bool:
    """Whether its time is in order, and it and the header before it both have speech."""
    if before and not before.text and before.index + 1 == stamp.index:
        return False
    if not stamp.text and stamp.index + 1 == line_count:
        return False
    earliest, start = (before and before.start) or 0.0, stamp.start or 0.0
    if after is None or after.start is None:
        return not stamp.name or looks_like_name(stamp.name) or (start >= earliest and stamp.name.count(" ") < 2)
    # Where the neighbours themselves are out of order, the clock has started again.
    return earliest - _LEAST_FALL <= start <= after.start + _LEAST_FALL or after.start < earliest or before is None


def _falls(first: Stamp, second: Stamp) -> bool:
    """Whether the time goes back, other than as a clock does at midnight or at one."""
    times = [first.start or 0.0, second.start or 0.0]
    if times[0] <= times[1] + _LEAST_FALL:
        return False
    readings = (run_on(times), run_on([60 * time for time in times]))
    wraps = first.is_exact == second.is_exact and any(0 <= later - earlier < _HOUR for earlier, later in readings)
    return not wraps


def _without_preface(stamps: list[Stamp], lines: list[Line]) -> list[Stamp]:
    """Chapters or highlights may come first. The transcript is the run of rising times that heads the most text."""
    steps = enumerate(pairwise(stamp.start or 0.0 for stamp in stamps), 1)
    cuts = [0, *(index for index, (earlier, later) in steps if earlier > later + _LEAST_FALL), len(stamps)]
    places = [*(stamp.index for stamp in stamps), len(lines)]
    first, stop = max(pairwise(cuts), key=lambda run: words_in(lines[places[run[0]] : places[run[1]]]))
    above, turns = stamps[:first], stamps[first:stop]
    if not 0 < len(above) < _MOST_CHAPTERS:
        return stamps
    openings = [(it.start, (it.text or lines[min(it.index + 1, len(lines) - 1)].text)[:20]) for it in stamps[:stop]]
    are_quoted = 2 * len(set(openings[:first]).intersection(openings[first:])) > len(above)
    listed = lines[above[0].index : above[-1].index + 1]
    # A list has one line to a time and no speakers. It has titles, or is short beside turns that have speakers.
    is_list = len(listed) == len(above) and all(it.text and not (it.name or label_in(it.text)) for it in above)
    are_highlights = 2 * len(above) < len(turns) and all(it.name or label_in(it.text) for it in turns)
    are_titles = is_list and (are_highlights or all(line.is_short for line in listed))
    # A first part that was timed apart has about as many words to the minute as the rest.
    seconds = [(run[-1].start or 0.0) - (run[0].start or 0.0) for run in (above, turns)]
    words = [words_in(lines[run[0].index : run[-1].index + 1]) for run in (above, turns)]
    # Judged by its middle, since the last of its times may be a spoken one that breaks a rising run in two.
    are_fewer = len(above) < len(turns) and _falls(above[(len(above) - 1) // 2], turns[0])
    are_sparse = are_fewer and _SPARSE * words[0] * seconds[1] < words[1] * seconds[0]
    return stamps[first:] if are_quoted or are_titles or are_sparse else stamps


def _without_title(stamps: list[Stamp]) -> list[Stamp]:
    """A line such as `Mon, Jan 5 10:00` above the first turn is later than the turn that follows it."""
    names = recurring(stamp.name for stamp in stamps)
    for number, (first, second) in enumerate(pairwise(stamps)):
        if first.name in names or not _falls(first, second):
            return stamps[number:]
    return stamps[-1:]
