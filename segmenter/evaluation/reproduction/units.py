"""The other units that the paper's figures may be counted in."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from segmenter.arrays import Ints, run_starts
from segmenter.datasets.labelled import Labelled
from segmenter.metrics import Reference, Tally, pk, window_diff
from segmenter.schema import Turn
from segmenter.transcript.splitting import SPLITTING, split_long_turns


def at_speaker_changes(meeting: Labelled) -> Labelled:
    """The paper's units: sentences in time order, with each speaker's run joined. A backchannel ends a run."""
    sentences = split_long_turns(meeting.transcript, replace(SPLITTING, longest_turn=0))
    if not sentences.timed:
        return meeting
    edges = np.append(np.flatnonzero(run_starts(sentences.speaker)), len(sentences)).tolist()
    turns: list[Turn] = [
        {
            "speaker": sentences.speaker_names[sentences.speaker[first]],
            "start": float(sentences.start[first]),
            "end": float(sentences.end[first:stop].max()),
            "words": " ".join(sentences.words[sentences.word_offsets[first] : sentences.word_offsets[stop]]),
        }
        for first, stop in pairwise(edges)
    ]
    return meeting.with_turns(turns)


def tally_over_words(reference: Reference, found: Ints) -> Tally:
    """With the window of Pk and WindowDiff sliding a word at a time, so that a short sentence counts for less."""
    offsets = reference.transcript.token_offsets
    # An empty unit at the very end has no first word.
    labelled, guessed = (offsets[units][offsets[units] < offsets[-1]] for units in (reference.units, found))
    words = int(offsets[-1])
    return reference.tally(found)._replace(
        pk=pk(labelled, guessed, words), window_diff=window_diff(labelled, guessed, words)
    )
