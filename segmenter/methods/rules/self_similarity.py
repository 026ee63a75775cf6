"""How much a candidate resembles the meeting's other candidates, in who speaks and in what words.

A chair tends to open every topic alike. These signals need no knowledge of the language.
"""

import numpy as np
from numpy.typing import NDArray

from segmenter.arrays import Floats, Ints, run_starts
from segmenter.features.floor import speaker_share
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side
from segmenter.methods.rules.candidates import Candidates, peak_signal

# For each side: the tokens before the break and after it, as shares of the window's size.
_REACH = {"left": (1.0, 0.0), "right": (0.0, 1.0), "both": (0.7, 1.0)}
# Added to both counts of a ratio, so that a word heard at one other peak proves little.
_SMOOTHING = 0.25
# Peaks measured at once, which bounds memory.
_BLOCK = 4096
_ECHO = "how much the words {window} echo those at the other boundaries"


def _votes(candidates: Candidates) -> Floats:
    """Squared, so that the many weak peaks do not drown the few strong ones."""
    return candidates.chance**2


@peak_signal("speakers", "this speaker's share of the meeting's other boundaries")
def opens_others(candidates: Candidates, side: Side, size: int) -> Floats:
    speaker, votes = candidates.meeting.transcript.speaker[candidates.units[1:-1]], _votes(candidates)
    return (np.bincount(speaker, votes)[speaker] - votes + 0.1) / (votes.sum() - votes + 0.3)


@peak_signal("speakers", "this speaker's share of the other boundaries, less their share of the words")
def opens_more_than_speaks(candidates: Candidates, side: Side, size: int) -> Floats:
    return opens_others(candidates, side, size) - speaker_share(candidates.meeting, side, size)[candidates.peaks.breaks]


@shared
def _grams(meeting: Meeting) -> tuple[Ints, Ints]:
    """The ids of each token's unigram and of the bigram that it begins, in two rows; and each id's count."""
    tokens = meeting.transcript.tokens
    pairs = np.unique(tokens.form * len(tokens.forms) + np.roll(tokens.form, -1), return_inverse=True)[1]
    grams = np.array([tokens.form, len(tokens.forms) + pairs])
    return grams, np.bincount(grams.ravel())


@peak_signal("cues", _ECHO, unit="words")
@shared
def echo(candidates: Candidates, side: Side, size: int) -> Floats:
    """Over the grams around each peak, the sum of log(votes of the other peaks that have it / votes by chance)."""
    (grams, uses), votes = _grams(candidates.meeting), _votes(candidates)
    if not grams.size:
        return np.zeros(len(votes))
    steps = np.arange(-round(_REACH[side][0] * size), round(_REACH[side][1] * size))

    def heard_at(first: int) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Each peak of a block, with each of the grams that are heard around it."""
        peaks = np.arange(first, min(first + _BLOCK, len(votes)))[:, None]
        heard = grams.take(candidates.positions[peaks + 1] + steps, 1, mode="clip")
        keys = np.sort((peaks * len(uses) + heard).ravel())
        peak, gram = np.divmod(keys[run_starts(keys)], len(uses))
        return peak.astype(np.int32), gram.astype(np.int32)

    blocks, echoes = [*map(heard_at, range(0, len(votes), _BLOCK))], np.zeros(len(votes))
    at_all = sum((np.bincount(gram, votes[peak], len(uses)) for peak, gram in blocks), np.zeros(len(uses)))
    for peak, gram in blocks:
        by_chance = (votes.sum() - votes[peak]) * np.minimum(uses[gram] * len(steps) / grams.shape[1], 1)
        lift = (at_all[gram] - votes[peak] + _SMOOTHING) / (by_chance + _SMOOTHING)
        echoes += np.bincount(peak, np.log(lift), len(votes))
    return echoes


@peak_signal("cues", f"{_ECHO} (0 is usual)", unit="words", theme="echo")
def relative_echo(candidates: Candidates, side: Side, size: int) -> Floats:
    return echo(candidates, side, size) - echo(candidates, side, size).mean()
