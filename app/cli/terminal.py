"""What commands show a person. Text from a file is never markup or an escape sequence."""

import sys
import time
from collections.abc import Callable
from typing import Literal

from segmenter import Result
from segmenter.errors import printable
from segmenter.formats.clock import format_clock
from segmenter.schema import ItemTime, Segment

_MOST_SPEAKERS = 4
# An item with no time is only said not to have been discussed if the chance that it was is lower than this.
_UNLIKELY = 0.25


def describe_error(error: Exception | str) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return str(error)


def note(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def complain(error: Exception | str) -> None:
    note(f"error: {describe_error(error)}")


def stopwatch() -> Callable[[str], None]:
    """Reports each step of a long job with the time so far."""
    began = time.monotonic()
    return lambda step: note(f"[{format_clock(time.monotonic() - began)}] {step}")


def show_calls(done: int, total: int) -> None:
    note(f"The language model has been asked {done} of {total} questions.")


def chapter_table(result: Result) -> str:
    timed = result["segments"][0]["start"] is not None
    rows = [("#", "Start" if timed else "Turn", "Length" if timed else "Turns", "Title", "Speakers")]
    numbered = []
    for number, segment in enumerate(result["segments"], 1):
        numbered.append((str(number), segment))
        numbered += [(f"{number}.{part}", inner) for part, inner in enumerate(segment["subtopics"], 1)]
    rows += [_row(label, segment, "  " * ("." in label)) for label, segment in numbered]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    aligned = (str.ljust, str.rjust, str.rjust, str.ljust, str.ljust)
    lines = ["  ".join(f(cell, w) for f, cell, w in zip(aligned, row, widths, strict=True)).rstrip() for row in rows]
    if summaries := [f"{label.ljust(widths[0])}  {s['summary']}" for label, s in numbered if s["summary"]]:
        lines += ["", *summaries]
    if overview := result.get("summary"):
        lines += ["", overview]
    for heading, notes in (("Decisions:", _notes(result, "decisions")), ("Actions:", _notes(result, "actions"))):
        lines += ["", heading, *notes] if notes else []
    if "agenda" in result:
        spent = map(_time_spent, result["agenda"])
        lines += ["", *(f"{took:>13}  {entry['item']}" for took, entry in zip(spent, result["agenda"], strict=True))]
    for boundary in result["boundaries"]:
        if "reasons" in boundary:
            place = f"turn {boundary['turn']}" if boundary["time"] is None else format_clock(boundary["time"])
            lines += ["", f"At {place}, confidence {boundary['confidence']:.2f}:"]
            lines += [f"  {sentence}" for sentence in boundary["why"]]
            lines += [f"  {reason['weight']:+.2f}  {reason['rule']}" for reason in boundary["reasons"]]
    return "".join(f"{printable(line)}\n" for line in lines)


def _time_spent(entry: ItemTime) -> str:
    if entry["seconds"]:
        return format_clock(entry["seconds"])
    return "not discussed" if entry["confidence"] < _UNLIKELY else "not found"


def _notes(result: Result, kind: Literal["decisions", "actions"]) -> list[str]:
    rows = []
    for entry in (entry for segment in result["segments"] for entry in segment.get(kind, ())):
        place = f"turn {entry['turn']}" if entry["time"] is None else format_clock(entry["time"])
        owner = entry.get("owner")
        rows.append(f"{place:>9}  {f'{owner}: ' if owner else ''}{entry['text']}")
    return rows


def _row(number: str, segment: Segment, indent: str) -> tuple[str, str, str, str, str]:
    start, end, speakers = segment["start"], segment["end"], segment["speakers"]
    if start is None or end is None:
        place, length = str(segment["turns"][0]), str(len(segment["turns"]))
    else:
        place, length = format_clock(start), format_clock(end - start)
    more = f" +{len(speakers) - _MOST_SPEAKERS}" if len(speakers) > _MOST_SPEAKERS else ""
    return number, place, length, indent + (segment["title"] or "-"), ", ".join(speakers[:_MOST_SPEAKERS]) + more
