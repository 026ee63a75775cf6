"""How much support makes a peak a boundary."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from segmenter.methods.paper import Poll
from segmenter.metrics import Tally, summarise
from segmenter.training.paper.measuring import PaperExample

# Rules look surer on their own meetings than on new ones, but pass about as many peaks. So the choice is among
# counts near the labelled one, which also keeps Pk from rewarding silence.
_COUNT_RATIOS = np.linspace(0.8, 1.2, 9)
_LEAST_CUT = 1e-3


def best_cut(examples: Sequence[PaperExample], polls: Sequence[Poll]) -> float:
    """The best of half F1 less Pk, with each corpus counting alike. A cut lies midway between two peaks."""
    supports = np.append(-np.sort(-np.concatenate([poll.support[poll.peaks] for poll in polls])), [0.0, 0.0])
    labelled = sum(len(example.reference.units) for example in examples)
    counts = np.round(_COUNT_RATIOS * labelled).astype(np.int64).clip(1, len(supports) - 1)
    cuts = np.maximum((supports[counts - 1] + supports[counts]) / 2, _LEAST_CUT).round(6)

    def merit(cut: float) -> float:
        corpora: dict[str, list[Tally]] = defaultdict(list)
        for example, poll in zip(examples, polls, strict=True):
            corpora[example.corpus].append(example.reference.tally(poll.peaks[poll.support[poll.peaks] >= cut] + 1))
        return sum(50 * summary.f1 - summary.pk for summary in map(summarise, corpora.values()))

    return float(max(cuts.tolist(), key=merit))
