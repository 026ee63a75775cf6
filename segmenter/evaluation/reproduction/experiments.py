"""The paper's experiments. Each gives, for every system, one result for each text or meeting."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from segmenter.arrays import Ints, owners
from segmenter.datasets.labelled import Labelled
from segmenter.evaluation.baselines.c99 import c99
from segmenter.evaluation.baselines.simple import even_spacing, paragraphs_of, text_tiling
from segmenter.evaluation.baselines.u00 import u00
from segmenter.evaluation.cross_validation import held_out, quietly
from segmenter.evaluation.outcomes import outcome_of
from segmenter.evaluation.reproduction.stem_classes import refine
from segmenter.features import chains
from segmenter.methods.base import Method
from segmenter.metrics import Reference, Tally
from segmenter.text.lexicon import Lexicon
from segmenter.training.paper import fitting as paper
from segmenter.training.paper.measuring import COHESION_SIGNALS, CONVERSATION_SIGNALS

# A system, and whether it was told the number of segments.
System = tuple[str, bool]
Results = dict[System, list[Tally]]
# For each system and each text, the units at which new segments begin.
Segmentations = dict[System, list[Ints]]

ALL_FEATURES = "All features"
# The arguments of `fit_paper` for each feature-based system.
_VARIANTS: dict[str, dict[str, Any]] = {
    ALL_FEATURES: {},
    "All features, one tree": {"negatives": (6,)},
    "Conversational features alone": {"signals": CONVERSATION_SIGNALS},
    "Cohesion features alone": {"signals": COHESION_SIGNALS},
}


def _occurrences(text: Labelled, lexicon: Lexicon) -> tuple[Ints, Ints, int]:
    terms = lexicon.terms(text.transcript.tokens)
    return terms.stem, owners(text.transcript.token_offsets)[terms.position], len(text.transcript)


def _unsupervised(text: Labelled, parameters: chains.Parameters, refined: Lexicon, tiling: bool) -> dict[System, Ints]:
    words, count = _occurrences(text, Lexicon()), len(text.reference().units) + 1
    found: dict[System, Ints] = {
        ("No boundaries", False): np.zeros(0, np.int64),
        ("Even spacing", True): even_spacing(len(text.transcript), count),
    }
    if tiling:
        found["TextTiling", False] = text_tiling(paragraphs_of(text.transcript))
    for known, segments in ((True, count), (False, None)):
        found["C99", known] = c99(*words, segments)
        found["U00", known] = u00(*words, segments)
        for name, stems in (("LCseg", words), ("LCseg with corpus stemming", _occurrences(text, refined))):
            found[name, known] = chains.select(chains.analyse(*stems, parameters)[1], parameters, segments) + 1
    return found


def unsupervised(texts: Sequence[Labelled], parameters: chains.Parameters, tiling: bool = False) -> Segmentations:
    """TextTiling runs only on request: it is far the slowest, and the paper has no figure for it."""
    refined = refine(Lexicon(), [text.transcript.tokens for text in texts])
    found = Parallel(-1)(delayed(_unsupervised)(replace(text), parameters, refined, tiling) for text in texts)
    return {system: [each[system] for each in found] for system in found[0]}


def tallied(
    texts: Sequence[Labelled], found: Mapping[System, list[Ints]], tally: Callable[[Reference, Ints], Tally]
) -> Results:
    references = [text.reference() for text in texts]
    return {system: [*map(tally, references, units)] for system, units in found.items()}


def on_meetings(meetings: Sequence[Labelled], seed: int, tiling: bool) -> tuple[Results, list[Method]]:
    """Every system's results, leaving out one meeting at a time, and each fold's model of all the features."""
    examples, fold = paper.prepare_examples(meetings), np.arange(len(meetings))

    def run(name: str) -> list[Method]:
        fit = partial(paper.fit_paper, seed=seed, progress=quietly, **_VARIANTS[name])
        return [method for _, method in held_out(meetings, examples, fold, fit, quietly)]

    models = dict(zip(_VARIANTS, Parallel(-1)(map(delayed(run), _VARIANTS)), strict=True))
    learned = {(name, False): [o.found for o in map(outcome_of, meetings, models[name])] for name in models}
    results = tallied(meetings, unsupervised(meetings, chains.MEETING, tiling), Reference.tally) | learned
    return results, models[ALL_FEATURES]
