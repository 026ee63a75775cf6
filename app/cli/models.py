"""`segmenter train`, `segmenter evaluate` and `segmenter reproduce`."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from app.cli.serve import ModelFlag
from app.cli.terminal import note, stopwatch
from app.settings import load_settings
from segmenter import InputError, Segmenter
from segmenter.method_names import DEFAULT_METHOD, LLM_METHOD, MethodName, TrainedName
from segmenter.methods.model_file import Model, load_model, save_model, shipped_model

if TYPE_CHECKING:
    from segmenter.datasets.labelled import Labelled

Corpora = Annotated[
    list[Path], Argument(metavar="CORPUS...", help="A labelled meeting, a folder of them, or a folder of such folders.")
]
Weights = Annotated[
    list[str] | None, Option("--weight", metavar="NAME=N", help="How much a corpus counts in training. [default: 1]")
]
Untimed = Annotated[
    list[str] | None, Option(metavar="NAME", help="Train without the times of this corpus, as when they are made up.")
]
Seed = Annotated[int, Option(min=0, max=2**31 - 1, help="The same seed and data give the same model.")]


def _load(corpora: list[Path], weights: list[str] | None, untimed: list[str] | None) -> "list[Labelled]":
    from segmenter.datasets.corpora import load_corpora

    meetings, given = load_corpora(corpora), dict(text.partition("=")[::2] for text in weights or ())
    _require_corpora(given, meetings, "--weight")
    _require_corpora(untimed or (), meetings, "--untimed")
    if not all(re.fullmatch(r"\d{0,2}\.?\d{1,3}", value) and 0 < float(value) <= 100 for value in given.values()):
        raise InputError("bad_option", "Write --weight as NAME=N, with a number above 0 and up to 100, such as 0.5.")
    return [
        replace(m, weight=float(given.get(m.corpus, 1)), real_times=m.corpus not in (untimed or ())) for m in meetings
    ]


def _require_corpora(names: Iterable[str], meetings: "list[Labelled]", flag: str) -> None:
    known = sorted({meeting.corpus for meeting in meetings})
    for name in names:
        if name not in known:
            raise InputError("bad_option", f"{flag}: there is no corpus {name!r}. There are {', '.join(known)}.")


def _warn_if_seen(model: Model, meetings: "list[Labelled]") -> None:
    if seen := sum(model.was_trained_on(meeting.transcript.words) for meeting in meetings):
        note(f"warning: the model was trained on {seen} of these meetings, so the figures flatter it.")


def _base_model(name: str, method: MethodName | None) -> Model:
    base = shipped_model("rules") if name == "shipped" else load_model(Path(name))
    if {method or "rules", base.method.name} != {"rules"}:
        raise InputError("bad_option", "--from adapts models of the method `rules` only.")
    return base


def train(
    corpora: Corpora,
    out: Annotated[Path, Option(help="The model file to write. Its rules go beside it as text.")],
    method: Annotated[TrainedName, Option()] = DEFAULT_METHOD,
    base: Annotated[
        str | None, Option("--from", metavar="shipped|FILE", help="Adapt this model. A few meetings are enough.")
    ] = None,
    agenda: Annotated[bool, Option("--agenda", help="With --from: learn only to follow agendas, from titles.")] = False,
    weight: Weights = None,
    untimed: Untimed = None,
    seed: Seed = 0,
) -> None:
    """Train a model on labelled meetings."""
    from segmenter.training import train as training

    out.parent.mkdir(parents=True, exist_ok=True)
    if out.is_dir() or not os.access(out.parent, os.W_OK):
        raise InputError("bad_output", f"{out}: a file cannot be written here.")
    progress = stopwatch()
    if agenda:
        from segmenter.training.agenda import fit_agenda, prepare_trials

        if base is None:
            raise InputError("bad_option", "--agenda adds to a trained model. Name it with --from.")
        model = _base_model(base, method)
        trials = prepare_trials(_load(corpora, weight, untimed), model.method, seed)
        model = replace(model, agenda=fit_agenda(trials, seed, progress))
    elif base is None:
        model = training.train(_load(corpora, weight, untimed), method, seed, progress)
    else:
        model = training.adapt(_base_model(base, method), _load(corpora, weight, untimed), seed, progress)
    save_model(model, out)
    progress(f"Wrote {out}: {len(model.method.describe()):,} rules, threshold {model.method.threshold}")


def evaluate(
    corpora: Corpora,
    method: Annotated[MethodName | None, Option(help="[default: rules]")] = None,
    model: ModelFlag = None,
    folds: Annotated[int | None, Option(min=2, help="Cross-validate: train afresh without each fold.")] = None,
    leave_corpus_out: Annotated[bool, Option("--leave-corpus-out", help="Each corpus is a fold.")] = False,
    leave_out: Annotated[
        list[str] | None, Option(metavar="A,B", help="Test on these corpora, trained on the rest. Repeat for more.")
    ] = None,
    base: Annotated[
        str | None, Option("--from", metavar="shipped|FILE", help="For each fold, adapt this model instead.")
    ] = None,
    weight: Weights = None,
    untimed: Untimed = None,
    view: Annotated[list[str] | None, Option(help="Repeat for several, or say `all`. [default: original]")] = None,
    split_turns: Annotated[bool, Option("--split-turns", help="Also look inside long turns.")] = False,
    pool: Annotated[list[str] | None, Option(metavar="NAME=A,B", help="Also show these corpora as one.")] = None,
    agenda: Annotated[bool, Option("--agenda", help="Measure how well titles, sent as agendas, are followed.")] = False,
    live: Annotated[bool, Option("--live", help="Replay each meeting a minute at a time.")] = False,
    ablation: Annotated[bool, Option("--ablation", help="Leave out each family of features in turn.")] = False,
    subtopics: Annotated[bool, Option("--subtopics", help="Also score levels 1 and 2 together.")] = False,
    reliability: Annotated[bool, Option("--reliability", help="Also show how well scores are calibrated.")] = False,
    titles: Annotated[bool, Option("--titles", help="Score titles and kinds, in place of boundaries.")] = False,
    seed: Seed = 0,
) -> None:
    """Measure Pk, F1 and the count ratio, with 95% intervals, beside the Pk of finding no boundary."""
    from segmenter.datasets.folds import assign_folds
    from segmenter.datasets.views import VIEWS
    from segmenter.evaluation import cross_validation
    from segmenter.evaluation.replay import live_table
    from segmenter.evaluation.reports import Report

    views = list(VIEWS) if view == ["all"] else view or ["original"]
    if not set(views) <= set(VIEWS):
        raise InputError("bad_option", f"--view is one of {', '.join(VIEWS)}.")
    schemes = sum(map(bool, (folds, leave_corpus_out, leave_out)))
    if schemes + bool(model and not agenda) > 1:
        raise InputError("bad_option", "Give only one of --model, --folds, --leave-corpus-out and --leave-out.")
    if (ablation or base) and not (schemes and method in (None, "rules") and not (ablation and base)):
        raise InputError("bad_option", "Give --ablation or --from, with the method `rules`, and with --folds.")
    meetings = _load(corpora, weight, untimed)
    pools = {name: members.split(",") for name, _, members in (text.partition("=") for text in pool or ())}
    left_out = [names.split(",") for names in leave_out or ()]
    _require_corpora((name for names in pools.values() for name in names), meetings, "--pool NAME=A,B")
    _require_corpora((name for names in left_out for name in names), meetings, "--leave-out")
    fold = assign_folds(meetings, folds, seed) if folds else cross_validation.by_corpus(meetings, left_out)
    if method == LLM_METHOD:
        if schemes or view or agenda or live or subtopics or reliability or titles:
            raise InputError("bad_option", "With --method llm, give only --split-turns, --pool and --model.")
        from segmenter.evaluation.llm import llm_table

        print(llm_table(Segmenter(model, **load_settings().llm_arguments), meetings, split_turns, pools, stopwatch()))
        return
    if agenda:
        from segmenter.evaluation.agendas import agenda_table

        followed = load_model(model) if model else shipped_model(method or "rules")
        _warn_if_seen(followed, meetings)
        print(agenda_table(meetings, followed, fold if schemes else None, seed, stopwatch()))
        return
    if titles:
        from segmenter.evaluation.titles import out_of_fold, title_table, with_model

        titled = out_of_fold(meetings, fold, seed, stopwatch()) if schemes else with_model(meetings, model, note)
        print(title_table(titled, pools))
        return
    if schemes and method != "lcseg":
        if ablation:
            print(cross_validation.ablation_table(meetings, fold, seed, stopwatch(), split_turns))
            return
        if base:
            pairs = cross_validation.adapted(meetings, fold, _base_model(base, method), seed, stopwatch())
        else:
            pairs = cross_validation.retrained(meetings, fold, method or "rules", seed, stopwatch(), subtopics)
    else:
        loaded = load_model(model) if model else shipped_model(method or "rules")
        if method not in (None, loaded.method.name):
            raise InputError("bad_option", f"{model} is a model of the method `{loaded.method.name}`.")
        _warn_if_seen(loaded, meetings)
        pairs = ((meeting, loaded.method) for meeting in meetings)
    print(live_table(pairs) if live else Report(views, split_turns, subtopics, reliability, pools).of(pairs))


def reproduce(
    icsi: Annotated[Path, Option(help="The folder of labelled ICSI meetings.")],
    choi: Annotated[Path, Option(help="The folder of Choi's texts, from `segmenter import choi`.")],
    out: Annotated[Path, Option(help="The page whose tables are rewritten.")] = Path("docs/reproduction.md"),
    seed: Seed = 0,
) -> None:
    """Repeat the paper's experiments, and write its figures beside ours."""
    from segmenter.evaluation.reproduction.page import write_page

    write_page(icsi, choi, out, seed, stopwatch())
