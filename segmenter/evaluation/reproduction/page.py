"""The tables and the plot of docs/reproduction.md: the paper's figures beside ours."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure
from scipy.stats import ttest_rel

from segmenter.arrays import moving_average
from segmenter.datasets.corpora import load_corpora
from segmenter.datasets.labelled import Labelled
from segmenter.datasets.views import paper_protocol
from segmenter.evaluation.markdown import markdown_table
from segmenter.evaluation.reproduction.experiments import Results, leave_one_out, unsupervised
from segmenter.features import chains
from segmenter.features.cohesion import lcseg_curves
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.features.registry import Feature
from segmenter.files import write_atomically
from segmenter.methods.base import Method
from segmenter.methods.paper import PaperMethod
from segmenter.metrics import summarise
from segmenter.training.examples import Progress
from segmenter.training.paper import fitting as paper

# Pk / WindowDiff in Galley et al. (2003).
_PUBLISHED_CHOI = {
    ("C99", True): "11.19 / 13.86",
    ("U00", True): "8.77 / 9.44",
    ("LCseg", True): "8.69 / 9.42",
    ("C99", False): "12.07 / 14.57",
    ("U00", False): "9.76 / 10.32",
    ("LCseg", False): "10.49 / 11.37",
}
_PUBLISHED_ICSI = {
    ("C99", True): "33.79 / 37.25",
    ("U00", True): "31.99 / 34.49",
    ("LCseg", True): "26.37 / 29.40",
    ("C99", False): "47.42 / 58.08",
    ("U00", False): "37.39 / 40.43",
    ("LCseg", False): "31.91 / 35.88",
    ("All features", False): "23.00 / 25.47",
}
_PUBLISHED_WINDOWS = ("5 s, both", "30 s, left", "30 s, right", "5 s, both", "30 s, both", "30 s, both")
_PUBLISHED_CUES = {
    **dict.fromkeys(("okay", "anyway", "alright", "but", "so", "and"), "kept"),
    **dict.fromkeys(("shall", "we're", "let's", "should", "good"), "dropped"),
}
_CUES_LISTED = 12
_PLOT = "cohesion.png"


def results_table(scores: Results, published: dict[tuple[str, bool], str]) -> str:
    """Each system is tested against LCseg, or against all the features where those were run."""
    rows = []
    for known in (True, False):
        best = "All features" if ("All features", known) in scores else "LCseg"
        for name in (name for name, its_known in scores if its_known == known):
            ours, summary = [score.pk for score in scores[name, known]], summarise(scores[name, known])
            p_value = ttest_rel([s.pk for s in scores[best, known]], ours, alternative="less").pvalue
            rows.append(
                (
                    "known" if known else "unknown",
                    name,
                    published.get((name, known), ""),
                    f"{summary.pk:.2f} / {summary.window_diff:.2f}",
                    f"{summary.f1:.2f}",
                    f"{summary.count_ratio:.2f}",
                    "" if name == best else f"{p_value:.2g} ({best})",
                )
            )
    header = ("Count", "System", "Paper: Pk / WD", "Ours: Pk / WD", "F1", "Count ratio", "p that (…) is no better")
    return markdown_table(header, rows)


def _cue_table(meetings: Sequence[Labelled], models: Sequence[Method]) -> str:
    significant = paper.significant_openers(paper.prepare_examples(meetings))
    kept = Counter(word for model in models for word in model.recipe.cue_words)
    rows = [
        (word, _PUBLISHED_CUES.get(word, ""), f"{significant[word]:.1f}" if word in significant else "", kept[word])
        for word in dict.fromkeys([*list(significant)[:_CUES_LISTED], *_PUBLISHED_CUES, *kept])
    ]
    return markdown_table(("Word", "Paper", "Our χ², if significant", f"Folds of {len(models)} that keep it"), rows)


def _window_table(models: Sequence[Method]) -> str:
    rows = []
    used = [Feature.named(n) for model in models if isinstance(model, PaperMethod) for n in model.rules.rows]
    for signal, published in zip(paper.PAPER_SIGNALS, _PUBLISHED_WINDOWS, strict=True):
        chosen = Counter(feature for feature in used if feature.signal == signal)
        commonest, folds = chosen.most_common(1)[0] if chosen else (Feature(signal), 0)
        rows.append((f"`{commonest.signal}`", published, f"{commonest.size} s, {commonest.side}", folds))
    return markdown_table(("Feature", "Paper", "Ours", f"Folds of {len(models)} that choose it"), rows)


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


def fill_in(page: str, name: str, table: str) -> str:
    """Replace what stands between a table's marks, or add it at the end.

    >>> fill_in("Prose. <!-- a -->old<!-- /a -->", "a", "new")
    'Prose. <!-- a -->\\n\\nnew\\n\\n<!-- /a -->'
    """
    marked = f"<!-- {name} -->\n\n{table}\n\n<!-- /{name} -->"
    page, replaced = re.subn(rf"<!-- {name} -->.*?<!-- /{name} -->", lambda _: marked, page, flags=re.DOTALL)
    return page if replaced else f"{page}\n## {name}\n\n{marked}\n"


def write_page(icsi: Path, choi: Path, out: Path, seed: int, progress: Progress) -> None:
    texts, meetings = load_corpora([choi]), [paper_protocol(meeting) for meeting in load_corpora([icsi])]
    progress("Leaving out one meeting at a time")
    learned, models = leave_one_out(meetings, seed)
    progress(f"Segmenting {len(texts)} texts")
    tables = {"choi": results_table(unsupervised(texts, chains.TEXT), _PUBLISHED_CHOI)}
    progress(f"Segmenting {len(meetings)} meetings")
    scores = unsupervised(meetings, chains.MEETING)
    tables["icsi"] = results_table(scores | learned, _PUBLISHED_ICSI)
    tables |= {"cues": _cue_table(meetings, models), "windows": _window_table(models)}
    page = out.read_text("utf-8") if out.is_file() else f"# Reproduction\n\n![Cohesion]({_PLOT})\n"
    for name, table in tables.items():
        page = fill_in(page, name, table)
    write_atomically(out, page.encode())
    _plot(meetings[0], out.with_name(_PLOT))
    progress(f"Wrote {out}")
