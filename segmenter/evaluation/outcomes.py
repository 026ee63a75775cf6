"""Running a method on a labelled meeting."""

from dataclasses import dataclass, replace

import numpy as np

from segmenter.arrays import Floats
from segmenter.datasets.labelled import Labelled
from segmenter.datasets.views import VIEWS
from segmenter.features.meeting import Meeting
from segmenter.methods.base import Method
from segmenter.methods.outline import outline
from segmenter.metrics import Tally
from segmenter.schema import Options
from segmenter.transcript.nearby import NEAR_SECONDS, distance_to_nearest


@dataclass(frozen=True)
class Outcome:
    """One meeting in one view. Each forecast has a row of predictions and a row of what came true."""

    corpus: str
    type: str | None
    view: str
    found: Tally
    baseline: Tally
    # Of the segments found.
    seconds: Floats
    forecasts: dict[str, Floats]


def outcome_of(labelled: Labelled, method: Method, view: str = "original", options: Options | None = None) -> Outcome:
    """With the option `subtopics`, both levels are scored together."""
    options, shown = options or Options(), VIEWS[view](labelled)
    if options.split_turns or shown.splitting:
        shown = replace(shown, splitting=method.recipe.splitting)
    meeting, topics = Meeting(shown.transcript, method.recipe), shown.reference()
    levels = outline(meeting, method, options).levels
    scores, breaks = levels[0].scores, levels[0].breaks
    near = distance_to_nearest(shown.transcript.start[1:], topics.times) <= NEAR_SECONDS
    forecasts = {
        "probability": np.array([scores.probability, np.isin(np.arange(len(near)) + 1, topics.units)]),
        "confidence": np.array([scores.confidence, near]),
        "confidence of boundaries": np.array([scores.confidence[breaks], near[breaks]]),
    }
    reference = shown.reference((1, 2)) if options.subtopics else topics
    chosen = np.concatenate([level.breaks for level in levels]) + 1
    seconds = np.diff(meeting.times[breaks], prepend=0, append=shown.transcript.duration)
    found, baseline = reference.tally(chosen), reference.tally(chosen[:0])
    return Outcome(shown.corpus, shown.type, view, found, baseline, seconds, forecasts)
