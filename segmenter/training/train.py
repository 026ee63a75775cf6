"""From labelled meetings to a model file's contents, for either trained method."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from segmenter.datasets.corpora import Labelled
from segmenter.methods.model_file import Model, fingerprint
from segmenter.methods.paper import PaperRules
from segmenter.methods.rules.model import Ensemble
from segmenter.training.examples import Progress
from segmenter.training.paper import fitting as paper
from segmenter.training.rules import fitting as ensemble

Trainable = Literal["rules", "paper"]


def train(meetings: Sequence[Labelled], method: Trainable, seed: int, progress: Progress) -> Model:
    progress(f"Measuring {len(meetings)} meetings")
    fitted: Ensemble | PaperRules
    if method == "rules":
        fitted = ensemble.fit_ensemble(ensemble.prepare_examples(meetings), seed, progress)
    else:
        fitted = paper.fit_paper(paper.prepare_examples(meetings), seed, progress)
    training = {
        "seed": seed,
        "corpora": dict(Counter(meeting.corpus for meeting in meetings)),
        "fingerprints": sorted(fingerprint(meeting.transcript.words) for meeting in meetings),
    }
    return Model.of(fitted, training)
