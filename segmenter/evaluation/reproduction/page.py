"""Rewriting the tables and the plot of docs/reproduction.md."""

import re
from pathlib import Path

from matplotlib.figure import Figure

from segmenter.arrays import moving_average
from segmenter.datasets.corpora import load_corpora
from segmenter.datasets.labelled import Labelled
from segmenter.datasets.views import paper_protocol
from segmenter.evaluation.reproduction import tables
from segmenter.evaluation.reproduction.experiments import on_meetings, tallied, unsupervised
from segmenter.evaluation.reproduction.units import at_speaker_changes, tally_over_words
from segmenter.features import chains
from segmenter.features.cohesion import lcseg_curves
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.files import write_atomically
from segmenter.metrics import Reference
from segmenter.training.progress import Progress

_PLOT = "cohesion.png"
_WHOLE = "whole meetings"


def _plot(meeting: Labelled, path: Path) -> None:
    curve, probability = lcseg_curves(Meeting(meeting.transcript, Recipe()))
    figure = Figure(figsize=(9, 3), layout="constrained")
    axes = figure.subplots()
    axes.plot(moving_average(curve, chains.MEETING.smoothing), color="#0c7a6a", label="smoothed cohesion")
    axes.vlines(meeting.reference().units - 1, 0, 1, color="#555555", linestyles="dashed", label="labelled")
    found = chains.select(probability, chains.MEETING)
    axes.plot(found, curve[found], "v", color="#b4480b", markersize=9, label="found by LCseg")
    axes.set(xlabel=f"turn of {meeting.id}", ylim=(0, 1))
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    figure.savefig(path, dpi=100)


def _fill_in(page: str, name: str, table: str) -> str:
    return re.sub(rf"(?s)(?<=<!-- {name} -->).*?(?=<!-- /{name} -->)", lambda _: f"\n\n{table}\n\n", page)


def _meeting_tables(meetings: list[Labelled], seed: int, progress: Progress) -> dict[str, str]:
    protocols = {
        _WHOLE: meetings,
        "no chatter or digits": [*map(paper_protocol, meetings)],
        "speaker changes": [*map(at_speaker_changes, meetings)],
    }
    results, models = {}, {}
    for title, shown in protocols.items():
        progress(f"Leaving out one meeting at a time: {title}")
        results[title], models[title] = on_meetings(shown, seed, tiling=title == _WHOLE)
    return {
        "protocols": tables.sizes_table(protocols),
        "icsi-brief": tables.brief_table(results[_WHOLE], tables.PUBLISHED_ICSI),
        "icsi": tables.results_table(results, tables.PUBLISHED_ICSI),
        "cues": tables.cue_table(meetings, models[_WHOLE]),
        "windows": tables.window_table(models[_WHOLE]),
    }


def _text_tables(texts: list[Labelled]) -> dict[str, str]:
    found = unsupervised(texts, chains.TEXT)
    counts = {"over words": tally_over_words, "over sentences": Reference.tally}
    results = {title: tallied(texts, found, tally) for title, tally in counts.items()}
    return {
        "choi-brief": tables.brief_table(results["over words"], tables.PUBLISHED_CHOI),
        "choi": tables.results_table(results, tables.PUBLISHED_CHOI),
    }


def write_page(icsi: Path, choi: Path, out: Path, seed: int, progress: Progress) -> None:
    """Print every table, and rewrite those that the page has between `<!-- name -->` marks. A new page gets all."""
    texts, meetings = load_corpora([choi]), load_corpora([icsi])
    measured = _meeting_tables(meetings, seed, progress)
    progress(f"Segmenting {len(texts)} texts")
    measured |= _text_tables(texts)
    blank = "".join(f"\n## {name}\n\n<!-- {name} --><!-- /{name} -->\n" for name in measured)
    page = out.read_text("utf-8") if out.is_file() else f"# Reproduction\n\n![Cohesion]({_PLOT})\n{blank}"
    for name, table in measured.items():
        print(f"## {name}\n\n{table}\n")
        page = _fill_in(page, name, table)
    write_atomically(out, page.encode())
    _plot(meetings[0], out.with_name(_PLOT))
    progress(f"Wrote {out}")
