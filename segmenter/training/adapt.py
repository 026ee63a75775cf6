"""From a trained model and a few labelled meetings to a model that suits them better."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from segmenter.datasets.labelled import Labelled
from segmenter.errors import InputError
from segmenter.methods.model_file import Model, fingerprint
from segmenter.methods.rules.method import RulesMethod
from segmenter.training.progress import Progress
from segmenter.training.rules.adapting import adapt_rules


def adapt(base: Model, meetings: Sequence[Labelled], seed: int, progress: Progress) -> Model:
    """All else that the base holds is kept."""
    if not isinstance(base.method, RulesMethod):
        raise InputError("bad_option", "Only a model of the method `rules` can be adapted.")
    training = {
        "seed": seed,
        "adapted_from": base.digest,
        "corpora": dict(Counter(base.training.get("corpora", {})) + Counter(meeting.corpus for meeting in meetings)),
        "fingerprints": sorted(
            {*base.training.get("fingerprints", ()), *(fingerprint(m.transcript.words) for m in meetings)}
        ),
    }
    return replace(base, method=adapt_rules(base.method, meetings, seed, progress), training=training)
