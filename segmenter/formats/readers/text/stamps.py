"""A time in a line of text, and what stands around it. Whether the line opens a turn is for the layout to say."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from segmenter.formats.clock import FRAMES, parse_time
from segmenter.formats.readers.names import LONGEST_NAME, label_in

# The units of a time that is spelt out, in the languages that Teams and YouTube are most used in.
_SPOKEN_UNITS = {
    "hour hours hr hrs hora horas heure heures stunde stunden ora ore uur": 3600,
    "timme timmar tunti tuntia godzina godziny godzin hodina hodiny saat час часа часов година години": 3600,
    "時間 小时 小時 시간": 3600,
    "minute minutes min mins minuto minutos minuten minuti minuut": 60,
    "minut minuter minutt minutter minuutti minuuttia minuta minuty dakika menit 分 分钟 分鐘 분": 60,
    "минута минуты минут хвилина хвилини хвилин": 60,
    "second seconds sec secs segundo segundos seconde secondes sekunde sekunden secondo secondi seconden": 1,
    "sekund sekunder sekunti sekuntia sekunda sekundy saniye detik секунда секунды секунди секунд": 1,
    "s sek seg 秒 秒钟 초": 1,
}
_UNIT_SECONDS = {word: size for words, size in _SPOKEN_UNITS.items() for word in words.split()}
_LONGEST_FIRST = sorted(_UNIT_SECONDS.keys() - {"s", "sek", "seg"}, key=lambda word: (-len(word), word))
_ANY_UNIT = "|".join([*(f"[{word[0]}{word[0].upper()}]{word[1:]}" for word in _LONGEST_FIRST), r"(?:s|[Ss]e[kg])\b"])
_AMOUNT = re.compile(rf"(\d+) ?({_ANY_UNIT})")
# YouTube's speech follows with no space, so only the number tells `second` + `so` from `seconds` + `o`.
_ONE = rf"1 (?:{_ANY_UNIT})(?![a-z])|1 (?:hour|minute|second)"
_SPOKEN_PART = rf"(?:{_ONE}|\d{{1,3}}(?: |(?=[\u4e00-\ud7af]))(?:{_ANY_UNIT}))"
_JOINER = r"(?<=[^\W\d]),? (?:(?:and|y|et|und|e|en|och|og|ja|i|a|и) )?"
_SPOKEN = rf"(?=\d)(?:(?:{_JOINER})?{_SPOKEN_PART}){{1,3}}"
_HALF_DAY = r" ?(?:[AP]\.?M\b\.?|[ap]\.?m\b\.?(?! (?:I|[a-z]+) ))"
_CLOCK = rf"\d{{1,3}}:\d\d(?::\d\d)?(?:[.,]\d{{1,9}})?(?:{_HALF_DAY})?"
_DATE = r"\d{4}-\d\d-\d\d[T ]|\d{1,2}[/.]\d{1,2}[/.]\d{2,4},? "
_UNITS = r"(?:\d{1,2}h ?)?(?:\d{1,3}m ?)?\d{1,6}(?:\.\d{1,3})?s\b"
_DECIMAL = r"\d{1,6}\.\d{1,3}"
_ARROW = r" {0,3}(?:-{1,2}>|[-–—→]|to) {0,3}"
_STAMP = re.compile(
    rf"(?P<opener>[\[(<@{{（【#]{{1,2}} {{0,3}})?(?<![\d:.])(?P<date>{_DATE})?"
    rf"(?P<start>{FRAMES}|{_CLOCK}|(?P<spoken>{_SPOKEN})|{_UNITS}|"
    rf"(?P<decimal>{_DECIMAL})(?(opener)(?=[\])]|{_ARROW}\d)|(?={_ARROW}{_DECIMAL})))Z?"
    rf"(?:{_ARROW}(?P<end>{FRAMES}|{_CLOCK}|{_UNITS}|(?(decimal){_DECIMAL}|(?!))))?"
)
_AGAIN = re.compile(rf" ?(?:{_CLOCK}|{_SPOKEN})")
_AFTER = re.compile(r"(?P<separator> ?[:：]| ?[-–—|•·](?=\s|$)|\t)?\s*+")
_CLOSER = re.compile(r" ?[\])>}）】]{1,2}|(?:-\d)?#")
_NAME = r"(?![a-z]|(?i:inaud|crosst|unintel|indisc|foreign))[^\W\d][^\[\]:]{0,60}?"
_IN_ONE_BRACKET = re.compile(
    rf"\[(?:(?P<before>{_NAME})[-–,|@ ]{{1,3}})?(?P<time>{_CLOCK})"
    rf"(?(before)|[-–,| ]{{1,3}}(?![AP]M)(?P<after>{_NAME}))\]"
)
_SEPARATORS = "-–—|•·,"
_HAS_DIGIT = re.compile(r"\d")
_REACH = LONGEST_NAME + 20

Position = Literal["alone", "after name", "first"]
Notation = Literal["clock", "half day", "spoken"]


class Style(NamedTuple):
    """How a time is set in its line. A file's headers share one."""

    place: Position
    opener: str
    separator: str
    has_text: bool
    notation: Notation


@dataclass(slots=True)
class Stamp:
    index: int
    style: Style
    spelling: str
    start: float | None
    end: float | None
    name: str | None
    text: str
    is_time_of_day: bool
    # Teams and YouTube give the time twice, once for the eye and once for a screen reader.
    is_twice: bool

    @property
    def is_set_off(self) -> bool:
        """Whether brackets, a separator or a range set it off, as they do not in speech."""
        return bool(self.style.opener or self.style.separator.strip(":,") or self.end is not None)

    @property
    def is_marked(self) -> bool:
        return self.is_set_off or self.is_exact

    @property
    def is_early(self) -> bool:
        """A transcript's first time is usually under two minutes, and a spoken time such as `8:00` is not."""
        return (self.start or 0.0) <= 120

    @property
    def is_exact(self) -> bool:
        """Whether it has hours, minutes and seconds."""
        return self.spelling.count(":") > 1


def seconds_of(spelling: str) -> float | None:
    seconds = parse_time(spelling)
    if seconds is None and ":" not in spelling and (amounts := _AMOUNT.findall(spelling)):
        return float(sum(int(number) * _UNIT_SECONDS.get(unit.lower(), 0) for number, unit in amounts))
    return seconds


def find_stamp(index: int, line: str) -> Stamp | None:
    if both := _IN_ONE_BRACKET.match(line):
        line = f"[{both['before'] or both['after']}] [{both['time']}]{line[both.end() :]}"
    digit = _HAS_DIGIT.search(line, 0, _REACH)
    found = digit and _STAMP.search(line, max(digit.start() - 5, 0), 2 * _REACH)
    if not found:
        return None
    start, position = seconds_of(found["start"]), found.end()
    again = _AGAIN.match(line, position)
    is_twice = again is not None and seconds_of(again[0]) == start and (":" in again[0]) != (":" in found["start"])
    position = again.end() if again and is_twice else position
    closer = _CLOSER.match(line, position) if found["opener"] else None
    after = _AFTER.match(line, closer.end() if closer else position)
    assert after
    before, text, opener = line[: found.start()], line[after.end() :], (found["opener"] or "").strip()
    if text and after.end() == position and not (is_twice or text[0].isupper() or text[0] >= "\u0e00"):
        return None
    name, separator = _name_before(before)
    if len(name) > LONGEST_NAME or ": " in name or "：" in name:
        return None
    # `3.5 - 4.5` may be an amount, unless someone is named beside it.
    if found["decimal"] and not opener and (name or not label_in(text)):
        return None
    place: Position = "after name" if name else "first" if text else "alone"
    separator = separator if name else (after["separator"] or "").strip(" ") if text else ""
    has_half_day = found["start"][-2:].lower().strip(".").endswith("m")
    notation: Notation = "spoken" if found["spoken"] and not is_twice else "half day" if has_half_day else "clock"
    style = Style(place, opener, separator, bool(text), notation)
    if found["date"] and found["date"][4] == "-":
        start = parse_time(found["date"] + found["start"]) or start
    end = seconds_of(found["end"]) if found["end"] and not found["date"] else None
    # Zoom's saved captions are the only ones with the name in brackets and the time bare.
    is_time_of_day = has_half_day or bool(found["date"]) or (separator == "[]" and not opener and not text)
    return Stamp(index, style, found["start"], start, end, name or None, text, is_time_of_day, is_twice)


def _name_before(before: str) -> tuple[str, str]:
    """The name, and what parts it from the time."""
    name = before.rstrip()
    if name.startswith("[") and name.endswith("]"):
        return name[1:-1].strip(), "[]"
    if name.endswith((*_SEPARATORS, ":", "：")):
        return name[:-1].rstrip("-").strip().removeprefix("- "), ":" if name[-1] == "：" else name[-1]
    is_wide = len(before) - len(name) > 1 or before.endswith("\t")
    return name.removeprefix("- ").removeprefix("* "), "  " if is_wide else ""
