"""From labelled meetings to a model file's contents, for either trained method."""

from collections import Counter
from collections.abc import Sequence

from segmenter.datasets.labelled import Labelled
from segmenter.method_names import TrainedName
from segmenter.methods.base import Method
from segmenter.methods.model_file import Model, fingerprint
from segmenter.training.paper import fitting as paper
from segmenter.training.progress import Progress
from segmenter.training.titles.fitting import fit_titler


def train(meetings: Sequence[Labelled], method: TrainedName, seed: int, progress: Progress) -> Model:
    progress(f"Measuring {len(meetings)} meetings")
    fitted: Method
    if method == "rules":
        # Only this method needs LightGBM.
        from segmenter.training.rules import fitting as rules

        fitted = rules.fit_rules(rules.prepare_examples(meetings), seed, progress)
    else:
        fitted = paper.fit_paper(paper.prepare_examples(meetings), seed, progress)
    training = {
        "seed": seed,
        "corpora": dict(Counter(meeting.corpus for meeting in meetings)),
        "fingerprints": sorted(fingerprint(meeting.transcript.words) for meeting in meetings),
    }
    titler = fit_titler(meetings, seed, progress)
    return Model(fitted, training, titler.to_plain() if titler else None)
