"""The piece of speech that every reader returns, and how pieces become turns."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from segmenter.errors import InputError
from segmenter.limits import Limits, enforce
from segmenter.schema import Turn
from segmenter.text.tokens import TOKENS_PER_WORD, UNSPACED_LETTER, ends_sentence
from segmenter.transcript.timing import seconds_per_word

_PAUSE_SECONDS = 1.0
_LONGEST_TURN_WORDS = 40
_PIECES_TO_JUDGE = 2000
_LETTERS_TO_JUDGE = 1000
# The schema's limit on a speaker or an id.
LONGEST_LABEL = 500


@dataclass(slots=True)
class Piece:
    """A word, a cue or an utterance."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    id: str | None = None


def join_words(words: Iterable[str]) -> str:
    """With spaces, except in scripts that have none.

    >>> join_words(["the", "予算", "です", "。"])
    'the 予算です。'
    """
    text = ""
    for word in words:
        unspaced = text[-1:] >= "\u0e00" and word >= "\u0e00" and UNSPACED_LETTER.search(text[-2:])
        text += word if unspaced or not text else f" {word}"
    return text


def group_words(words: Iterable[Piece], limits: Limits) -> list[Piece]:
    """Timed words, in the order spoken, as sentence-sized pieces. A word with no time stays with its neighbours."""
    groups: list[list[Piece]] = []
    last_end, closed = None, True
    for word in words:
        word.text = word.text.strip()
        if not word.text:
            continue
        paused = word.start is not None and last_end is not None and word.start - last_end > _PAUSE_SECONDS
        if closed or paused or word.speaker not in (None, groups[-1][0].speaker):
            groups.append([])
            if len(groups) > limits.max_turns:
                enforce(limits, "turns", len(groups), at_least=True)
        groups[-1].append(word)
        last_end = word.end
        closed = ends_sentence(word.text) or len(groups[-1]) >= _LONGEST_TURN_WORDS
    pieces = [
        Piece(
            text=join_words(word.text for word in group),
            start=min((word.start for word in group if word.start is not None), default=None),
            end=max((word.end for word in group if word.end is not None), default=None),
            speaker=group[0].speaker,
        )
        for group in groups
    ]
    return fill_starts(pieces)


def fill_starts(pieces: list[Piece]) -> list[Piece]:
    """Put a piece that an aligner could not place where the one before it ended."""
    known = next((piece.start for piece in pieces if piece.start is not None), None)
    for piece in pieces:
        if piece.start is None and known is not None:
            piece.start = known if piece.end is None else min(known, piece.end)
        known = piece.start if piece.end is None or known is None else piece.end
    return pieces


def retime(pieces: Sequence[Piece], *, per_second: float = 1, origin: float = 0) -> None:
    """Bring the pieces' times to seconds since `origin`."""
    for piece in pieces:
        piece.start = None if piece.start is None else (piece.start - origin) / per_second
        piece.end = None if piece.end is None else (piece.end - origin) / per_second


def from_first_start(pieces: Sequence[Piece]) -> None:
    """For dates and times of day, whose offset in the recording is unknown."""
    retime(pieces, origin=min((piece.start for piece in pieces if piece.start is not None), default=0))


def count_words(text: str) -> float:
    """In a script with no spaces, two letters count as one."""
    sample = "" if text.isascii() else text[:_LETTERS_TO_JUDGE]
    unspaced = len(text) * len(UNSPACED_LETTER.findall(sample)) / len(sample) if sample else 0
    return max(len(text.split()), unspaced / TOKENS_PER_WORD)


def word_seconds(pieces: Sequence[Piece]) -> float | None:
    """The typical time that a word takes, in the pieces' unit."""
    timing = [(piece.start, piece.end, count_words(piece.text)) for piece in pieces[:_PIECES_TO_JUDGE]]
    return seconds_per_word(*np.array(timing, np.float64).reshape(-1, 3).T)


def spaced(text: str) -> str:
    """With single spaces, and without the words that were only bad bytes."""
    words = text.split()
    return " ".join([word for word in words if word.strip("\ufffd")] if "\ufffd" in text else words)


def tidy_name(name: str | None) -> str | None:
    """With single spaces and composed accents, so that two spellings are one speaker."""
    if name is None:
        return None
    # Checked first, since one name may be copied to every turn.
    if len(name) > LONGEST_LABEL:
        message = f"A speaker's name has {len(name):,} characters, and the limit is {LONGEST_LABEL}. Shorten it."
        raise InputError("label_type", message)
    tidy = unicodedata.normalize("NFC", " ".join(name.split()))
    return (name if tidy == name else tidy) or None


def as_turn(piece: Piece) -> Turn:
    """Times are rounded to the millisecond, so that float noise makes no overlaps."""
    turn: Turn = {
        "speaker": tidy_name(piece.speaker),
        "start": None if piece.start is None else round(float(piece.start), 3),
        "end": None if piece.end is None else round(float(piece.end), 3),
        "words": spaced(piece.text),
    }
    return turn if piece.id is None else turn | {"id": piece.id}


def in_order(pieces: Sequence[Piece]) -> list[Piece]:
    return sorted(fill_starts(list(pieces)), key=lambda piece: round(piece.start or 0.0, 3))
