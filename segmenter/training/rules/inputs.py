"""What the `rules` model looks at, and in which views. Signals that did not pay for their time are left out."""

from segmenter.decoding.peaks import Gathering, Spacing, Suppression
from segmenter.decoding.threshold import AdaptiveThreshold
from segmenter.features.recipe import Recipe
from segmenter.features.registry import Feature, Side
from segmenter.methods.rules.candidates import Neighbourhood
from segmenter.methods.rules.stages import Stages
from segmenter.text.languages.english import PHRASES
from segmenter.text.lexicon import Lexicon
from segmenter.text.stemmers import SNOWBALL_PORTER

RECIPE = Recipe(lexicon=Lexicon(stemmer=SNOWBALL_PORTER), phrases=PHRASES)
MIN_SECONDS = 20.0
STAGES = Stages(
    usual_segment_words=900,
    spacing=Spacing(apart=40.0, margin=MIN_SECONDS, least=0.02),
    gathering=Gathering(seconds=30.0, own_power=0.6),
    neighbourhood=Neighbourhood(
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
    suppression=Suppression(apart=60.0, margin=45.0, sure=0.6),
    adaptive_threshold=AdaptiveThreshold(usual_f1=0.7, evidence=4.0, least_share=0.4),
)

# How often each view is drawn. Those that no corpus resembles come most often.
VIEW_CHANCES = {
    "sentences": 0.22,
    "translated": 0.16,
    "cueless": 0.1,
    "foreign": 0.06,
    "utterances": 0.08,
    "anonymous": 0.09,
    "captions": 0.05,
    "untimed": 0.07,
    "subtitles": 0.07,
    "unpunctuated": 0.06,
    "starts_only": 0.04,
}


def _at(signal: str, left: tuple[int, ...] = (), right: tuple[int, ...] = (), both: tuple[int, ...] = ()) -> list[str]:
    sides: dict[Side, tuple[int, ...]] = {"left": left, "right": right, "both": both}
    return [Feature(signal, side, size).name for side, sizes in sides.items() for size in sizes]


FEATURES = [
    *_at("likeness", both=(80, 160, 320, 640, 1280)),
    *_at("likeness_dip", both=(320, 640)),
    *_at("lowest_cohesion", both=(30,)),
    *_at("chain_edges", left=(160,), right=(60,)),
    *_at("carried_over", left=(80,), right=(80,)),
    *_at("content_density", left=(80,), right=(30, 80)),
    *_at("leaning", left=(80,), right=(200,)),
    *_at("leaning_turn", both=(60, 160)),
    *("run_novelty", "run_repetition", "question_novelty"),
    *_at("transition_phrases", right=(6, 20, 50)),
    *_at("agenda_phrases", right=(20,)),
    *_at("presenting_phrases", right=(60,)),
    *_at("questions", left=(300,)),
    *_at("words_to_question", right=(300,)),
    "silence_here",
    *_at("silence", left=(5,), right=(5, 20)),
    *_at("relative_silence", right=(10, 30)),
    *_at("activity_change", both=(30, 90)),
    *_at("speaker_rise", both=(30,)),
    *_at("previous_speaker_rise", both=(90,)),
    *_at("leading_share", right=(90,)),
    *_at("relative_changes", left=(30,), right=(10, 30, 90)),
    *_at("run_length", left=(400,), right=(400,)),
    *_at("turnover", left=(30,), right=(30,)),
    *("speaker_absence", "chair_speaks", "chair_spoke", "speaker_share"),
    *_at("neighbour_words", right=(0,)),
    *_at("neighbour_silent", right=(0,)),
    *_at("holder_silent", right=(0,)),
    *_at("words_to_speech", left=(400,), right=(400,)),
    *_at("guest_speeches", left=(100,)),
    *_at("words_to_handover", left=(200,)),
    *_at("opener_share", both=(200,)),
    *_at("speaker_count", both=(8,)),
    *_at("relative_words", left=(10, 30), right=(10, 30)),
    *_at("words_to_stop", right=(60,)),
    *("turn_words", "step_after", "step_before", "inside_turn"),
    *("usual_turn_words", "sentence_ended"),
    *_at("elapsed", both=(120, 900)),
    *_at("remaining", both=(120, 900)),
    *_at("from_edge", both=(120,)),
    *("duration", "overlap_rate", "change_rate", "content_rate", "main_speaker_share"),
]
# These need learned weights, so training measures them anew for each fold.
CUE_FEATURES = [
    *("cue_score", "cue_excess", "cue_standard", "cue_spread", "cue_coverage"),
    *_at("cue_side", right=(0,)),
    *_at("cue_lead", left=(0,), right=(0,)),
    *_at("cue_opening", right=(4, 12)),
    *_at("cue_shortfall", both=(90, 300)),
    *_at("cue_best", both=(15,)),
    *("subtopic_cue_excess", "place_cue_excess", "joint_cue_excess"),
    *_at("place_cue_shortfall", both=(20,)),
    *_at("cue_edge", left=(25,), right=(25,)),
    *_at("cue_part", both=(30,)),
    *_at("cue_mass", both=(30,)),
]
_OF_NEIGHBOURS = [
    *_at("seconds_to_{}", left=(0,), right=(0,), both=(0,)),
    *_at("lead_of_{}", left=(0,), right=(0,)),
    *_at("own_words_{}", left=(0,), right=(0,)),
    *("words_to_{}", "segment_likeness_{}", "relative_segment_likeness_{}", "segment_speakers_{}"),
    *("common_words_{}", "relative_common_words_{}"),
]
BREAK_ROWS = [*FEATURES, *CUE_FEATURES]
PEAK_ROWS = [
    *("first_log_odds", "own_share", "rank_by_count", "share_above", "usual_chance"),
    *_at("other_probability", both=(60,)),
    *_at("other_peaks", both=(150, 400)),
    *_at("relative_mass", both=(600,)),
    *_at("rank_by_time", both=(600,)),
    *_at("boundary_rate", both=(600,)),
    *_at("expected_beyond", left=(3,), right=(3,)),
    *("opens_others", "opens_more_than_speaks"),
    *_at("echo", right=(16,), both=(35,)),
    *_at("relative_echo", right=(16, 60), both=(35,)),
    *(name.format(kind) for kind in ("stronger", "likely") for name in _OF_NEIGHBOURS),
    # The second stage also sees these features of the break: its position, and the style of the meeting.
    *_at("elapsed", both=(120, 900)),
    *_at("remaining", both=(120, 900)),
    *_at("from_edge", both=(120,)),
    *_at("speaker_count", both=(8,)),
    *("duration", "usual_turn_words", "overlap_rate", "change_rate", "content_rate", "main_speaker_share"),
    *("subtopic_cue_excess", "cue_standard", "cue_spread", "cue_coverage"),
]
