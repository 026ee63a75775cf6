"""Speed, growth, memory and throughput of the service: `./run benchmark CORPUS...`."""

import json
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import Any

import numpy as np
from client import Server, body_of, running, segment_seconds, timed
from shapes import SHAPES, at_the_limits

from segmenter import Segmenter
from segmenter.chapters.titles.titler import shipped_titler
from segmenter.datasets.corpora import load_corpora
from segmenter.datasets.labelled import Labelled
from segmenter.evaluation.baselines.simple import paragraphs_of, text_tiling
from segmenter.evaluation.markdown import markdown_table
from segmenter.text.tokens import WORDS_1

_REPEATS = 15
_HOUR = (3300, 3900)
_MOST_MEETINGS = 6


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _typical(measure: Callable[[], float], repeats: int = _REPEATS) -> float:
    return median(measure() for _ in range(repeats))


def _title_seconds(labelled: Labelled) -> float:
    titler = shipped_titler()
    edges = np.unique([0, *labelled.reference().units, len(labelled.transcript)])

    def title() -> None:
        talk = titler.read(labelled.transcript, WORDS_1)
        titler.headings(talk, edges, titler.kinds(talk, edges))

    return _seconds(title)


def speed(server: Server, meetings: list[Labelled]) -> str:
    library, connection, rows = Segmenter(), server.connect(), []
    for meeting in meetings:
        body = body_of(meeting.turns)
        first = segment_seconds(connection, body)
        inside: list[Callable[[], object]] = [
            partial(library.segment, meeting.turns),
            partial(library.segment, meeting.turns, method="paper"),
            partial(json.loads, body),
        ]
        http = _typical(partial(segment_seconds, connection, body))
        rules, paper, floor = (_typical(partial(_seconds, work)) for work in inside)
        tiling = _seconds(partial(text_tiling, paragraphs_of(meeting.transcript)))
        rows.append((first, http, rules, paper, _typical(partial(_title_seconds, meeting)), floor, tiling))
    names = [f"{meeting.corpus}, {len(meeting.turns)} turns" for meeting in meetings]
    lines = [
        (
            name,
            *(f"{1000 * value:.1f}" for value in row[:-1]),
            f"{1000 * row[-1]:.0f}",
            f"{row[6] / row[1]:.0f}×",
            f"{row[1] / row[5]:.0f}×",
        )
        for name, row in zip([*names, "mean"], [*rows, tuple(map(mean, zip(*rows, strict=True)))], strict=True)
    ]
    header = (
        "Meeting (times in ms)",
        "HTTP, first",
        "HTTP",
        "`rules`",
        "`paper`",
        "Titles",
        "`json.loads`",
        "TextTiling",
    )
    return markdown_table((*header, "TextTiling ÷ HTTP", "HTTP ÷ `json.loads`"), lines)


def growth(server: Server) -> str:
    connection, rows = server.connect(), []
    for name, shape in SHAPES.items():
        bodies = (body_of(shape(words), split_turns=name == "one giant turn") for words in (10_000, 100_000))
        # The first request, so that no size gains from words that are already cached.
        repeats = 1 if name == "every word distinct" else 5
        small, large = (_typical(partial(segment_seconds, connection, body), repeats) for body in bodies)
        rows.append((name, f"{1000 * small:.0f}", f"{1000 * large:.0f}", f"{large / small:.1f}×"))
    return markdown_table(("Shape", "10,000 words, ms", "100,000 words, ms", "Growth"), rows)


def limits(server: Server) -> str:
    rows = []
    for name, turns in at_the_limits().items():
        body, waits, connection = body_of(turns, explain=True, subtopics=True), [], server.connect()
        with ThreadPoolExecutor(1) as pool:
            request = pool.submit(segment_seconds, server.connect(), body)
            while not request.done():
                waits.append(timed(connection, "/health")[0])
                time.sleep(0.05)
        figures = (
            f"{len(body) / 2**20:.0f}",
            f"{request.result():.1f}",
            f"{server.peak_megabytes():.0f}",
            f"{max(waits):.2f}",
        )
        rows.append((name, *figures))
    return markdown_table(("At the limits", "Body, MiB", "Seconds", "Peak memory, MB", "Slowest `/health`, s"), rows)


def throughput(turns: Any) -> str:
    body, rows = body_of(turns), []
    for workers in sorted({1, os.cpu_count() or 1}):
        with running(workers) as server, ThreadPoolExecutor(4 * workers) as pool:

            def load(requests: int, server: Server = server, pool: ThreadPoolExecutor = pool) -> None:
                list(pool.map(lambda _: segment_seconds(server.connect(), body), range(requests)))

            load(20 * workers)
            rows.append((workers, f"{150 * workers / _seconds(partial(load, 150 * workers)):.0f}"))
    return markdown_table(("Workers", "One-hour meetings a second"), rows)


def main() -> None:
    corpora = load_corpora(map(Path, sys.argv[1:]))
    hours = [m for m in corpora if m.transcript.timed and _HOUR[0] <= m.transcript.duration <= _HOUR[1]]
    if not hours:
        sys.exit("Name a folder of labelled meetings in which some last about an hour.")
    hours = [hours[index] for index in np.unique(np.linspace(0, len(hours) - 1, _MOST_MEETINGS).round().astype(int))]
    with running() as server:
        print(speed(server, hours), f"Peak memory so far: {server.peak_megabytes():.0f} MB.", sep="\n\n", flush=True)
        print("", growth(server), "", sep="\n", flush=True)
        print(limits(server), "", sep="\n", flush=True)
    print(throughput(hours[-1].turns))


if __name__ == "__main__":
    main()
