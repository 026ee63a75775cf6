"""ICSI meetings: the MRDA release's dialogue acts, with the reference boundaries of Galley et al. (2003)."""

import re
from pathlib import Path

from segmenter.datasets.importers.topics import place_topics
from segmenter.datasets.labelled import Topic
from segmenter.schema import Turn

LABEL_FILES = ("segs/*.ref",)

_SAME_TURN_SECONDS = 0.5
_SPEAKER_COLUMN = 7
_NOT_WORDS = ("-", "--", "@reject@")


def _rows(source: Path, name: str) -> list[list[str]]:
    path = next(source.rglob(name), None)
    if path is None:
        raise LookupError(f"no {name}")
    return [line.split(",") for line in path.read_text("latin-1").splitlines() if line.strip()]


def _speech(text: str) -> str:
    """Without the marks for breaking off and for rejected speech, and with punctuation joined to its word."""
    words = " ".join(word for word in text.replace("==", "").split() if word not in _NOT_WORDS)
    return re.sub(r" (?=[.?!])", "", words) if re.search(r"\w", words) else ""


def read(path: Path, source: Path) -> tuple[str, list[Topic], list[Turn]]:
    text_of = {row[0]: _speech(row[1]) for row in _rows(source, f"{path.stem}.trans")}
    acts = [(float(r[0]), float(r[1]), r[_SPEAKER_COLUMN], text_of[r[2]]) for r in _rows(source, f"{path.stem}.dadb")]
    turns: list[Turn] = []
    latest: dict[str, Turn] = {}
    for start, end, speaker, text in sorted((act for act in acts if act[3]), key=lambda act: act[0]):
        turn = latest.get(speaker)
        if turn and start - (turn["end"] or 0.0) < _SAME_TURN_SECONDS:
            turn["end"], turn["words"] = max(end, turn["end"] or 0.0), f"{turn['words']} {text}"
        else:
            latest[speaker] = {"speaker": speaker, "start": start, "end": end, "words": text}
            turns.append(latest[speaker])
    lines = (line.split() for line in path.read_text("latin-1").splitlines() if line.strip())
    marks = ((float(time), 1, " ".join(title) or None) for time, *title in lines)
    return path.stem, place_topics(marks, turns), turns
