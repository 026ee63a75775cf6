"""A meeting that is still going on: which chapters are final, and whether the caller's record of them fits."""

import hashlib
from collections.abc import Sequence

import numpy as np

from segmenter.arrays import Bools, Ints
from segmenter.decoding.pins import Place, turn_sizes
from segmenter.decoding.scores import Scores
from segmenter.errors import InputError, Location
from segmenter.schema import MOST_PINS, FinalChapter, Live
from segmenter.transcript.units import Transcript

# A boundary this old, and this many times surer than the threshold, is final. Any other waits longer for more talk.
_SURE_SECONDS, _SURE_FACTOR = 110.0, 1.2
_DOUBTFUL_SECONDS = 300.0
# Recognisers revise their last few turns, so a boundary waits until this many have followed, or this many words.
_REVISED_TURNS = 5
_REVISED_WORDS = 400
_CHECKED_WORDS = 12
_SLACK_SECONDS = 5.0
# No turn has a word of this number.
END_OF_MEETING = 2**31


def count_final(transcript: Transcript, scores: Scores, breaks: Ints, sure: Bools, threshold: float | None) -> int:
    """How many of these boundaries are final. `sure` marks those that do not rest on their scores."""
    age, units = transcript.duration - transcript.clock[breaks + 1], breaks + 1
    least = _SURE_FACTOR * (scores.threshold if threshold is None else threshold)
    is_ripe = age >= np.where(sure | (scores.confidence[breaks] >= least), _SURE_SECONDS, _DOUBTFUL_SECONDS)
    turns_since = transcript.turn_place.max() - transcript.turn_place[units]
    words_since = len(transcript.tokens) - transcript.token_offsets[units]
    is_ripe &= (turns_since >= _REVISED_TURNS) | (words_since >= _REVISED_WORDS)
    return min(int(np.flatnonzero(is_ripe).max(initial=-1)) + 1, MOST_PINS - 1)


def check_of(transcript: Transcript, chapters: Sequence[FinalChapter]) -> str:
    """A hash of the places, and of the meeting's first words, which are long past revising."""
    opening = transcript.tokens.form[: _CHECKED_WORDS if chapters else 0].tolist()
    parts = [*(transcript.tokens.forms[form] for form in opening), *((c.turn, c.word) for c in chapters)]
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


def place_final(transcript: Transcript, live: Live) -> list[Place]:
    """Where each final chapter ends, but for one that ends the meeting. Raises `InputError` if they do not fit."""
    sizes, chapters = turn_sizes(transcript), live.chapters
    if has_ended(transcript, live):
        chapters = chapters[:-1]
    if live.check != check_of(transcript, live.chapters):
        raise misfit([], "It is from another meeting, or it or the meeting's first words were changed.")
    starts, ends = np.full(len(sizes), np.inf), np.full(len(sizes), -np.inf)
    np.minimum.at(starts, transcript.turn, transcript.start)
    np.maximum.at(ends, transcript.turn, transcript.end)
    # A pinned time may lie anywhere in the silence before its turn.
    earlier = np.append(-np.inf, transcript.start)[transcript.start.searchsorted(starts)]
    for index, chapter in enumerate(chapters):
        turn, time = chapter.turn, chapter.time
        if turn >= len(sizes) or chapter.word >= max(sizes[turn], 1):
            raise misfit(["chapters", index], "A final chapter ends at a turn or word that is not there.")
        is_in_turn = time is not None and earlier[turn] - _SLACK_SECONDS <= time <= ends[turn] + _SLACK_SECONDS
        if not (is_in_turn if transcript.timed else time is None):
            raise misfit(["chapters", index], "The turn at which a final chapter ends is now at another time.")
    return [Place(chapter.turn, chapter.word, chapter.time) for chapter in chapters]


def has_ended(transcript: Transcript, live: Live) -> bool:
    """The last chapter of a meeting that is over ends just past its last turn."""
    return (
        bool(live.chapters)
        and live.chapters[-1].word == END_OF_MEETING
        and live.chapters[-1].turn == len(transcript.ids)
    )


def misfit(place: Location, cause: str) -> InputError:
    mend = "Send the whole transcript so far with the last answer's `live`, or `live: true` to start again."
    return InputError("live_mismatch", f"This does not fit the transcript. {cause} {mend}", ["options", "live", *place])


def record_final(transcript: Transcript, breaks: Ints, labels: Sequence[tuple[str | None, int | None]]) -> Live:
    """The `live` value for the first few segments between these breaks, given the title and item of each."""
    times = transcript.start.tolist() if transcript.timed else [None] * len(transcript)
    ends = [
        (int(transcript.turn[unit]), int(transcript.first_word[unit]), times[unit]) for unit in (breaks + 1).tolist()
    ]
    chapters = [
        FinalChapter(turn=turn, word=word, time=time, title=title, agenda_item=item)
        for (turn, word, time), (title, item) in zip(
            [*ends, (len(transcript.ids), END_OF_MEETING, None)], labels[:MOST_PINS], strict=False
        )
    ]
    return Live(chapters=chapters, check=check_of(transcript, chapters))
