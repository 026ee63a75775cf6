"""What the `rules` model looks at, and in which views. Signals that did not pay for their time are left out."""

from segmenter.decoding.peaks import Gathering, Spacing
from segmenter.features.recipe import Recipe
from segmenter.features.registry import Feature, Side
from segmenter.methods.rules.contest import Rivalry
from segmenter.methods.rules.stages import Stages
from segmenter.text.languages.english.phrases import PHRASES

RECIPE = Recipe(phrases=PHRASES)
MIN_SECONDS = 20.0
STAGES = Stages(
    usual_segment_words=900,
    spacing=Spacing(apart=40.0, margin=MIN_SECONDS, least=0.02),
    gathering=Gathering(seconds=30.0, own_power=0.25),
    rivalry=Rivalry(
        reach=900,
        neighbours=23,
        likely=0.2,
        least_mass=1e-3,
        most_mass=0.98,
        most_stems=2048,
        most_cells=4_000_000,
        likeness_floor=0.02,
        length_power=0.2,
    ),
    near_seconds=30.0,
    least_near=1e-5,
    most_near=0.99,
)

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


def _at(signal: str, left: tuple[int, ...] = (), right: tuple[int, ...] = (), both: tuple[int, ...] = ()) -> list[str]:
    sides: dict[Side, tuple[int, ...]] = {"left": left, "right": right, "both": both}
    return [Feature(signal, side, size).name for side, sizes in sides.items() for size in sizes]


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
    "silence_here",
    *_at("silence", left=(5, 15), right=(5,)),
    *_at("relative_silence", left=(90,), right=(10, 30)),
    *_at("activity_change", both=(30, 90)),
    *_at("speaker_rise", both=(30, 90)),
    *_at("previous_speaker_rise", both=(90,)),
    *_at("leading_share", left=(90,), right=(90,)),
    *_at("relative_changes", left=(30, 90), right=(10, 30, 90)),
    *_at("run_length", left=(400,), right=(400,)),
    *_at("turnover", left=(30,), right=(30,)),
    *(("speaker_absence", "chair_speaks", "chair_spoke")),
    *_at("opener_share", both=(200,)),
    *_at("speaker_count", both=(8,)),
    *_at("relative_words", left=(10, 30, 90), right=(10, 30, 90)),
    *(("turn_words", "previous_turn_words", "step_after", "step_before")),
    *(("usual_turn_words", "sentence_ended")),
    *_at("elapsed", both=(900,)),
    *_at("remaining", both=(900,)),
    "duration",
]
CUE_FEATURES = [
    *("cue_score", "cue_excess", "cue_spread"),
    *_at("cue_side", left=(0,), right=(0,)),
    *_at("cue_lead", left=(0,), right=(0,)),
    *_at("cue_opening", right=(4,)),
    *_at("cue_shortfall", both=(90,)),
    *_at("cue_best", both=(15,)),
]
PEAK_FEATURES = [
    *("first_log_odds", "own_share"),
    *_at("other_probability", both=(60,)),
    *_at("relative_mass", both=(600,)),
    *(
        name
        for rival in ("stronger", "likely")
        for name in (
            *_at(f"seconds_to_{rival}", left=(0,), right=(0,), both=(0,)),
            *_at(f"lead_of_{rival}", left=(0,), right=(0,)),
            *(
                f"{signal}_{rival}"
                for signal in ("words_to", "segment_likeness", "relative_segment_likeness", "segment_speakers")
            ),
        )
    ),
]
ALL_FEATURES = [*FEATURES, *CUE_FEATURES, *PEAK_FEATURES]
