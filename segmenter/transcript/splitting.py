"""Long turns cut at sentence starts, so that a topic can begin inside a turn."""

from dataclasses import dataclass, replace

import numpy as np

from segmenter.arrays import Bools, Floats, Ints, owners, run_starts
from segmenter.text.tokens import ENDS_SENTENCE
from segmenter.transcript.units import Transcript


@dataclass(frozen=True)
class Splitting:
    """Lengths are in words. A model file records its own."""

    longest_turn: int
    # A longer sentence is text with no punctuation, and is cut into pieces.
    longest_sentence: int
    piece: int
    # Half a million one-word sentences must not cost five times what the most turns do.
    most_cuts: int


LONG_TURN_WORDS = 40
SPLITTING = Splitting(longest_turn=LONG_TURN_WORDS, longest_sentence=60, piece=20, most_cuts=100_000)


def split_long_turns(transcript: Transcript, splitting: Splitting) -> Transcript:
    """The same meeting with more units, still in time order."""
    cuts = np.flatnonzero(_begins_piece(transcript, owners(transcript.word_offsets), splitting))
    return cut_before(transcript, cuts[:: 1 + len(cuts) // splitting.most_cuts])


def cut_before(transcript: Transcript, cuts: Ints) -> Transcript:
    """The same meeting with a unit beginning at each of these words, which are ascending and inside their units."""
    if not len(cuts):
        return transcript
    unit_of_word = owners(transcript.word_offsets)
    word_start, word_end = word_times(transcript)
    cut_unit = unit_of_word[cuts]
    unit = np.insert(np.arange(len(transcript)), cut_unit + 1, cut_unit)
    offsets = np.insert(transcript.word_offsets, cut_unit + 1, cuts)
    start = np.insert(
        transcript.start,
        cut_unit + 1,
        word_start[cuts].round(3).clip(transcript.start[cut_unit], transcript.end[cut_unit]),
    )
    end = np.insert(transcript.end, cut_unit, word_end[cuts - 1])
    pieces = replace(
        transcript,
        turn=transcript.turn[unit],
        first_word=transcript.first_word[unit] + offsets[:-1] - transcript.word_offsets[unit],
        start=start,
        end=np.maximum(start, end),
        speaker=transcript.speaker[unit],
        word_offsets=offsets,
    )
    return _in_time_order(pieces)


def _begins_piece(transcript: Transcript, unit_of_word: Ints, splitting: Splitting) -> Bools:
    tokens, index = transcript.tokens, np.arange(len(unit_of_word))
    begins = np.zeros(len(index) + 1, bool)
    begins[owners(tokens.of_word)[tokens.marked(ENDS_SENTENCE)] + 1] = True
    opens_unit = run_starts(unit_of_word)
    begins = begins[:-1] | opens_unit
    sentence_starts = np.flatnonzero(begins)
    sentence = np.cumsum(begins) - 1
    length = np.diff(sentence_starts, append=len(index))[sentence]
    place = index - sentence_starts[sentence]
    begins |= (length > splitting.longest_sentence) & (place % splitting.piece == 0)
    is_long = np.diff(transcript.word_offsets) > splitting.longest_turn
    result: Bools = begins & ~opens_unit & is_long[unit_of_word]
    return result


def word_times(transcript: Transcript) -> tuple[Floats, Floats]:
    """Words' own times, kept inside their turn; a word with none is placed between its neighbours."""
    unit_of_word = owners(transcript.word_offsets)
    low, high = transcript.start[unit_of_word], transcript.end[unit_of_word]
    # One slot for each word and one for each turn's end, so no interpolation crosses a turn.
    slot = np.arange(len(unit_of_word)) + unit_of_word
    times = np.full(len(slot) + len(transcript), np.nan)
    times[slot] = np.clip(transcript.word_start, low, high)
    times[transcript.word_offsets[:-1] + np.arange(len(transcript))] = transcript.start
    times[transcript.word_offsets[1:] + np.arange(len(transcript))] = transcript.end
    known = np.flatnonzero(~np.isnan(times))
    times = np.interp(np.arange(len(times)), known, times[known])
    return times[slot], np.fmin(np.clip(transcript.word_end, low, high), times[slot + 1])


def _in_time_order(pieces: Transcript) -> Transcript:
    """Another speaker's interjection belongs between the parts of the turn that it overlaps."""
    # Word times that run backwards must not reorder one turn's own parts.
    values, rank = np.unique(pieces.start, return_inverse=True)
    floor = (np.cumsum(run_starts(pieces.turn)) - 1) * len(values)
    start = values[np.maximum.accumulate(rank + floor) - floor]
    return replace(pieces, start=start, end=np.maximum(start, pieces.end)).select(np.argsort(start, kind="stable"))
