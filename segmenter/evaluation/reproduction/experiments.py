"""The paper's experiments. Each gives, for every system, one score for each text or meeting."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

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
from segmenter.metrics import Tally
from segmenter.text.lexicon import Lexicon
from segmenter.training.paper import fitting as paper

# A system, and whether it was told the number of segments.
System = tuple[str, bool]
Results = dict[System, list[Tally]]

FEATURE_SETS = {
    "All features": paper.PAPER_SIGNALS,
    "Conversational features alone": paper.PAPER_SIGNALS[:4],
    "Cohesion features alone": paper.PAPER_SIGNALS[4:],
}


def _occurrences(text: Labelled, lexicon: Lexicon) -> tuple[Ints, Ints, int]:
    terms = lexicon.terms(text.transcript.tokens)
    return terms.stem, owners(text.transcript.token_offsets)[terms.position], len(text.transcript)


def _unsupervised(text: Labelled, parameters: chains.Parameters, refined: Lexicon) -> dict[System, Tally]:
    words, count = _occurrences(text, Lexicon()), len(text.reference().units) + 1
    found: dict[System, Ints] = {
        ("No boundaries", False): np.zeros(0, np.int64),
        ("Even spacing", True): even_spacing(len(text.transcript), count),
    }
    # On Choi's texts it would take ten times as long as all the rest, and the paper has no figure for it.
    if text.transcript.timed:
        found["TextTiling", False] = text_tiling(paragraphs_of(text.transcript))
    for known, segments in ((True, count), (False, None)):
        found["C99", known] = c99(*words, segments)
        found["U00", known] = u00(*words, segments)
        for name, stems in (("LCseg", words), ("LCseg with corpus stemming", _occurrences(text, refined))):
            found[name, known] = chains.select(chains.analyse(*stems, parameters)[1], parameters, segments) + 1
    return {system: text.reference().tally(units) for system, units in found.items()}


def unsupervised(texts: Sequence[Labelled], parameters: chains.Parameters) -> Results:
    refined = refine(Lexicon(), [text.transcript.tokens for text in texts])
    results = Parallel(-1)(delayed(_unsupervised)(replace(text), parameters, refined) for text in texts)
    return {system: [result[system] for result in results] for system in results[0]}


def leave_one_out(meetings: Sequence[Labelled], seed: int) -> tuple[Results, list[Method]]:
    """The feature-based systems, and each fold's model of all the features."""
    examples, fold = paper.prepare_examples(meetings), np.arange(len(meetings))

    def run(signals: Sequence[str]) -> list[tuple[Labelled, Method]]:
        fit = partial(paper.fit_paper, seed=seed, progress=quietly, signals=signals)
        return list(held_out(meetings, examples, fold, fit, quietly))

    runs = dict(zip(FEATURE_SETS, Parallel(-1)(map(delayed(run), FEATURE_SETS.values())), strict=True))
    scores = {
        (name, False): [outcome_of(meeting, model).found for meeting, model in pairs] for name, pairs in runs.items()
    }
    return scores, [method for _, method in runs["All features"]]
