"""Speed, growth, memory and throughput of the service: `./run benchmark CORPUS...`."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from client import COMMAND, Server, body_of, running, segment_seconds, timed
from shapes import OPTIONS, SHAPES, at_the_limits, distinct_words

from segmenter import Segmenter
from segmenter.datasets.corpora import load_corpora
from segmenter.datasets.labelled import Labelled
from segmenter.evaluation.baselines.simple import paragraphs_of, text_tiling
from segmenter.evaluation.markdown import markdown_table

_REPEATS = 3
_HOUR = (3300, 3900)
_MOST_MEETINGS = 10
_DISTINCT_WORDS = 12_000


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _typical(measure: Callable[[], float]) -> float:
    return median(measure() for _ in range(_REPEATS))


def speed(server: Server, meetings: list[Labelled]) -> str:
    """Each meeting's times are taken together, so that a machine whose speed drifts keeps their ratios."""
    rows = []
    for meeting in meetings:
        body, connection = body_of(meeting.turns), server.connect()
        timed(connection, "/health")
        first, again = segment_seconds(connection, body), _typical(partial(segment_seconds, connection, body))
        rows.append((first, again, _seconds(partial(text_tiling, paragraphs_of(meeting.transcript)))))
    (first, again, tiling), megabytes = np.transpose(rows), server.peak_megabytes()
    bodies = (body_of(distinct_words(_DISTINCT_WORDS, number * _DISTINCT_WORDS)) for number in range(len(meetings)))
    distinct = [segment_seconds(server.connect(), body) for body in bodies]
    lines = [
        (name, f"{1000 * times.mean():.0f}", f"{1000 * times.min():.0f}", f"{1000 * times.max():.0f}")
        for name, times in (("First request", first), ("Repeated", again), ("TextTiling", tiling))
    ]
    table, ratios = markdown_table(("One hour, in ms", "Mean", "Least", "Most"), lines), tiling / first
    return (
        f"{table}\n\nOver {len(meetings)} meetings, a first request is {tiling.sum() / first.sum():.0f} times as fast "
        f"as TextTiling ({ratios.min():.0f} to {ratios.max():.0f} times by meeting).\n"
        f"{_DISTINCT_WORDS:,} distinct words cost {np.median(distinct) / first.mean():.1f} times as much.\n"
        f"The worker's peak memory is {megabytes:.0f} MB, and {server.peak_megabytes():.0f} MB after those words, "
        "which load the language identifier."
    )


def options(meetings: list[Labelled]) -> str:
    library = Segmenter()

    def each_option(meeting: Labelled) -> list[float]:
        return [_seconds(partial(library.segment, meeting.turns, **chosen)) for chosen in OPTIONS.values()]

    seconds = np.median([[*map(each_option, meetings)] for _ in range(_REPEATS)], axis=0).mean(axis=0)
    rows = [(name, f"{1000 * taken:.0f}") for name, taken in zip(OPTIONS, seconds, strict=True)]
    return markdown_table(("Options, in process", "ms"), rows)


def command(meeting: Labelled) -> str:
    with TemporaryDirectory() as folder:
        path = Path(folder, "meeting.json")
        path.write_bytes(body_of(meeting.turns))
        run = partial(subprocess.run, [COMMAND, "segment", path], check=True, capture_output=True)
        return f"`segmenter segment` on one hour: {_typical(partial(_seconds, run)):.2f} s."


def growth(server: Server) -> str:
    connection, rows = server.connect(), []
    for name, (shape, chosen) in SHAPES.items():
        bodies = (body_of(shape(words), **chosen) for words in (10_000, 100_000))
        small, large = (_typical(partial(segment_seconds, connection, body)) for body in bodies)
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
            rows.append((workers, f"{100 * workers / _seconds(partial(load, 100 * workers)):.0f}"))
    return markdown_table(("Workers", "One-hour meetings a second"), rows)


def main() -> None:
    corpora = load_corpora(map(Path, sys.argv[1:]))
    hours = [m for m in corpora if m.transcript.timed and _HOUR[0] <= m.transcript.duration <= _HOUR[1]]
    if not hours:
        sys.exit("Name a folder of labelled meetings in which some last about an hour.")
    hours = [hours[index] for index in np.unique(np.linspace(0, len(hours) - 1, _MOST_MEETINGS).round().astype(int))]
    with running() as server:
        print(speed(server, hours), flush=True)
    print("", options(hours[::3]), command(hours[0]), sep="\n\n", flush=True)
    with running() as server:
        print("", growth(server), limits(server), sep="\n\n", flush=True)
    print("", throughput(hours[0].turns), sep="\n")


if __name__ == "__main__":
    main()
