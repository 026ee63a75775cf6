"""What kind of meeting and transcript this is. Each is the same at every break."""

import numpy as np

from segmenter.arrays import Floats, run_starts
from segmenter.features.meeting import Meeting
from segmenter.features.registry import Side, signal


@signal("style", "the meeting's share of turns that overlap", per_meeting=True)
def overlap_rate(meeting: Meeting, side: Side, size: int) -> Floats:
    # Rounded times overlap a little by accident.
    return np.full(len(meeting.times), (meeting.times < meeting.ends[:-1] - 0.2).mean())


@signal("style", "the meeting's changes of speaker in a minute", per_meeting=True)
def change_rate(meeting: Meeting, side: Side, size: int) -> Floats:
    changes = run_starts(meeting.transcript.speaker).sum() - 1
    return np.full(len(meeting.times), 60 * changes / max(meeting.transcript.duration, 1.0))


@signal("style", "the meeting's share of content words", per_meeting=True)
def content_rate(meeting: Meeting, side: Side, size: int) -> Floats:
    """Near 1 in a language with no stop list."""
    return np.full(len(meeting.times), len(meeting.terms.stem) / max(len(meeting.transcript.tokens), 1))


@signal("style", "the meeting's share of words from its main named speaker", per_meeting=True)
def main_speaker_share(meeting: Meeting, side: Side, size: int) -> Floats:
    """It tells a monologue (1) from a transcript with no speakers (0), which other signals read alike."""
    transcript = meeting.transcript
    is_named = np.array([name is not None for name in transcript.speaker_names])[transcript.speaker]
    words = np.bincount(transcript.speaker, meeting.sizes * is_named)
    return np.full(len(meeting.times), words.max() / max(meeting.sizes.sum(), 1))
