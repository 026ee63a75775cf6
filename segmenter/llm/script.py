"""The talk as a language model reads it: lines with speakers' names, and numbers for it to point at."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from segmenter.arrays import Bools, Ints, offsets_of, ranges, run_starts
from segmenter.text.tokens import ENDS_SENTENCE
from segmenter.transcript.units import Transcript

# A number costs two tokens, so short captions are joined into lines of about this many words.
_LINE_WORDS = 12
# In words: the shortest sentence that gets its own line, and the shortest line that gets a number (not "Yeah.").
_SENTENCE_WORDS, _NUMBERED_WORDS = 5, 3
_PAUSE_SECONDS = 2.0
_CLOCK_SECONDS = 120
_LONGEST_NAME = 60
# An English word and its space. In other scripts too, this many bytes cost about the tokens of one.
_BYTES_PER_WORD = 6


class Line(NamedTuple):
    unit: int
    speaker: str
    text: str
    is_numbered: bool
    # Since the meeting began, or None if it has no times.
    seconds: float | None


@dataclass(frozen=True)
class Script:
    """Consecutive lines, which are numbered from 1. `stop` is the unit after the last."""

    lines: list[Line]
    # For each line: its unit, and its length in words.
    units: Ints
    sizes: Ints
    stop: int

    def __len__(self) -> int:
        return len(self.lines)

    def part(self, first: int, stop: int) -> "Script":
        """The lines from `first` to `stop`."""
        after = int(self.units[stop]) if stop < len(self) else self.stop
        return Script(self.lines[first:stop], self.units[first:stop], self.sizes[first:stop], after)

    def between(self, first: int, stop: int) -> "Script":
        """The lines of the transcript's units from `first` to `stop`."""
        return self.part(*self.units.searchsorted((first, stop)).tolist())

    def windows(self, most_words: int, overlap: int = 0) -> list[tuple[int, int]]:
        """The fewest ranges of lines, of like size, that cover the script and share `overlap` words with the next."""
        before = offsets_of(self.sizes)
        total, longest = int(before[-1]), int(self.sizes.max(initial=0))
        if total <= most_words:
            return [(0, len(self))] if total else []
        # A window holds the lines that start in it, so its last may run over by a line.
        count = -(-(total - overlap) // (most_words - longest - overlap))
        starts = np.linspace(0, total - overlap, count + 1)
        firsts, stops = before.searchsorted(starts[:-1]), before.searchsorted(starts[1:] + overlap)
        return list(zip(firsts.tolist(), stops.tolist(), strict=True))

    def extracts(self, most_words: int) -> "Script":
        """The opening, where a subject tends to be named, and two later stretches: `most_words` in all."""
        before, share = offsets_of(self.sizes), most_words // 3
        firsts = before.searchsorted(np.linspace(0, before[-1], 3, endpoint=False))
        stops = before.searchsorted(before[firsts] + share, "right") - 1
        kept = np.unique(ranges(firsts, stops - firsts))
        return Script([self.lines[line] for line in kept.tolist()], self.units[kept], self.sizes[kept], self.stop)

    def text(self, numbered: bool = True) -> str:
        rows, speaker, next_clock = [], "", 0.0
        for number, line in enumerate(self.lines, 1):
            if numbered and line.seconds is not None and line.seconds >= next_clock:
                rows.append(f"(minute {line.seconds // 60:.0f})")
                next_clock = (line.seconds // _CLOCK_SECONDS + 1) * _CLOCK_SECONDS
            mark = f"{number}|" if numbered and (line.is_numbered or number == 1) else ""
            name = f"{line.speaker or '?'}: " if line.speaker != speaker else ""
            rows.append(f"{mark}{name}{line.text}")
            speaker = line.speaker
        return "\n".join(rows)


def write_script(transcript: Transcript, marked: Ints, most_words: int) -> Script:
    """Each of the units in `marked` begins a numbered line. A line is cut at `most_words // 3` characters."""
    begins, is_numbered = _line_starts(transcript, marked)
    firsts = np.flatnonzero(begins)
    edges = transcript.word_offsets[np.append(firsts, len(transcript))].tolist()
    names = [_one_line(name or "")[:_LONGEST_NAME] for name in transcript.speaker_names]
    lines = [
        Line(
            unit,
            names[transcript.speaker[unit]],
            piece,
            bool(is_numbered[unit]),
            float(transcript.clock[unit]) if transcript.timed else None,
        )
        for unit, (first, stop) in zip(firsts.tolist(), pairwise(edges), strict=True)
        for piece in _pieces(_one_line(" ".join(transcript.words[first:stop])), most_words // 3)
    ]
    sizes = [max(line.text.count(" ") + 1, len(line.text.encode()) // _BYTES_PER_WORD) for line in lines]
    return Script(lines, np.array([line.unit for line in lines], np.int64), np.array(sizes, np.int64), len(transcript))


def _line_starts(transcript: Transcript, marked: Ints) -> tuple[Bools, Bools]:
    """For each unit, whether it begins a line, and whether that line has a number."""
    offsets = transcript.token_offsets
    sizes = np.diff(offsets)
    is_notable = np.append(True, transcript.start[1:] - transcript.end[:-1] >= _PAUSE_SECONDS)
    is_notable[marked] = True
    follows_stop = np.append(True, transcript.tokens.marked(ENDS_SENTENCE))[offsets[:-1]]
    begins = is_notable | run_starts(transcript.speaker) | run_starts(offsets[:-1] // _LINE_WORDS)
    begins |= follows_stop & (sizes >= _SENTENCE_WORDS)
    is_numbered = is_notable.copy()
    is_numbered[begins] |= np.add.reduceat(sizes, np.flatnonzero(begins)) >= _NUMBERED_WORDS
    return begins, is_numbered


def _one_line(text: str) -> str:
    """So that no speech can pass for a line of ours, or for the tag that ends the transcript."""
    return " ".join(text.encode(errors="replace").decode().replace("<", "‹").split())


def _pieces(text: str, longest: int) -> Iterator[str]:
    """
    >>> list(_pieces("so the budgetary plan", 7))
    ['so the', 'budgeta', 'ry plan']
    """
    return (piece[0].strip() for piece in re.finditer(rf"\S.{{,{longest - 1}}}(?: |$)|\S{{{longest}}}", text))
