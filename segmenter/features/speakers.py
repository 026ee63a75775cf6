"""Who speaks: how activity shifts, who takes the floor, and who chairs."""

import numpy as np

from segmenter.arrays import Bools, Floats, Ints, entr, ratio, run_starts
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side, signal
from segmenter.features.windows import unit_window, window_sum

# Past this many, speakers share a column, so memory does not grow with their number.
_MOST_COLUMNS = 24
# Anything shorter is a backchannel, and does not take the floor.
FLOOR_WORDS = 5
LONG_AGO = 3600.0


@shared
def _columns(meeting: Meeting) -> Ints:
    speaker = meeting.transcript.speaker
    # In order of first speech, so that the order of the caller's turns makes no difference.
    order = np.argsort(np.unique(speaker, return_index=True)[1], kind="stable")
    return np.argsort(order, kind="stable")[speaker] % _MOST_COLUMNS


@shared
def words_so_far(meeting: Meeting) -> Floats:
    """Row i holds each speaker's words before unit i."""
    columns = _columns(meeting)
    words = np.zeros((len(columns) + 1, columns.max() + 1))
    words[np.arange(1, len(words)), columns] = meeting.sizes
    return np.cumsum(words, axis=0)


def _words_by(meeting: Meeting, times: Floats) -> Floats:
    """Each speaker's words by each time. A turn's words come evenly until it ends or the next starts."""
    clock, so_far = meeting.transcript.clock, words_so_far(meeting)
    unit = np.maximum(np.searchsorted(clock, times, "right") - 1, 0)
    length = np.minimum(meeting.ends, np.append(clock[1:], np.inf)) - clock
    done = np.clip((times - clock[unit]) / np.maximum(length[unit], 1e-3), 0, 1)
    words = so_far[unit]
    words[np.arange(len(unit)), _columns(meeting)[unit]] += done * meeting.sizes[unit]
    return words


@shared
def _shares(meeting: Meeting, side: Side, seconds: int) -> Floats:
    """Each speaker's share of the words on one side of each break."""
    edge = _words_by(meeting, meeting.times + (seconds if side == "right" else -seconds))
    words = np.abs(edge - words_so_far(meeting)[1:-1])
    return ratio(words, np.einsum("ij->i", words)[:, None])


def jensen_shannon(left: Floats, right: Floats) -> Floats:
    """½ [D(l‖avg) + D(r‖avg)] in bits, for each row.

    >>> jensen_shannon(np.array([[1.0, 0.0], [0.5, 0.5]]), np.array([[0.0, 1.0], [0.5, 0.5]]))
    array([1., 0.])
    """
    terms = entr((left + right) / 2) - (entr(left) + entr(right)) / 2
    return np.einsum("ij->i", terms) / np.log(2)


@signal("speakers", "the change in who speaks, over {size} on either side")
def activity_change(meeting: Meeting, side: Side, size: int) -> Floats:
    """A comparison needs both sides; `left` and `right` move it one window that way."""
    if side == "both":
        return jensen_shannon(_shares(meeting, "left", size), _shares(meeting, "right", size))
    far, near = (_words_by(meeting, meeting.times + (n if side == "right" else -n) * size) for n in (2, 1))
    words = np.abs(far - near)
    return jensen_shannon(ratio(words, words.sum(axis=1, keepdims=True)), _shares(meeting, side, size))


def _rise(meeting: Meeting, columns: Ints, size: int) -> Floats:
    rows = np.arange(len(columns))
    return _shares(meeting, "right", size)[rows, columns] - _shares(meeting, "left", size)[rows, columns]


@signal("speakers", "the rise in this speaker's share of the words, over {size} on either side")
def speaker_rise(meeting: Meeting, side: Side, size: int) -> Floats:
    return _rise(meeting, _columns(meeting)[1:], size)


@signal("speakers", "the rise in the previous speaker's share of the words, over {size} on either side")
def previous_speaker_rise(meeting: Meeting, side: Side, size: int) -> Floats:
    return _rise(meeting, _columns(meeting)[:-1], size)


@signal("speakers", "the leading speaker's share of the words {window}")
def leading_share(meeting: Meeting, side: Side, size: int) -> Floats:
    shares = _shares(meeting, side, size)
    return np.ascontiguousarray(shares.T).max(axis=0, initial=0)


@shared
def _changes(meeting: Meeting) -> Bools:
    return run_starts(meeting.transcript.speaker)


@signal("speakers", "changes of speaker {window} (1 is this meeting's usual)")
def relative_changes(meeting: Meeting, side: Side, size: int) -> Floats:
    usual = (_changes(meeting).sum() - 1) * size / max(meeting.transcript.duration, 1.0)
    return (window_sum(_changes(meeting), unit_window(meeting, side, size)) + 1) / (usual + 1)


@signal("speakers", "words without a change of speaker {window}", unit="words")
def run_length(meeting: Meeting, side: Side, size: int) -> Floats:
    """On the left, this speaker's words so far: zero where the speaker changes."""
    edges = np.append(meeting.transcript.token_offsets[:-1][_changes(meeting)], len(meeting.transcript.tokens))
    run = np.cumsum(_changes(meeting))[1:]
    words = edges[run] - meeting.positions if side == "right" else meeting.positions - edges[run - 1]
    return np.minimum(words, size).astype(np.float64)


def absences(speaker: Ints, start: Floats | Ints, end: Floats | Ints, longest: float) -> Floats:
    """Two rows: for each stretch of speech, how long its speaker is silent before it, and after it."""
    order, silent = np.argsort(speaker, kind="stable"), np.full((2, len(speaker)), float(longest))
    between = np.clip(start[order[1:]] - end[order[:-1]], 0, longest)
    silent[0, order[1:]] = silent[1, order[:-1]] = np.where(run_starts(speaker[order])[1:], longest, between)
    return silent


@shared
def _absences(meeting: Meeting) -> Floats:
    """`absences` in seconds, for each unit that holds the floor. Other units have zero."""
    transcript, held = meeting.transcript, meeting.sizes >= FLOOR_WORDS
    result = np.zeros((2, len(transcript)))
    result[:, held] = absences(transcript.speaker[held], transcript.clock[held], meeting.ends[held], LONG_AGO)
    return result


@signal("speakers", "seconds since this speaker last held the floor")
def speaker_absence(meeting: Meeting, side: Side, size: int) -> Floats:
    return _absences(meeting)[0, 1:]


@signal("speakers", "speakers who enter or leave the discussion {window}")
def turnover(meeting: Meeting, side: Side, size: int) -> Floats:
    """Entering on the right and leaving on the left; each counts in full after ten minutes away."""
    return window_sum(np.minimum(_absences(meeting)[int(side != "right")] / 600, 1), unit_window(meeting, side, size))


@shared
def _chairing(meeting: Meeting) -> Floats:
    """For each unit, how widely its speaker's turns are spread, relative to the most present speaker."""
    transcript = meeting.transcript
    held = meeting.sizes >= FLOOR_WORDS
    slices = 24
    stretch = transcript.token_offsets[:-1] * slices // (len(transcript.tokens) + 1)
    present = np.zeros((len(transcript.speaker_names), slices))
    present[transcript.speaker[held], stretch[held]] = 1
    # Whoever opens and closes a meeting usually chairs it.
    presence = present.sum(axis=1) + 3 * (present[:, 0] + present[:, -1])
    return (presence / max(presence.max(), 1))[transcript.speaker]


@signal("speakers", "how much this speaker acts as chair")
def chair_speaks(meeting: Meeting, side: Side, size: int) -> Floats:
    return _chairing(meeting)[1:]


@signal("speakers", "how much the previous speaker acts as chair")
def chair_spoke(meeting: Meeting, side: Side, size: int) -> Floats:
    return _chairing(meeting)[:-1]


@signal("speakers", "this speaker's share of the meeting's opening and closing words")
def opener_share(meeting: Meeting, side: Side, size: int) -> Floats:
    transcript = meeting.transcript
    offsets, total = transcript.token_offsets, len(transcript.tokens)
    words = np.diff(np.minimum(offsets, size)) + np.diff(np.maximum(offsets, total - size // 2))
    share = np.bincount(transcript.speaker, words) / max(words.sum(), 1)
    return share[transcript.speaker[1:]]


@signal("speakers", "the meeting's number of speakers", per_meeting=True)
def speaker_count(meeting: Meeting, side: Side, size: int) -> Floats:
    return np.full(len(meeting.times), float(min(_columns(meeting).max() + 1, size)))
