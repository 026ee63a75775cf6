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
    # Bounds the work where a huge meeting is all one-word sentences.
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
    tokens, size = transcript.as_written.tokens, len(unit_of_word)
    language = transcript.language
    word, ends = owners(tokens.of_word), tokens.marked(ENDS_SENTENCE)
    begins = np.zeros(size + 1, bool)
    begins[word[ends] + 1] = True
    if language and language.tokeniser:
        # Punctuation that stands alone stays with its sentence.
        spoken = np.append(np.flatnonzero(np.diff(tokens.of_word)), size)
        begins = np.bincount(spoken[spoken.searchsorted(np.flatnonzero(begins))], minlength=size + 1) > 0
    opens_unit = run_starts(unit_of_word)
    begins = begins[:-1] | opens_unit
    # How much has been said before each word. Where a script has no spaces, a "word" is a clause.
    said = tokens.of_word if language and language.is_unspaced else np.arange(size + 1)
    sentence_starts = said[:-1][begins]
    sentence = np.cumsum(begins) - 1
    length = np.diff(sentence_starts, append=said[-1])[sentence]
    piece = (said[:-1] - sentence_starts[sentence]) // splitting.piece
    begins |= (length > splitting.longest_sentence) & run_starts(piece)
    is_long = np.diff(said[transcript.word_offsets]) > splitting.longest_turn
    return begins & ~opens_unit & is_long[unit_of_word]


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
    if (pieces.start[1:] >= pieces.start[:-1]).all():
        return pieces
    # Word times that run backwards must not reorder one turn's own parts.
    values, rank = np.unique(pieces.start, return_inverse=True)
    floor = (np.cumsum(run_starts(pieces.turn)) - 1) * len(values)
    start = values[np.maximum.accumulate(rank + floor) - floor]
    return replace(pieces, start=start, end=np.maximum(start, pieces.end)).select(np.argsort(start, kind="stable"))
