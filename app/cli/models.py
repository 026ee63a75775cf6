"""`segmenter train`, `segmenter evaluate` and `segmenter reproduce`."""

import os
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from app.cli.serve import ModelFlag
from app.cli.terminal import note, stopwatch
from segmenter import InputError
from segmenter.methods.model_file import load_model, save_model, shipped_model
from segmenter.schema import MethodName

Corpora = Annotated[
    list[Path], Argument(metavar="CORPUS...", help="A labelled meeting, a folder of them, or a folder of such folders.")
]
Seed = Annotated[int, Option(min=0, max=2**31 - 1, help="The same seed and data give the same model.")]


def train(
    corpora: Corpora,
    out: Annotated[Path, Option(help="The model file to write. Its rules go beside it as text.")],
    method: Annotated[Literal["rules", "paper"], Option()] = "rules",
    seed: Seed = 0,
) -> None:
    """Train a model on labelled meetings."""
    from segmenter.datasets.corpora import load_corpora
    from segmenter.training import train as training

    out.parent.mkdir(parents=True, exist_ok=True)
    if out.is_dir() or not os.access(out.parent, os.W_OK):
        raise InputError("bad_output", f"{out}: a file cannot be written here.")
    progress = stopwatch()
    model = training.train(load_corpora(corpora), method, seed, progress)
    save_model(model, out)
    progress(f"Wrote {out}: {len(model.method.describe()):,} rules, threshold {model.method.threshold}")


def evaluate(
    corpora: Corpora,
    method: Annotated[MethodName | None, Option(help="[default: rules]")] = None,
    model: ModelFlag = None,
    folds: Annotated[int | None, Option(min=2, help="Cross-validate: train afresh without each fold.")] = None,
    leave_corpus_out: Annotated[bool, Option("--leave-corpus-out", help="Each corpus is a fold.")] = False,
    view: Annotated[list[str] | None, Option(help="Repeat for several, or say `all`. [default: original]")] = None,
    split_turns: Annotated[bool, Option("--split-turns", help="Also look inside long turns.")] = False,
    pool: Annotated[list[str] | None, Option(metavar="NAME=A,B", help="Also show these corpora as one.")] = None,
    ablation: Annotated[bool, Option("--ablation", help="Leave out each family of features in turn.")] = False,
    subtopics: Annotated[bool, Option("--subtopics", help="Also score levels 1 and 2 together.")] = False,
    reliability: Annotated[bool, Option("--reliability", help="Also show how well scores are calibrated.")] = False,
    titles: Annotated[bool, Option("--titles", help="Score titles and kinds, in place of boundaries.")] = False,
    seed: Seed = 0,
) -> None:
    """Measure Pk, F1 and the count ratio, with 95% intervals, beside the Pk of finding no boundary."""
    from segmenter.datasets.corpora import load_corpora
    from segmenter.datasets.folds import assign_folds
    from segmenter.datasets.views import VIEWS
    from segmenter.evaluation import cross_validation
    from segmenter.evaluation.reports import Report

    views = list(VIEWS) if view == ["all"] else view or ["original"]
    if not set(views) <= set(VIEWS):
        raise InputError("bad_option", f"--view is one of {', '.join(VIEWS)}.")
    retrains = bool(folds or leave_corpus_out)
    if (retrains and model) or (folds and leave_corpus_out):
        raise InputError("bad_option", "Give only one of --model, --folds and --leave-corpus-out.")
    if ablation and not (retrains and method in (None, "rules")):
        raise InputError("bad_option", "--ablation needs the method `rules`, and --folds or --leave-corpus-out.")
    meetings = load_corpora(corpora)
    pools = {name: members.split(",") for name, _, members in (text.partition("=") for text in pool or ())}
    if not {name for members in pools.values() for name in members} <= {meeting.corpus for meeting in meetings}:
        raise InputError("bad_option", "Write --pool as NAME=A,B, where A and B are folders of the corpora given.")
    if titles:
        from segmenter.evaluation.titles import out_of_fold, title_table, with_model

        if retrains:
            fold = assign_folds(meetings, folds, seed) if folds else cross_validation.by_corpus(meetings)
        titled = out_of_fold(meetings, fold, seed, stopwatch()) if retrains else with_model(meetings, model, note)
        print(title_table(titled, pools))
        return
    if retrains and method != "lcseg":
        fold = assign_folds(meetings, folds, seed) if folds else cross_validation.by_corpus(meetings)
        if ablation:
            print(cross_validation.ablation_table(meetings, fold, seed, stopwatch()))
            return
        pairs = cross_validation.retrained(meetings, fold, method or "rules", seed, stopwatch(), subtopics)
    else:
        loaded = load_model(model) if model else shipped_model(method or "rules")
        if method not in (None, loaded.method.name):
            raise InputError("bad_option", f"{model} is a model of the method `{loaded.method.name}`.")
        if seen := sum(loaded.was_trained_on(meeting.transcript.words) for meeting in meetings):
            note(f"warning: the model was trained on {seen} of these meetings, so the figures flatter it. Use --folds.")
        pairs = ((meeting, loaded.method) for meeting in meetings)
    print(Report(views, split_turns, subtopics, reliability, pools).of(pairs))


def reproduce(
    icsi: Annotated[Path, Option(help="The folder of labelled ICSI meetings.")],
    choi: Annotated[Path, Option(help="The folder of Choi's texts, from `segmenter import choi`.")],
    out: Annotated[Path, Option(help="The page whose tables are rewritten.")] = Path("docs/reproduction.md"),
    seed: Seed = 0,
) -> None:
    """Repeat the paper's experiments, and write its figures beside ours."""
    from segmenter.evaluation.reproduction.page import write_page

    write_page(icsi, choi, out, seed, stopwatch())
