"""Scores and boundaries as the lists of the answer."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Ints, owners
from segmenter.chapters.bilingual import by_language
from segmenter.chapters.titler import Heading, Titler
from segmenter.features.cohesion import lcseg_curves
from segmenter.features.meeting import Meeting
from segmenter.methods.outline import Found
from segmenter.schema import Boundary, Break, Kind, Segment


def list_breaks(meeting: Meeting, topics: Found, explain: bool) -> list[Break]:
    transcript, scores = meeting.transcript, topics.scores
    times = transcript.start[1:].tolist() if transcript.timed else [None] * len(meeting.times)
    columns = (transcript.turn[1:], transcript.first_word[1:], scores.probability, scores.confidence)
    breaks: list[Break] = [
        {"turn": turn, "word": word, "time": time, "probability": probability, "confidence": confidence}
        for time, turn, word, probability, confidence in zip(times, *(c.tolist() for c in columns), strict=True)
    ]
    if explain:
        for entry, cohesion in zip(breaks, lcseg_curves(meeting)[0].round(4).tolist(), strict=True):
            entry["cohesion"] = cohesion
    return breaks


def list_boundaries(meeting: Meeting, levels: list[Found], breaks: list[Break], explain: bool) -> list[Boundary]:
    by_break: dict[int, Boundary] = {}
    for level, found in enumerate(levels, 1):
        for index in found.breaks.tolist():
            by_break[index] = {
                "turn": breaks[index]["turn"],
                "word": breaks[index]["word"],
                "id": meeting.transcript.ids[breaks[index]["turn"]],
                "time": breaks[index]["time"],
                "probability": float(found.scores.probability[index]),
                "confidence": float(found.scores.confidence[index]),
                "level": level,
            }
        if explain:
            for index, reasons in zip(found.breaks.tolist(), found.scores.reasons(found.breaks), strict=True):
                by_break[index]["reasons"] = reasons
    return [by_break[index] for index in sorted(by_break)]


class Placed(NamedTuple):
    """A segment of the answer, and its units."""

    segment: Segment
    first: int
    stop: int


def list_segments(
    meeting: Meeting, levels: list[Found], titler: Titler, titled: bool
) -> tuple[list[Segment], list[Placed]]:
    """The top-level segments, and a flat list of those and then all their subtopics, each with its units."""
    edges = np.concatenate(([0], levels[0].breaks + 1, [len(meeting.transcript)]))
    kinds = by_language(titler.kinds, meeting, edges)
    if meeting.transcript.unfinished:
        kinds = ["topic" if kind == "closing" else kind for kind in kinds]
    chapters = _describe(meeting, edges, kinds, titler if titled else None)
    segments = [chapter.segment for chapter in chapters]
    if len(levels) > 1 and len(levels[1].breaks):
        finer = np.union1d(edges, levels[1].breaks + 1)
        places = finer.searchsorted(edges)
        # A subtopic is of its segment's kind.
        inherited = [kinds[parent] for parent in owners(places).tolist()]
        parts = _describe(meeting, finer, inherited, titler if titled else None)
        for segment, (first, stop) in zip(segments, pairwise(places.tolist()), strict=True):
            if stop - first > 1:
                segment["subtopics"] = [part.segment for part in parts[first:stop]]
                chapters += parts[first:stop]
    return segments, chapters


def _describe(meeting: Meeting, edges: Ints, kinds: Sequence[Kind], titler: Titler | None) -> list[Placed]:
    transcript = meeting.transcript
    times = [*transcript.start[edges[:-1]].tolist(), float(transcript.end.max())]
    turns, speakers = transcript.turn.tolist(), transcript.speaker.tolist()
    headings = by_language(titler.headings, meeting, edges, kinds) if titler else [Heading(None, []) for _ in kinds]
    chapters = []
    for (first, stop), (start, end), kind, heading in zip(
        pairwise(edges.tolist()), pairwise(times), kinds, headings, strict=True
    ):
        names = (transcript.speaker_names[speaker] for speaker in dict.fromkeys(speakers[first:stop]))
        segment: Segment = {
            "start": start if transcript.timed else None,
            "end": end if transcript.timed else None,
            "turns": list(dict.fromkeys(turns[first:stop])),
            "speakers": [name for name in names if name is not None],
            "kind": kind,
            "title": heading.title,
            "title_source": heading.source,
            "title_confidence": heading.confidence,
            "summary": None,
            "keywords": heading.keywords,
            "subtopics": [],
        }
        chapters.append(Placed(segment, first, stop))
    return chapters
