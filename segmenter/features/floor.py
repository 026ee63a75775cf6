"""Who holds the floor: long speeches, their speakers' comings and goings, and hand-overs by name."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import regex

from segmenter.arrays import Floats, Ints, run_starts
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side, signal
from segmenter.features.speakers import FLOOR_WORDS, absences
from segmenter.features.windows import token_window, window_sum, words_from

_SPEECH_WORDS = 80
_LONGEST_SILENT = 5000
# A name hands over if its owner takes the floor within this many words.
_HANDOVER_WORDS = 80
_SHORTEST_NAME = 3
_ORGANISATION = regex.compile(r"[|(\[@]| [-–] ")


class _Holds(NamedTuple):
    """Each stretch in which one speaker has the floor. All are counted in tokens."""

    start: Ints
    words: Ints
    speaker: Ints
    # Since this speaker's last hold, and until their next.
    absent: Floats
    leaves: Floats


@shared
def _holds(meeting: Meeting) -> _Holds:
    transcript = meeting.transcript
    runs = np.flatnonzero(run_starts(transcript.speaker))
    is_long = np.add.reduceat(meeting.sizes, runs) >= FLOOR_WORDS
    is_long[0] = True
    runs = runs[is_long][run_starts(transcript.speaker[runs[is_long]])]
    start, speaker = transcript.token_offsets[runs], transcript.speaker[runs]
    words = np.diff(start, append=len(transcript.tokens))
    return _Holds(start, words, speaker, *absences(speaker, start, start + words, _LONGEST_SILENT))


@shared
def _hold_at(meeting: Meeting) -> Ints:
    return np.searchsorted(_holds(meeting).start, meeting.positions, "right") - 1


def _beside(meeting: Meeting, side: Side, of_holds: Floats | Ints) -> Floats:
    """For each break, the value of the hold before its own, of its own (`both`), or of the next."""
    step = {"left": 0, "both": 1, "right": 2}[side]
    return np.concatenate(([0.0], of_holds, [0.0]))[_hold_at(meeting) + step]


@signal("speakers", "words that the speaker {side} this one says")
def neighbour_words(meeting: Meeting, side: Side, size: int) -> Floats:
    return _beside(meeting, side, _holds(meeting).words)


@signal("speakers", "words for which the speaker {side} this one is otherwise silent")
def neighbour_silent(meeting: Meeting, side: Side, size: int) -> Floats:
    """The next speaker's silence before they begin, or the last one's after they finish."""
    return _beside(meeting, side, _holds(meeting).absent if side == "right" else _holds(meeting).leaves)


@signal("speakers", "words for which this speaker is silent {side} holding the floor")
def holder_silent(meeting: Meeting, side: Side, size: int) -> Floats:
    return _beside(meeting, "both", _holds(meeting).leaves if side == "right" else _holds(meeting).absent)


@signal("speakers", "words to the nearest long speech {side}")
def words_to_speech(meeting: Meeting, side: Side, size: int) -> Floats:
    holds = _holds(meeting)
    edges = holds.start if side == "right" else holds.start + holds.words - 1
    return words_from(edges[holds.words >= _SPEECH_WORDS], meeting, side, size)


@signal("speakers", "long speeches {window} by someone who is otherwise silent", unit="words")
def guest_speeches(meeting: Meeting, side: Side, size: int) -> Floats:
    """Those that begin on the right, or end on the left. Each counts by its length and the silence beyond it."""
    holds = _holds(meeting)
    edges, away = (holds.start, holds.absent) if side == "right" else (holds.start + holds.words - 1, holds.leaves)
    worth = np.log1p(holds.words / 20) * np.minimum(away / 1500, 1)
    starts, stops = edges.searchsorted(token_window(meeting, side, size))
    return window_sum(worth, (starts, stops))


@signal("speakers", "this speaker's share of the meeting's words")
def speaker_share(meeting: Meeting, side: Side, size: int) -> Floats:
    speaker = meeting.transcript.speaker
    return (np.bincount(speaker, meeting.sizes) / max(meeting.sizes.sum(), 1))[speaker[1:]]


@shared
def named_speaker(meeting: Meeting) -> Ints:
    """For each token, the participant whose name it is a part of, or -1."""
    tokens, lexicon = meeting.transcript.tokens, meeting.lexicon
    names = (_ORGANISATION.split((name or "")[:80])[0] for name in meeting.transcript.speaker_names)
    parts = sorted(
        (part, speaker)
        for speaker, name in enumerate(names)
        for part in meeting.split(name)[:3]
        if len(part) >= _SHORTEST_NAME and part.isalpha() and part not in lexicon.stop_words
    )
    # A part that several share, such as "speaker", names nobody.
    shared_by = Counter(part for part, _ in set(parts))
    return tokens.look_up({part: speaker for part, speaker in parts if shared_by[part] == 1}, -1)[tokens.form]


@shared
def handovers(meeting: Meeting) -> Ints:
    """The positions of names whose owner soon takes the floor."""
    holds, named, stride = _holds(meeting), named_speaker(meeting), 1 << 32
    places = np.flatnonzero(named >= 0)
    takes, calls = np.append(np.sort(holds.speaker * stride + holds.start), 1 << 62), named[places] * stride + places
    return places[takes[takes.searchsorted(calls, "right")] - calls <= _HANDOVER_WORDS]


@signal("speakers", "words to the nearest hand-over by name {side}")
def words_to_handover(meeting: Meeting, side: Side, size: int) -> Floats:
    return words_from(handovers(meeting), meeting, side, size)
