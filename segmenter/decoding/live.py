"""A meeting that is still going on: which chapters are final, and whether the caller's record of them fits."""

import hashlib
from collections.abc import Sequence
from operator import eq

import numpy as np

from segmenter.arrays import Bools, Ints
from segmenter.decoding.agenda import OFF
from segmenter.decoding.pins import Place, turn_sizes
from segmenter.decoding.scores import Scores
from segmenter.errors import InputError, Location
from segmenter.schema import MOST_PINS, FinalChapter, Live
from segmenter.text.agenda_items import item_wordings
from segmenter.transcript.units import Transcript

# A boundary is final at this age if its confidence is this many times the threshold, and otherwise at the greater age.
_SURE_SECONDS, _SURE_FACTOR = 110.0, 1.2
_DOUBTFUL_SECONDS = 300.0
# Recognisers revise their last few turns, so a boundary waits until this many have followed, or this many words.
_REVISED_TURNS = 5
_REVISED_WORDS = 400
_CHECKED_WORDS, _CHECKED_LETTERS = 12, 500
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


def short_hash(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]


def _check_of(transcript: Transcript, chapters: Sequence[FinalChapter]) -> str:
    """A hash of the places. Version 0.2, which had no `word_checks`, hashed the meeting's first tokens too."""
    is_old = bool(chapters) and not chapters[0].word_checks
    tokens = transcript.as_written.tokens
    opening = tokens.form[: _CHECKED_WORDS * is_old].tolist()
    return short_hash([*(tokens.forms[form] for form in opening), *((c.turn, c.word) for c in chapters)])


def _word_checks(transcript: Transcript, position: int) -> list[str]:
    """Of the meeting's first words, and of those before and after a place. Unlike tokens, words have no language."""
    stretches = (
        (0, min(_CHECKED_WORDS, position)),
        (max(position - _CHECKED_WORDS, 0), position),
        (position, position + _CHECKED_WORDS),
    )
    texts = ("".join(transcript.as_written.words[start:stop]).casefold() for start, stop in stretches)
    return [short_hash("".join(filter(str.isalnum, text[:_CHECKED_LETTERS]))) for text in texts]


def place_final(transcript: Transcript, live: Live) -> list[Place]:
    """Where each final chapter ends, but for one that ends the meeting. Raises `InputError` if they do not fit."""
    sizes, chapters = turn_sizes(transcript), live.chapters
    if has_ended(transcript, live):
        chapters = chapters[:-1]
    if live.check != _check_of(transcript, live.chapters):
        raise misfit([], "It is from another meeting, or it or the meeting's first words were changed.")
    starts, ends = np.full(len(sizes), np.inf), np.full(len(sizes), -np.inf)
    np.minimum.at(starts, transcript.turn, transcript.start)
    np.maximum.at(ends, transcript.turn, transcript.end)
    # A pinned time may lie anywhere in the silence before its turn.
    earlier = np.append(-np.inf, transcript.start)[transcript.start.searchsorted(starts)]
    turns, words = np.array([(chapter.turn, chapter.word) for chapter in chapters], np.int64).reshape(-1, 2).T
    units = transcript.locate(np.minimum(turns, len(sizes)), words)
    positions = transcript.word_offsets[units] + words - transcript.first_word[units]
    for index, (chapter, position) in enumerate(zip(chapters, positions.tolist(), strict=True)):
        turn, time = chapter.turn, chapter.time
        if turn >= len(sizes) or chapter.word >= max(sizes[turn], 1):
            raise misfit(["chapters", index], "A final chapter ends at a turn or word that is not there.")
        is_in_turn = time is not None and earlier[turn] - _SLACK_SECONDS <= time <= ends[turn] + _SLACK_SECONDS
        if not (is_in_turn if transcript.timed else time is None):
            raise misfit(["chapters", index], "The turn at which a final chapter ends is now at another time.")
        if len(chapter.word_checks) == 3:
            # A recogniser may correct words, so one sign that the place has not moved is enough.
            opening, before, after = map(eq, chapter.word_checks, _word_checks(transcript, position))
            if not (before or after or (opening and not chapter.word and time == starts[turn])):
                raise misfit(["chapters", index], "Turns or words were added or removed before a final chapter's end.")
    return [Place(chapter.turn, chapter.word, chapter.time) for chapter in chapters]


def has_ended(transcript: Transcript, live: Live) -> bool:
    """The last chapter of a meeting that is over ends just past its last turn."""
    return any((last.turn, last.word) == (len(transcript.ids), END_OF_MEETING) for last in live.chapters[-1:])


def misfit(place: Location, cause: str) -> InputError:
    mend = "Send the whole transcript so far with the last answer's `live`, or `live: true` to start again."
    return InputError("live_mismatch", f"This does not fit the transcript. {cause} {mend}", ["options", "live", *place])


def record_final(transcript: Transcript, breaks: Ints, count: int) -> Live:
    """The `live` value for the first `count` segments between these breaks, as yet without titles and items."""
    chapters = []
    for unit in np.append(breaks + 1, len(transcript))[: min(count, MOST_PINS)].tolist():
        is_last = unit == len(transcript)
        chapters.append(
            FinalChapter(
                turn=len(transcript.ids) if is_last else int(transcript.turn[unit]),
                word=END_OF_MEETING if is_last else int(transcript.first_word[unit]),
                time=float(transcript.start[unit]) if transcript.timed and not is_last else None,
                title=None,
                agenda_item=None,
                word_checks=_word_checks(transcript, int(transcript.word_offsets[unit])),
            )
        )
    return Live(chapters=chapters, check=_check_of(transcript, chapters))


def item_checks(agenda: Sequence[str]) -> list[str]:
    """A hash for each item, which stays the same if the item is renumbered or moved."""
    wordings = item_wordings(agenda, ())
    return [short_hash((wording, wordings[:index].count(wording))) for index, wording in enumerate(wordings)]


def final_items(live: Live, agenda: Sequence[str]) -> dict[int, int]:
    """For each final chapter by its number, its item's present index or OFF. Absent if its item has left the agenda."""
    by_check = {check: index for index, check in enumerate(item_checks(agenda))}
    wordings, items = item_wordings(agenda, ()), {}
    for number, chapter in enumerate(live.chapters):
        item = chapter.agenda_item
        if item is None:
            items[number] = OFF
        elif chapter.item_check in by_check:
            items[number] = by_check[chapter.item_check]
        elif chapter.item_check is None and item < len(agenda):
            # In a value from version 0.2, only the title shows that the item has moved.
            has_moved = chapter.title != wordings[item] and chapter.title in wordings
            items[number] = wordings.index(chapter.title or "") if has_moved else item
    return items
