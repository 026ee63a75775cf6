"""A model file's whole answers on the invented meetings in `fixtures/meetings/`, through the public interface alone."""

import json

import joblib

from segmenter import Segmenter
from support import FIXTURES

MEETINGS = sorted(path.stem for path in (FIXTURES / "meetings").glob("*.txt"))
# Wording may improve, and the version names the release.
_FREE_TO_CHANGE = {"version", "message", "why", "rule"}
_FROM_THE_TITLER = {"kind", "title", "keywords", "title_source", "title_confidence"}


def read_meeting(name):
    """The agenda, the turns, and the turns that follow a blank line, which stands for a pause."""
    heading, *paragraphs = (FIXTURES / f"meetings/{name}.txt").read_text("utf-8").split("\n\n")
    turns, after_pauses, now = [], [], 0
    for paragraph in paragraphs:
        after_pauses.append(len(turns))
        for line in paragraph.splitlines():
            speaker, words = line.split(": ", 1)
            end = now + len(words.encode()) / 8
            turns.append({"speaker": speaker, "start": now, "end": end, "words": words})
            now = end + 0.5
        now += 2
    return heading.removeprefix("Agenda: ").split("; "), turns, after_pauses[1:]


def requests(name, stored):
    agenda, turns, after_pauses = read_meeting(name)
    options = {"default": {}, "counted": {"segments": 4, "explain": True}}
    if stored["method"] == "rules":
        options["subtopics"] = {"subtopics": True, "split_turns": True}
    if "titler" in stored:
        options["pinned"] = {"threshold": 1, "pinned": [{"turn": turn} for turn in after_pauses]}
    if "agenda" in stored:
        options["agenda"] = {"agenda": agenda}
    return turns, options


def without(value, keys):
    if isinstance(value, dict):
        return {key: without(part, keys) for key, part in value.items() if key not in keys}
    return [without(part, keys) for part in value] if isinstance(value, list) else value


def _as_columns(rows):
    return {key: [row[key] for row in rows] for key in rows[0]}


def whole_answers(path):
    """By meeting and request. A model with no titler borrows the shipped one, so its titles are left out."""
    segmenter, stored, answers = Segmenter(path), joblib.load(path), {}
    ignored = _FREE_TO_CHANGE if "titler" in stored else _FREE_TO_CHANGE | _FROM_THE_TITLER
    for name in MEETINGS:
        turns, options = requests(name, stored)
        for label, chosen in options.items():
            answer = without(segmenter.segment(turns, **chosen), ignored)
            answers[f"{name} {label}"] = answer | {"breaks": _as_columns(answer["breaks"])}
    return answers


def record_of(path):
    return FIXTURES / f"answers/{path.stem}.json"


def record_answers(path):
    lines = (
        f'"{label}":{json.dumps(answer, ensure_ascii=False, separators=(",", ":"))}'
        for label, answer in whole_answers(path).items()
    )
    record_of(path).write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def differences(recorded, found, place=""):
    """Each place at which `found` departs from the record. It may have more keys."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        for key, part in recorded.items():
            yield from differences(part, found[key], f"{place}.{key}") if key in found else [f"{place}.{key} is gone"]
    elif isinstance(recorded, list) and isinstance(found, list) and len(recorded) == len(found):
        for index, part in enumerate(recorded):
            yield from differences(part, found[index], f"{place}[{index}]")
    elif not _is_same(recorded, found):
        yield f"{place}: {recorded!r} became {found!r}"


def _is_same(recorded, found):
    if isinstance(recorded, float) and isinstance(found, float):
        return abs(recorded - found) <= 2e-5
    return recorded == found
