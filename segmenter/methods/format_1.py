"""Model files of format 1, rewritten as format 2.

Format 1 referred to features by position and stored no constants. This file supplies the names and the constants
of that release, so none of them may change.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from segmenter.arrays import number
from segmenter.features.registry import Feature

_CUE_ROWS = (
    "cue_score",
    "cue_side:left:0",
    "cue_opening:right:4",
    "cue_side:right:0",
    "cue_excess",
    "cue_shortfall:both:90",
    "cue_best:both:15",
    "cue_lead:left:0",
    "cue_lead:right:0",
    "cue_spread",
)
_NEIGHBOUR_ROWS = (
    "seconds_to_{}:left:0",
    "seconds_to_{}:right:0",
    "seconds_to_{}",
    "words_to_{}",
    "lead_of_{}:left:0",
    "lead_of_{}:right:0",
    "segment_likeness_{}",
    "relative_segment_likeness_{}",
    "segment_speakers_{}",
)
_PEAK_ROWS = (
    "first_log_odds",
    "own_share",
    "other_probability:both:60",
    "relative_mass:both:600",
    "usual_turn_words",
    *(row.format(kind) for kind in ("stronger", "likely") for row in _NEIGHBOUR_ROWS),
)
_STEMMERS = {"nltk-porter": "nltk-porter-1"}
_SPLITTING = {"longest_turn": 40, "longest_sentence": 60, "piece": 20, "most_cuts": 100_000}
_STAGES = {
    "usual_segment_words": 900,
    "gathering": {"seconds": 30.0, "own_power": 0.25},
    "rivalry": {
        "reach": 900,
        "neighbours": 23,
        "likely": 0.2,
        "least_mass": 1e-3,
        "most_mass": 0.98,
        "most_stems": 2048,
        "most_cells": 4_000_000,
        "likeness_floor": 0.02,
        "length_power": 0.2,
    },
    "near_seconds": 30.0,
    "least_near": 1e-5,
    "most_near": 0.99,
    "crowding": {"apart": 0.0, "margin": 0.0, "sure": 0.0},
    "easing": {"usual_f1": 1.0, "evidence": 1.0, "least_share": 1.0},
}


def migrate(file: Mapping[str, Any]) -> dict[str, Any]:
    model = {"rules": _rules, "paper": _paper}[file["method"]](file["model"])
    return {**file, "format_version": 2, "model": model}


def _paper(model: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "recipe": _recipe(model, {}),
        "rules": _named(model["rules"], _feature_rows(model)),
        "voting": {
            "seconds": 15.0,
            "least": 0.5,
            "own_weight": 0.05,
            "every_rule": False,
            "rivals_power": 0.0,
            "usual_rivals": 1.0,
        },
        "spacing": {"apart": 60.0, "margin": model["min_seconds"], "least": 0.05},
        "odds_factor": model["sampling"],
        "even_support": 0.0,
        **{key: model[key] for key in ("threshold", "min_seconds")},
    }


def _rules(model: Mapping[str, Any]) -> dict[str, Any]:
    rows = [*_feature_rows(model), *_CUE_ROWS]
    levels = [
        {
            **level,
            "break_rules": _named(level["break_rules"], rows),
            "peak_rules": _named(level["peak_rules"], [*_PEAK_ROWS, *rows]),
        }
        for level in model["levels"]
    ]
    cues = model["cues"]
    topic = {"edges": cues["edges"], "weights": cues["weights"]}
    return {
        "recipe": _recipe(model, {"words": cues["words"], "pairs": cues["pairs"], "questions": {"topic": topic}}),
        "stages": _STAGES | {"spacing": {"apart": 40.0, "margin": model["min_seconds"], "least": 0.02}},
        "levels": levels,
        "min_seconds": model["min_seconds"],
    }


def _recipe(model: Mapping[str, Any], cues: Mapping[str, Any]) -> dict[str, Any]:
    recipe = model["recipe"]
    lexicon = recipe["lexicon"] | {"stemmer": _STEMMERS[recipe["lexicon"]["stemmer"]]}
    unrecorded = {"tokeniser": "words-1", "language": None, "splitting": _SPLITTING}
    return {**recipe, **unrecorded, "lexicon": lexicon, "cues": cues}


def _feature_rows(model: Mapping[str, Any]) -> list[str]:
    return [Feature(*feature).name for feature in model["features"]]


def _named(rules: Mapping[str, Any], names: Sequence[str]) -> dict[str, Any]:
    feature, rows = number(names[place] for place in rules["feature"].tolist())
    return {**rules, "rows": rows, "feature": feature}
