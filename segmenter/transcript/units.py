"""A meeting as arrays, in time order."""

from dataclasses import dataclass, replace
from functools import cached_property
from operator import ne

import numpy as np

from segmenter.arrays import Bools, Floats, Ints, offsets_of, ranges
from segmenter.errors import Notice
from segmenter.text.languages.language import Language
from segmenter.text.tokens import Tokens

_SECONDS_TO_COME = 900.0


@dataclass(frozen=True)
class Transcript:
    """A meeting as units of speech. A unit is a turn, or a part of one once turns are split.

    Break i lies between units i and i + 1.
    """

    # For each unit: the caller's turn, and the word of that turn at which the unit begins.
    turn: Ints
    first_word: Ints
    start: Floats
    end: Floats
    speaker: Ints
    # Unit i holds words[word_offsets[i]:word_offsets[i + 1]]. A word that a recogniser invented is silenced: empty.
    word_offsets: Ints
    words: list[str]
    # NaN where a word has no time of its own.
    word_start: Floats
    word_end: Floats
    tokens: Tokens
    speaker_names: list[str | None]
    ids: list[str | int | None]
    timed: bool
    warnings: list[Notice]
    # The meeting is still going on, so the transcript's end is not its end.
    unfinished: bool = False
    # With None, the model reads it as its own language.
    language: Language | None = None
    second_language: Language | None = None
    # The words and tokens before any was silenced, or None if none was.
    written: tuple[list[str], Tokens] | None = None

    def __len__(self) -> int:
        return len(self.start)

    @cached_property
    def token_offsets(self) -> Ints:
        return self.tokens.of_word[self.word_offsets]

    @property
    def as_written(self) -> "Transcript":
        """With nothing silenced. As a live meeting grows, this does not change when a line turns out to be a loop."""
        return replace(self, words=self.written[0], tokens=self.written[1], written=None) if self.written else self

    @cached_property
    def silenced_units(self) -> Ints:
        """The unit of each silenced word."""
        changed = np.flatnonzero([*map(ne, self.words, self.written[0])] if self.written else [])
        return self.word_offsets.searchsorted(changed, "right") - 1

    @cached_property
    def is_silenced(self) -> Bools:
        """For each unit, whether some of it was silenced and no token is left."""
        return (np.bincount(self.silenced_units, minlength=len(self)) > 0) & (np.diff(self.token_offsets) == 0)

    @cached_property
    def clock(self) -> Floats:
        """Each unit's start, in seconds since the first."""
        return self.start - float(self.start[0])

    @cached_property
    def duration(self) -> float:
        return float(self.end.max() - self.start[0])

    @cached_property
    def turn_place(self) -> Ints:
        """For each unit, its turn's place in time order."""
        opening = self.turn[self.first_word == 0]
        place = np.zeros(opening.max() + 1, np.int64)
        place[opening] = np.arange(len(opening))
        return place[self.turn]

    @cached_property
    def horizon(self) -> float:
        """Seconds from the first turn to the meeting's end, which is far off if it is still going on."""
        return self.duration + _SECONDS_TO_COME * self.unfinished

    def locate(self, turn: Ints, word: Ints) -> Ints:
        """The unit that holds each of these words of the caller's turns, or would if the turn were that long."""
        keys = (self.turn << 32) + self.first_word
        order = np.argsort(keys, kind="stable")
        return order[keys[order].searchsorted((turn << 32) + word, "right") - 1]

    def without_absent_speakers(self) -> "Transcript":
        """With only the speakers who have a unit, numbered afresh."""
        present, speaker = np.unique(self.speaker, return_inverse=True)
        return replace(self, speaker=speaker, speaker_names=[self.speaker_names[one] for one in present.tolist()])

    def select(self, units: Ints) -> "Transcript":
        """These units alone, in this order."""
        sizes = np.diff(self.word_offsets)[units]
        words = ranges(self.word_offsets[units], sizes)
        written = self.as_written.select(units) if self.written else None
        return replace(
            self,
            turn=self.turn[units],
            first_word=self.first_word[units],
            start=self.start[units],
            end=self.end[units],
            speaker=self.speaker[units],
            word_offsets=offsets_of(sizes),
            words=list(map(self.words.__getitem__, words.tolist())),
            word_start=self.word_start[words],
            word_end=self.word_end[words],
            tokens=self.tokens.select(words),
            written=(written.words, written.tokens) if written else None,
        )
