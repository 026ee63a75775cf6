"""What a model file answers on an invented meeting, and the feature table behind that.

`PYTHONPATH=tests python -m support.pinning tests/fixtures/NAME.joblib` records both for a model of a new format,
and its whole answers on every meeting. Once that format is released, its records never change.
"""

import json
import sys
from pathlib import Path

import numpy as np
from scipy.special import expit

from segmenter import Segmenter
from segmenter.features.meeting import Meeting
from segmenter.features.registry import BREAK_SIGNALS
from segmenter.methods.model_file import load_model
from segmenter.methods.rules.candidates import PEAK_SIGNALS
from segmenter.transcript.building import build_transcript
from segmenter.transcript.splitting import split_long_turns
from support import FIXTURES
from support.answers import record_answers

TURNS = json.loads((FIXTURES / "meeting.json").read_text())


def answers(path):
    segmenter = Segmenter(path)
    requests = {
        "whole": {},
        "split": {"split_turns": True, "subtopics": path.name.startswith("rules")},
        "counted": {"segments": 7},
    }
    results = {label: segmenter.segment(TURNS, **options) for label, options in requests.items()}
    return {
        label: {
            **{score: [entry[score] for entry in result["breaks"]] for score in ("probability", "confidence")},
            "boundaries": [[entry["turn"], entry["word"], entry["level"]] for entry in result["boundaries"]],
        }
        for label, result in results.items()
    }


def measured_rows(method, names):
    recipe = method.recipe
    meeting = Meeting(split_long_turns(build_transcript(TURNS, tokeniser=recipe.tokeniser), recipe.splitting), recipe)
    tables = [BREAK_SIGNALS.measure(meeting, [name for name in names if name in BREAK_SIGNALS])]
    if method.name == "rules":
        first = expit(method.levels[0].break_rules.total(tables[0]) + method.stages.prior(meeting))
        candidates = method.stages.candidates(meeting, first)
        tables.append(PEAK_SIGNALS.measure(candidates, [name for name in names if name in PEAK_SIGNALS]))
    return {name: table[name] for table in tables for name in table.names}


def pinned_rows(path):
    with np.load(path.with_suffix(".npz")) as saved:
        return dict(
            zip(saved["names"].tolist(), np.split(saved["values"], np.cumsum(saved["sizes"])[:-1]), strict=True)
        )


def pin(path):
    from segmenter.training.paper.measuring import PAPER_SIGNALS, in_every_window
    from segmenter.training.rules.inputs import BREAK_ROWS, PEAK_ROWS

    method = load_model(path).method
    is_rules = method.name == "rules"
    names = (
        {*BREAK_ROWS, *PEAK_ROWS, *method.levels[0].break_rules.rows} if is_rules else in_every_window(PAPER_SIGNALS)
    )
    rows = measured_rows(method, sorted(names))
    values, sizes = np.concatenate([*rows.values()]), [*map(len, rows.values())]
    np.savez_compressed(path.with_suffix(".npz"), names=[*rows], values=values, sizes=sizes)
    path.with_suffix(".json").write_text(json.dumps(answers(path)) + "\n")
    record_answers(path)


if __name__ == "__main__":
    pin(Path(sys.argv[1]))
