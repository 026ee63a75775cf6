"""Scores and boundaries as the lists of the answer."""

from bisect import bisect_left
from itertools import pairwise

import numpy as np

from segmenter.arrays import Ints
from segmenter.chapters.titles.choosing import headings
from segmenter.features.cohesion import lcseg_curves
from segmenter.features.meeting import Meeting
from segmenter.methods.base import Found
from segmenter.schema import Boundary, Break, Segment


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


def list_segments(meeting: Meeting, levels: list[Found]) -> list[Segment]:
    edges = np.concatenate(([0], levels[0].breaks + 1, [len(meeting.transcript)]))
    segments = _tile(meeting, edges)
    if len(levels) > 1 and len(levels[1].breaks):
        finer = np.union1d(edges, levels[1].breaks + 1)
        parts, places = _tile(meeting, finer), finer.tolist()
        for segment, (first, stop) in zip(segments, pairwise(edges.tolist()), strict=True):
            inside = parts[bisect_left(places, first) : bisect_left(places, stop)]
            segment["subtopics"] = inside if len(inside) > 1 else []
    return segments


def _tile(meeting: Meeting, edges: Ints) -> list[Segment]:
    transcript = meeting.transcript
    times = [*transcript.start[edges[:-1]].tolist(), float(transcript.end.max())]
    turns, speakers = transcript.turn.tolist(), transcript.speaker.tolist()
    stretches = zip(pairwise(edges.tolist()), pairwise(times), headings(meeting, edges), strict=True)
    return [
        {
            "start": start if transcript.timed else None,
            "end": end if transcript.timed else None,
            "turns": list(dict.fromkeys(turns[first:stop])),
            "speakers": [
                name for s in dict.fromkeys(speakers[first:stop]) if (name := transcript.speaker_names[s]) is not None
            ],
            "title": heading.title,
            "keywords": heading.keywords,
            "subtopics": [],
        }
        for (first, stop), (start, end), heading in stretches
    ]
