"""Choi's (2000) texts: a sentence a line, with a row of equals signs between segments."""

from pathlib import Path

from segmenter.datasets.labelled import Topic
from segmenter.schema import Turn

LABEL_FILES = ("3-11/*.ref", "3-5/*.ref", "6-8/*.ref", "9-11/*.ref")


def read(path: Path, source: Path) -> tuple[str, list[Topic], list[Turn]]:
    topics: list[Topic] = []
    turns: list[Turn] = []
    for segment in path.read_text("latin-1").split("=" * 10):
        if sentences := [line.strip() for line in segment.splitlines() if line.strip()]:
            topics.append(Topic(turn=len(turns)))
            turns += [{"words": sentence} for sentence in sentences]
    return "_".join(path.resolve().with_suffix("").parts[-3:]), topics, turns
