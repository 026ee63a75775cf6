"""What the `rules` model looks at, and in which views. Signals that did not pay for their time are left out."""

from segmenter.features.meeting import Feature, Recipe, Side
from segmenter.text.languages.english.phrases import PHRASES

RECIPE = Recipe(phrases=PHRASES)

# How much each view counts.
VIEW_WEIGHTS = {
    "original": 1.0,
    "captions": 0.33,
    "utterances": 0.4,
    "anonymous": 0.4,
    "untimed": 0.25,
    "unpunctuated": 0.17,
    "subtitles": 0.17,
    "sentences": 0.25,
    "starts_only": 0.17,
    "foreign": 0.17,
    "paper_protocol": 0.4,
}
# The others repeat the words of one of these, or have no English.
CUE_VIEWS = ("original", "captions", "utterances", "unpunctuated", "subtitles", "sentences")


def _at(
    signal: str, left: tuple[int, ...] = (), right: tuple[int, ...] = (), both: tuple[int, ...] = ()
) -> list[Feature]:
    sides: dict[Side, tuple[int, ...]] = {"left": left, "right": right, "both": both}
    return [Feature(signal, side, size) for side, sizes in sides.items() for size in sizes]


FEATURES = [
    *_at("likeness", both=(40, 80, 160, 320, 640, 1280)),
    *_at("likeness_dip", both=(160, 320, 640)),
    *_at("lowest_cohesion", both=(30,)),
    *_at("chain_edges", left=(60, 160), right=(20, 60, 160)),
    *_at("carried_over", left=(30, 80), right=(30, 80)),
    *_at("content_density", left=(30, 80), right=(30, 80)),
    *_at("transition_phrases", right=(6, 20)),
    *_at("agenda_phrases", right=(20, 60)),
    *_at("closing_phrases", left=(15, 60)),
    *_at("handover_phrases", left=(60,), right=(20,)),
    *_at("presenting_phrases", right=(60,)),
    *_at("marker_phrases", right=(60,)),
    *_at("reply_phrases", left=(60,), right=(60,)),
    *_at("questions", left=(60,)),
    Feature("silence_here"),
    *_at("silence", left=(5, 15), right=(5,)),
    *_at("relative_silence", left=(90,), right=(10, 30)),
    *_at("activity_change", both=(30, 90)),
    *_at("speaker_rise", both=(30, 90)),
    *_at("previous_speaker_rise", both=(90,)),
    *_at("leading_share", left=(90,), right=(90,)),
    *_at("relative_changes", left=(30, 90), right=(10, 30, 90)),
    *_at("run_length", left=(400,), right=(400,)),
    *_at("turnover", left=(30,), right=(30,)),
    *map(Feature, ("speaker_absence", "chair_speaks", "chair_spoke")),
    *_at("opener_share", both=(200,)),
    *_at("speaker_count", both=(8,)),
    *_at("relative_words", left=(10, 30, 90), right=(10, 30, 90)),
    *map(Feature, ("turn_words", "previous_turn_words", "step_after", "step_before")),
    *map(Feature, ("usual_turn_words", "sentence_ended")),
    *_at("elapsed", both=(900,)),
    *_at("remaining", both=(900,)),
    Feature("duration"),
]
