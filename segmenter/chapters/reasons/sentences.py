"""A sentence for each family of features at one break, or None if the family shows nothing worth saying."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from segmenter.arrays import Matrix
from segmenter.chapters.reasons import quotes
from segmenter.features.floor import handovers, named_speaker
from segmenter.features.learned_cues import TOPIC
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import BREAK_SIGNALS, Feature, Side
from segmenter.features.silence import silences
from segmenter.features.speakers import LONG_AGO
from segmenter.features.windows import unit_window

# A quotation needs this many points: one for each different word, and so many more if it is a content word.
_LEAST_QUOTED, _CONTENT_WORTH = 7, 2
_LONGEST_NAME = 60
_PAUSE_SECONDS = 2.0
_JUST_SECONDS = 15.0
_HALF_MINUTE = 30
_LONG_ABSENCE = 180.0
_NEAR_EDGE = 180.0
_HANDOVER_WORDS = 40
_LEAD_SECONDS = 90
_MOST_TURNS = 200
_SLOW = 0.7
_KEYWORDS = 2


@dataclass(frozen=True)
class Scene:
    """A boundary, and the keywords of the segments on either side."""

    meeting: Meeting
    index: int
    before: Sequence[str]
    after: Sequence[str]

    def measured(self, signal: str, side: Side = "both", size: int = 0) -> float:
        return float(_row(self.meeting, Feature(signal, side, size).name)[self.index])

    def name(self, speaker: int) -> str | None:
        name = self.meeting.transcript.speaker_names[speaker]
        if not (name and name.strip()):
            return None
        return f"Speaker {name[:_LONGEST_NAME]}" if name.isdigit() or len(name) == 1 else name[:_LONGEST_NAME]

    def speaker_of(self, unit: int) -> str | None:
        return self.name(int(self.meeting.transcript.speaker[unit]))

    @cached_property
    def silence_before(self) -> float:
        """The longest silence that ends at the break or just before it."""
        times = self.meeting.times
        first = min(int(times.searchsorted(times[self.index] - _JUST_SECONDS)), self.index)
        return float(silences(self.meeting)[first : self.index + 1].max())


@shared
def _row(meeting: Meeting, name: str) -> Matrix:
    return BREAK_SIGNALS.measure(meeting, [name])[name]


def _span(seconds: float) -> str:
    """
    >>> _span(12.4), _span(420), _span(9000)
    ('12 seconds', '7 minutes', '2.5 hours')
    """
    if seconds < 100:
        return f"{seconds:.0f} second{'s' * (round(seconds) != 1)}"
    return f"{seconds / 60:.0f} minutes" if seconds < 7200 else f"{round(seconds / 3600, 1):,g} hours"


def cues(scene: Scene) -> str | None:
    """Quotes the side of the break on which the learned cues are or, for a mere "Okay.", a sentence with a keyword."""
    meeting = scene.meeting
    has_cues = TOPIC in meeting.recipe.cues
    looks_back = has_cues and scene.measured("cue_side", "left") > max(scene.measured("cue_side", "right"), 0)
    unit = scene.index + (not looks_back)
    words, speaker = quotes.beside_break(meeting.transcript, unit, looks_back), scene.speaker_of(unit)
    if _says_something(meeting, words):
        if speaker:
            return f"{'Just before, ' * looks_back}{speaker} says “{words}”"
        return f"It {'comes after' if looks_back else 'opens with'} “{words}”"
    keywords = [*map(meeting.split, scene.after[:_KEYWORDS])]
    unit, words = quotes.first_mention(meeting.transcript, scene.index + 1, keywords) or (unit, "")
    if _says_something(meeting, words):
        return f"{scene.speaker_of(unit) or 'Someone'} soon says “{words}”"
    return None


def _says_something(meeting: Meeting, words: str) -> bool:
    forms = {*meeting.split(words)}
    return len(forms) + len(forms - meeting.lexicon.stop_words) * _CONTENT_WORTH >= _LEAST_QUOTED


def silence(scene: Scene) -> str | None:
    estimated = any(warning["code"] == "no_end_times" for warning in scene.meeting.transcript.warnings)
    about = "About " * estimated
    if scene.silence_before >= _PAUSE_SECONDS:
        return f"{about}{_span(scene.silence_before)} of silence come before."
    after = scene.measured("silence", "right", _HALF_MINUTE)
    return f"{about}{_span(after)} of the next half minute are silent." if after >= 3 * _PAUSE_SECONDS else None


def cohesion(scene: Scene) -> str | None:
    old, new = (
        " and ".join([word for word in these if word.lower() not in map(str.lower, those)][:_KEYWORDS])
        for these, those in ((scene.before, scene.after), (scene.after, scene.before))
    )
    if new:
        return f"The talk moves {f'from {old} ' * bool(old)}to {new}."
    if old:
        return f"The talk of {old} ends."
    is_low = scene.measured("likeness", size=160) < 0
    return "The words before and after have less in common than is usual in this meeting." if is_low else None


def speakers(scene: Scene) -> str | None:
    meeting, unit = scene.meeting, scene.index + 1
    position, speaker, calls = meeting.positions[scene.index], scene.speaker_of(unit), handovers(meeting)
    if len(near := calls[slice(*calls.searchsorted((position - _HANDOVER_WORDS // 2, position + _HANDOVER_WORDS)))]):
        return f"{scene.name(int(named_speaker(meeting)[near[-1]]))} is called on by name, and takes the floor."
    absence = scene.measured("speaker_absence")
    if speaker and absence >= _LONG_ABSENCE:
        # Absence is capped at `LONG_AGO`, which is also the value for a speaker's first turn.
        since = " in over an hour" if meeting.times[scene.index] > LONG_AGO else ""
        return (
            f"{speaker} takes the floor for the first time{f' in {_span(absence)}' if absence < LONG_AGO else since}."
        )
    old, new = _leader(scene, "left"), _leader(scene, "right")
    if old and new and old != new:
        return f"{new} takes over most of the talking from {old}."
    previous = scene.speaker_of(unit - 1)
    return f"The floor passes from {previous} to {speaker}." if speaker and previous and speaker != previous else None


def _leader(scene: Scene, side: Side) -> str | None:
    """Whoever says most in the turns that start on one side of the break."""
    starts, stops = unit_window(scene.meeting, side, _LEAD_SECONDS)
    # The window is capped, or time would be quadratic where all turns start at one instant.
    first, stop = (
        max(starts[scene.index], scene.index - _MOST_TURNS),
        min(stops[scene.index], scene.index + _MOST_TURNS),
    )
    words = np.bincount(scene.meeting.transcript.speaker[first:stop], scene.meeting.sizes[first:stop], 1)
    return scene.name(int(words.argmax())) if words.any() else None


def pace(scene: Scene) -> str | None:
    sides: dict[Side, str] = {"left": "before", "right": "after"}
    for side, where in sides.items():
        if 0.1 < (rate := scene.measured("relative_words", side, _HALF_MINUTE)) < _SLOW:
            return f"In the half minute {where}, the talk slows to {rate:.0%} of its usual pace."
    return None


def position(scene: Scene) -> str | None:
    elapsed, transcript = float(scene.meeting.times[scene.index]), scene.meeting.transcript
    if not transcript.timed or min(elapsed, transcript.duration - elapsed) > _NEAR_EDGE:
        return None
    if 2 * elapsed < transcript.duration:
        return f"It comes {_span(elapsed)} in, when a meeting's opening often ends."
    return f"It comes {_span(transcript.duration - elapsed)} from the end, when a meeting often wraps up."


def overlap(scene: Scene) -> str | None:
    is_orderly = scene.measured("overlap", "right", _HALF_MINUTE) < min(
        1, scene.measured("overlap", "left", _HALF_MINUTE)
    )
    return "People stop talking over each other." if is_orderly else None
