"""From labelled meetings to a model file's contents: afresh, or by adapting a trained model.

The method `rules` is imported only where it is trained, since nothing else needs LightGBM.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from segmenter.datasets.labelled import Labelled
from segmenter.errors import InputError
from segmenter.method_names import TrainedName
from segmenter.methods.base import Method
from segmenter.methods.model_file import Model, fingerprint
from segmenter.methods.rules.method import RulesMethod
from segmenter.training.paper import fitting as paper
from segmenter.training.progress import Progress
from segmenter.training.titles.fitting import fit_titler


def train(meetings: Sequence[Labelled], method: TrainedName, seed: int, progress: Progress) -> Model:
    progress(f"Measuring {len(meetings)} meetings")
    fitted: Method
    if method == "rules":
        from segmenter.training.rules import fitting as rules

        fitted = rules.fit_rules(rules.prepare_examples(meetings), seed, progress)
    else:
        fitted = paper.fit_paper(paper.prepare_examples(meetings), seed, progress)
    titler = fit_titler(meetings, seed, progress)
    return Model(fitted, _record(meetings, seed, {}), titler.to_plain() if titler else None)


def adapt(base: Model, meetings: Sequence[Labelled], seed: int, progress: Progress) -> Model:
    """Only the boundaries change. The base's titler and agenda weights are kept."""
    from segmenter.training.rules.adapting import adapt_rules

    if not isinstance(base.method, RulesMethod):
        raise InputError("bad_option", "Only a model of the method `rules` can be adapted.")
    training = _record(meetings, seed, base.training) | {"adapted_from": base.digest}
    return replace(base, method=adapt_rules(base.method, meetings, seed, progress), training=training)


def _record(meetings: Sequence[Labelled], seed: int, before: Mapping[str, Any]) -> dict[str, Any]:
    """What a model was trained on, added to what it had been trained on before."""
    corpora = Counter(before.get("corpora", {})) + Counter(meeting.corpus for meeting in meetings)
    fingerprints = {*before.get("fingerprints", ()), *(fingerprint(m.transcript.words) for m in meetings)}
    return {"seed": seed, "corpora": dict(corpora), "fingerprints": sorted(fingerprints)}
