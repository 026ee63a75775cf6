"""Which lines are headers, which open a turn with its time. They are the times that a file sets in one style."""

from collections import defaultdict
from itertools import accumulate

from segmenter.formats.readers.bounds import TITLE_LINES
from segmenter.formats.readers.names import label_in, looks_like_name, recurring
from segmenter.formats.readers.notices import announces_transcript
from segmenter.formats.readers.text.fitting import select_headers
from segmenter.formats.readers.text.lines import Line, words_in
from segmenter.formats.readers.text.stamps import Stamp, Style, find_stamp

_STYLES_TO_TRY = 3
_MOST_WORDS_COUNTED = 30
# Seconds for a word, over a whole meeting.
_SLOWEST_WORD = 3


def find_headers(lines: list[Line]) -> list[Stamp]:
    """Empty if the times in this text are only mentioned in speech."""
    stamps = [stamp for index, line in enumerate(lines) if (stamp := find_stamp(index, line.text))]
    # Where the turns have times of their own, a heading with a time is a section's title.
    in_text = [stamp for stamp in stamps if not lines[stamp.index].is_heading]
    if 2 * sum(stamp.is_marked or stamp.style.place != "after name" for stamp in in_text) > len(stamps):
        stamps = in_text
    for style in _likeliest_styles(stamps, lines):
        headers = select_headers(stamps, style, lines)
        are_other_times = not headers or _are_spoken(headers, lines) or _are_an_index(headers, lines)
        if not are_other_times and _look_like_headers(headers, lines):
            return headers
    return []


def _likeliest_styles(stamps: list[Stamp], lines: list[Line]) -> list[Style]:
    """Ranked by the words under their stamps, so that a list of chapters does not outvote the turns."""
    words = [0, *accumulate(1 + line.text.count(" ") for line in lines)]
    names = recurring(stamp.name for stamp in stamps)
    weights: dict[Style, float] = defaultdict(float)
    for stamp, stop in zip(stamps, [*(stamp.index for stamp in stamps[1:]), len(lines)], strict=False):
        headed = len(stamp.text.split(None, _MOST_WORDS_COUNTED)) + words[stop] - words[stamp.index + 1]
        doubtful = stamp.name is not None and stamp.name not in names and not looks_like_name(stamp.name)
        weights[stamp.style] += (1 + min(headed, _MOST_WORDS_COUNTED)) * (0.2 if doubtful else 1 + stamp.is_marked)
    return sorted(weights, key=lambda style: -weights[style])[:_STYLES_TO_TRY]


def _look_like_headers(headers: list[Stamp], lines: list[Line]) -> bool:
    """The fewer the times, the more evidence is needed that they open turns."""
    first, count = headers[0], len(headers)
    is_early, at_top, lines_below = first.is_early, first.index <= TITLE_LINES, len(lines) - first.index
    is_whole_minute = (first.start or 0.0) % 60 == 0
    # Speech has no line that is only `Ana (0:03):`, or only `00:05:00`, as some tools write every few minutes.
    if first.style.place == "alone" and first.is_marked and (is_early or count > 1 or is_whole_minute):
        return True
    if first.name and not first.text and first.is_set_off and is_early:
        return True
    if count == 1:
        has_odd_name = first.name is not None and not (first.is_set_off or looks_like_name(first.name))
        return at_top and not has_odd_name and (is_early or (first.is_marked and lines_below <= 3))
    named = sum(bool(header.name or label_in(header.text)) for header in headers)
    # `8:00 tide` may be a line of a schedule, unless such lines make up the text.
    if first.text and not first.is_marked and not is_early and 2 * named <= count:
        follow_speech = any(line.is_sentence for line in lines[: first.index])
        are_dense = lines_below <= 2 * count and (count > 3 or not follow_speech)
        return are_dense or (count > 4 and 2 * (headers[-1].index - first.index) > len(lines))
    open_the_text = at_top and (first.is_marked or is_early)
    return count > 2 or lines_below <= 3 * count or open_the_text or (is_early and named == count)


def _are_an_index(headers: list[Stamp], lines: list[Line]) -> bool:
    """Whether they are a list of links or chapters: too few words for their times, beside more speech with none."""
    first, last = headers[0], headers[-1]
    listed = lines[first.index : last.index + 1]
    outside = max(lines[: first.index], lines[last.index + 1 :], key=words_in)
    seconds = (last.start or 0.0) - (first.start or 0.0)
    if seconds <= _SLOWEST_WORD * words_in(listed) or words_in(outside) <= words_in(listed):
        return False
    names = recurring(line.label for line in outside)
    timed = [*(header.name or label_in(header.text) for header in headers), *(line.label for line in listed)]
    if any(announces_transcript(line.text) for line in lines[: first.index]) or names.intersection(timed):
        return False
    is_list_beside_prose = len(listed) == len(headers) and words_in(outside) > 3 * len(outside)
    return not recurring(timed[: len(headers)]) and (len(names) > 1 or is_list_beside_prose)


def _are_spoken(headers: list[Stamp], lines: list[Line]) -> bool:
    """Whether `Ana: ` opens the turns, and the times are only some of what is said or listed."""
    first, is_early, stamped = headers[0], headers[0].is_early, {header.index for header in headers}
    labels = {index: line.label for index, line in enumerate(lines) if line.label and index not in stamped}
    names = recurring(labels.values()) or {label for index, label in labels.items() if lines[index].is_sentence}
    turns = [index for index, label in labels.items() if label in names]
    if len(turns) < 2 or len(headers) > 4 * len(turns) or (first.is_marked and first.style.place == "alone"):
        return False
    # Times from the top down may head sections of several turns.
    head_sections = first.index < turns[0] and (headers[-1].index > turns[0] or len(headers) == 1)
    if head_sections and (is_early or first.is_marked):
        return False

    def has_speaker(header: Stamp) -> bool:
        if header.name is not None:
            return header.is_marked or len(turns) < len(headers) or (is_early and not header.text)
        name_above = header.index - 1 in labels and lines[header.index - 1].text.endswith(":")
        name_below = header.index + 1 in labels and not header.text
        return name_above or name_below or label_in(header.text) is not None

    # Such as `0:03 - Ana`.
    name_lines = sum(header.style.separator != "" and header.index + 1 not in labels for header in headers)
    return 2 * sum(map(has_speaker, headers)) < len(headers) and not (is_early and name_lines > len(turns))
