"""Evidence for items that nobody says aloud: order and count, stock items, abbreviations and people's names."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from segmenter.arrays import Bools, Floats, offsets_of
from segmenter.decoding.scores import Scores
from segmenter.features.abbreviations import spelt_out
from segmenter.features.meeting import Meeting
from segmenter.features.mentions import find_mentions
from segmenter.features.owners import find_people
from segmenter.methods.agenda.evidence import Evidence, spoken_evidence
from segmenter.text.agenda_items import stock_kind

# The tokens of a meeting's greetings, and of its farewells.
_EDGE_TOKENS = 400


def gather_evidence(meeting: Meeting, scores: Scores, agenda: Sequence[str]) -> Evidence:
    spoken = spoken_evidence(meeting, scores, agenda)
    transcript, items = meeting.transcript, spoken.wordings
    edges = offsets_of(spoken.sizes)
    # A meeting that goes on is expected to have more tokens and chapters than it has so far.
    growth = transcript.horizon / max(transcript.duration, 1.0) if transcript.unfinished else 1.0
    length, start, hundreds = max(edges[-1] * growth, 1), edges[:-1, None], spoken.sizes[:, None] / 100
    share, ones = 20 * spoken.sizes[:, None] / length, np.ones((len(spoken.first), 1))
    is_boundary = np.append(1.0, scores.passing(None)[spoken.first[1:] - 1])[:, None]
    chapters, place = is_boundary.sum() * growth, np.cumsum([*map(bool, items)]) - 0.5
    count = max(place[-1] + 0.5, 1)
    chapter = is_boundary.cumsum(axis=0) - 0.5
    # Positive if the agenda has more items than the meeting has chapters.
    excess_items = np.clip(np.log(count / chapters), -1, 1)
    is_terse = np.array([sum(map(bool, map(meeting.lexicon.stem, meeting.split(item)))) <= 2 for item in items])
    kinds = np.array([stock_kind(item) or "" for item in items])
    is_first, is_open, is_last = kinds == "first", kinds == "open", kinds == "last"
    is_late = start > length - _EDGE_TOKENS
    people = find_people(meeting, items, spoken.first)
    by_person = people.words / 100
    related, related_soon = _related_words(meeting, spoken)
    next_start = np.append(edges[:-1][is_boundary[:, 0] > 0], length)[is_boundary.cumsum().astype(int), None]
    is_brief = is_boundary * (next_start - start < 300)
    at_start, off_time = spoken.enter["at_start"], np.abs((start + spoken.sizes[:, None] / 2) / length - place / count)
    opening = (spoken.named * (start < _EDGE_TOKENS)).max(axis=0)
    later = (spoken.named * (start >= _EDGE_TOKENS)).max(axis=0)
    in_chapter = _named_in_chapters(spoken, is_boundary[:, 0] > 0)
    stay = {
        "share_on_items": share,
        "share_on_terse_items": share * is_terse,
        "share_by_count": share * excess_items,
        "share_off_time": share * off_time,
        "share_off_order": share * np.minimum(np.abs(chapter / chapters * count - place), 2),
        "share_in_order": share * (chapters == count) * (chapter == place),
        "share_named_only_at_first": share * np.maximum(opening - later, 0) * (start >= 2 * _EDGE_TOKENS),
        "share_in_naming_chapter": share * in_chapter,
        "share_outside_naming_chapter": share * (in_chapter.max(axis=0) - in_chapter),
        "related_words": related,
        "share_by_person": 20 * people.words / length,
        "share_on_people": share * people.is_speaker,
        "share_on_absent_people": share * people.is_absent,
        "late_words_on_first_items": hundreds * is_first * (start > _EDGE_TOKENS),
        "share_on_open_items": share * is_open,
        "early_share_on_last_items": share * is_last * (1 - start / length),
        "farewells": hundreds * is_late * ~is_last,
    }
    enter = {
        "boundary": is_boundary,
        "boundary_by_count": is_boundary * min(count / chapters, 1),
        "item_by_count": ones * excess_items,
        "terse_item": ones * is_terse,
        "related_soon": related_soon,
        "person": ones * people.is_speaker,
        "absent_person": ones * people.is_absent,
        "person_speaks": np.minimum(by_person + np.vstack((by_person[1:], np.zeros(len(items)))), 1),
        "first_item_at_start": at_start * is_first,
        "open_item": ones * is_open,
        "open_item_late": is_open * (start > 0.75 * length),
        "last_item_late": is_last * (start > length - 1.5 * _EDGE_TOKENS),
        "other_item_late": is_late * ~is_last,
        "brief_first_chapter": at_start * is_brief * ~is_first,
    }
    leave = {
        "leaving_at_boundary": is_boundary,
        "leaving_by_count": ones * excess_items,
        "leaving_late": is_boundary * is_late,
    }
    return replace(spoken, stay=spoken.stay | stay, enter=spoken.enter | enter, leave=spoken.leave | leave)


def _named_in_chapters(spoken: Evidence, is_boundary: Bools) -> Floats:
    """How much more than usual each item is mentioned in the chapter, as we would find it, that holds each block."""
    surplus = np.add.reduceat(spoken.stay["mentions"], np.flatnonzero(is_boundary))
    return np.tanh(np.maximum(surplus, 0) / 2)[is_boundary.cumsum() - 1]


def _related_words(meeting: Meeting, spoken: Evidence) -> tuple[Floats, Floats]:
    """The words that each item stands for: how many more than usual each block has, and whether one opens it."""
    mentions, edges = find_mentions(meeting, spelt_out(meeting, spoken.wordings)), offsets_of(spoken.sizes)
    surplus = mentions.surplus(edges)
    is_soon = mentions.before(edges[:-1] + 60) > mentions.before(edges[:-1] - 10)
    related = (mentions.weight @ (surplus / np.sqrt(mentions.uses)[:, None])).T / np.sqrt(mentions.total + 1e-9)
    return related, np.tanh((mentions.weight @ is_soon).T / 3)
