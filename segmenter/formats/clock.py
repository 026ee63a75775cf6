"""Times as files spell them."""

import re
from datetime import UTC, datetime
from itertools import pairwise

from segmenter.schema import LARGEST_TIME

DAY_SECONDS = 86_400
_HOUR = 3600
# A clock time within a line of text.
CLOCK = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,9})?(?:\s?[AaPp]\.?[Mm]\b\.?)?"

_USUAL_CLOCK = re.compile(r"(?:(\d\d?):)?([0-5]?\d):([0-5]\d(?:[.,]\d{3})?)", re.ASCII)
_CLOCK = re.compile(
    r"(?:(?:(-?\d{1,4}):)?(-?\d{1,5}):)?(-?\d{1,15})(?:[.,](-?\d{1,20})|:(\d{3}))?(?:\s?([ap])\.?m\.?)?", re.ASCII
)
_NUMBER = r"(\d{1,15}(?:[.,]\d{1,20})?)"
_WITH_UNITS = re.compile(
    rf"(?:pt)?(?:{_NUMBER}h(?:rs?|ours?)?)?(?:{_NUMBER}m(?:in(?:ute)?s?)?)?"
    rf"(?:{_NUMBER}s(?:ec(?:ond)?s?)?)?(?:{_NUMBER}ms)?",
    re.ASCII,
)
_UNIT_SECONDS = (3600, 60, 1, 0.001)
_SCIENTIFIC = re.compile(r"-?\d{0,15}\.?\d{1,20}(e[+-]?\d{1,2})?", re.ASCII)
_DATE = re.compile(r"\d{4}-\d\d-\d\d[t ]\d")
# An editor's timecode. Its frames are at an unknown rate, and under a second.
FRAMES = r"\d\d[:;]\d\d[:;]\d\d[:;]\d\d(?!\d)"
_FRAMES = re.compile(FRAMES, re.ASCII)
_DRESSED = re.compile(r"[\[(]?(\d{1,3}:\d\d[\d:.,]*+)(?: ?(?:-{1,2}>|[-–—]) ?\d{1,3}:\d\d[\d:.,]*+[\])]?|[\])])")
_LONGEST = 48


def parse_time(text: str, *, whole_milliseconds: bool = False) -> float | None:
    """Seconds, or None if this is no time. A range gives its start.

    Old Teams files write 40 ms as `.40`: `whole_milliseconds`.

    >>> [parse_time(text) for text in ("1:02:03,5", "2:03", "4.25", "1h 2m", "PT2.28S", "1:05 PM", "soon")]
    [3723.5, 123.0, 4.25, 3720.0, 2.28, 47100.0, None]
    """
    # Nearly every time in a file is spelt so, and the general way takes four times as long.
    if usual := _USUAL_CLOCK.fullmatch(text):
        return round(int(usual[1] or 0) * _HOUR + int(usual[2]) * 60 + float(usual[3].replace(",", ".")), 6)
    text = text.strip().lower().replace("−", "-")
    if not text or len(text) > _LONGEST:
        return None
    if found := _CLOCK.fullmatch(text):
        seconds = _clock_seconds(found, whole_milliseconds)
    elif (found := _WITH_UNITS.fullmatch(text.replace(" ", ""))) and any(found.groups()):
        amounts = (float((amount or "0").replace(",", ".")) for amount in found.groups())
        seconds = sum(amount * unit for amount, unit in zip(amounts, _UNIT_SECONDS, strict=True))
    elif _SCIENTIFIC.fullmatch(text):
        seconds = float(text)
    elif _FRAMES.fullmatch(text):
        seconds = parse_time(text[:8].replace(";", ":"))
    elif found := _DRESSED.fullmatch(text):
        seconds = parse_time(found[1])
    else:
        seconds = _date_seconds(text)
    return round(seconds, 6) if seconds is not None and abs(seconds) <= LARGEST_TIME else None


def _clock_seconds(found: re.Match[str], whole_milliseconds: bool) -> float | None:
    *fields, fraction, milliseconds, half = found.groups()
    hours, minutes, seconds = (abs(int(field or 0)) for field in fields)
    if half and not fields[0]:
        hours, minutes, seconds = (minutes, seconds, 0) if fields[1] else (seconds, 0, 0)
    if (fields[1] and seconds > 60) or (fields[0] and minutes > 60):
        return None
    # A minus belongs to the whole time, so only zeros may come before it.
    if "-" in found[0] and found[0].partition("-")[0].strip("0:.,"):
        return None
    if half:
        hours = hours % 12 + 12 * (half == "p")
    digits = (fraction or milliseconds or "0").lstrip("-")
    part = int(digits) / 1000 if whole_milliseconds and len(digits) <= 3 else float(f"0.{digits}")
    return (hours * 3600 + minutes * 60 + seconds + part) * (-1 if "-" in found[0] else 1)


def _date_seconds(text: str) -> float | None:
    try:
        moment = datetime.fromisoformat(text.upper()) if _DATE.match(text) else None
        return None if moment is None else moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return None


def run_on(times: list[float]) -> list[float]:
    """Times of day that keep rising past midnight, and past one on a 12-hour clock.

    >>> run_on([86_390.0, 5.0]), run_on([46_790.0, 3605.0])
    ([86390.0, 86405.0], [46790.0, 46805.0])
    """
    result, added = times[:1], 0.0
    for earlier, time in pairwise(times):
        if 11 * _HOUR <= earlier < 13 * _HOUR and time < 3 * _HOUR:
            added += DAY_SECONDS / 2
        elif DAY_SECONDS / 2 < earlier - time < DAY_SECONDS and earlier < DAY_SECONDS:
            added += DAY_SECONDS
        result.append(time + added)
    return result


def are_spans(pairs: list[tuple[float, float]]) -> bool:
    """Whether these are starts and ends, rather than a counter and a start, or a start and a length.

    >>> are_spans([(1, 3), (5, 8), (9, 12)]), are_spans([(1, 30), (2, 50), (3, 90)]), are_spans([(5, 2), (9, 3)])
    (True, False, False)
    """
    backward = sum(end < start for start, end in pairs)
    overlaps = sum(start < later < (start + end) / 2 for (start, end), (later, _) in pairwise(pairs))
    falls = sum(later < start for (start, _), (later, _) in pairwise(pairs))
    return 2 * (backward + overlaps + falls) < len(pairs)


def format_clock(seconds: float) -> str:
    """
    >>> format_clock(65.9), format_clock(3600)
    ('1:05', '1:00:00')
    """
    minutes, second = divmod(int(abs(seconds)), 60)
    hours, minute = divmod(minutes, 60)
    sign = "-" if seconds <= -1 else ""
    return f"{sign}{hours}:{minute:02}:{second:02}" if hours else f"{sign}{minute}:{second:02}"
