"""A recogniser's loops and sound tags. All text is invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import codes, invented_meeting, places

from segmenter.transcript.building import build_transcript

LINE = "The goat has eaten my best umbrella."
SIGN_OFFS = ["最後まで見てくださって本当にありがとう", "また来週の配信でお目にかかります"]


def heard(*texts, speakers=1):
    turns = [{"speaker": turn % speakers, "words": text} for turn, text in enumerate(texts)]
    return " ".join(filter(None, build_transcript(turns).words))


def with_gap(turns, at, lines):
    """The meeting with these lines before turn `at`, and with a pause in their place."""
    start = turns[at]["start"]
    loop = [{"speaker": "Z", "start": start + 3 * n, "end": start + 3 * n + 2, "words": w} for n, w in enumerate(lines)]
    later = [turn | {key: turn[key] + 3 * len(lines) for key in ("start", "end")} for turn in turns[at:]]
    return [*turns[:at], *loop, *later], [*turns[:at], *later]


@pytest.mark.parametrize(
    "invented",
    [
        [LINE] * 5,
        [" ".join([LINE] * 5)],
        [LINE, LINE.lower(), LINE.upper(), LINE[:-1], LINE],
        ["Thank you."] * 13,
        SIGN_OFFS * 3,
        ["[MUSIC PLAYING]", "(keyboard clicking) (door slams)", "* Musik *", "[BLANK_AUDIO]", "（音乐）"],
        [[" (keyboard", " clicking)"]],
        ["♪♪", "♪ [Music] ♪", "[Music][Applause]"],
    ],
)
def test_what_a_recogniser_invents_is_silenced_and_its_neighbours_are_not(invented):
    assert heard("That is up to you.", *invented, "The lease ends.") == "That is up to you. The lease ends."


def test_a_tag_inside_a_turn_is_silenced():
    assert heard("We [inaudible] agree. (coughs) Next item.") == "We agree. Next item."


@pytest.mark.parametrize(
    ("texts", "speakers"),
    [
        (["Yes.", "Yes."], 1),
        (["Aye."] * 15, 1),
        (["Aye."] * 60, 60),
        (["I solemnly swear to serve this council."] * 8, 2),
        (["No, no, no, no, no, no.", LINE, LINE], 1),
        (["The hash (SHA) is *really* in items[index].", "(I think so)", "(That was a joke.)"], 1),
    ],
)
def test_real_repetition_and_asides_are_speech(texts, speakers):
    assert heard(*texts, speakers=speakers) == " ".join(texts)


@pytest.mark.parametrize("lines", [[LINE] * 30, SIGN_OFFS * 200, ["(keyboard clicking)"] * 3, ["♪♪", "♫"]])
def test_they_are_scored_and_titled_as_a_pause_under_the_callers_numbers(segmenter, example, lines):
    looped, paused = with_gap(example, 20, lines)
    found, expected = segmenter.segment(looped), segmenter.segment(paused)
    assert (codes(found), found["language"]) == (["repeated_lines"], "en")
    assert [entry["turn"] for entry in found["breaks"]] == list(range(1, len(looped)))
    scores = [entry["probability"] for entry in expected["breaks"]]
    assert [entry["probability"] for entry in found["breaks"]] == scores[:19] + [0] * len(lines) + scores[19:]
    assert places(found) == [(turn + len(lines) * (turn >= 20), 0) for turn, _ in places(expected)]
    assert not any(word in str(found["segments"]).lower() for word in ("goat", "umbrella", "配信", "keyboard"))


def test_a_pin_after_a_loop_in_the_same_turn_counts_the_silenced_words(segmenter):
    turns = [{"start": 0, "end": 100, "words": f"The rent is high. {' '.join([LINE] * 6)} Next, the new website."}]
    result = segmenter.segment(turns, pinned=[{"turn": 0, "word": 46}], threshold=1)
    assert (places(result), result["boundaries"][0]["time"]) == ([(0, 46)], 92)


def test_a_live_meeting_goes_on_when_its_first_words_turn_out_to_be_a_loop(segmenter):
    turns = [{"start": 60 * n, "end": 60 * n + 2, "words": "Thank you."} for n in range(14)]
    early = segmenter.segment(turns[:11], live=True, pinned=[{"turn": 2}])
    later = segmenter.segment(turns, live=early["live"], pinned=[{"turn": 2}])
    assert (codes(early), codes(later)) == ([], ["repeated_lines"])
    assert early["segments"][0]["final"]
    assert places(later)[0] == (2, 0)


TEXTS = [
    LINE,
    " ".join([LINE] * 9),
    "[Music]",
    "",
    invented_meeting(0)["turns"][0]["words"],
    "Il faut que nous en parlions. " * 4,
]
OPTIONS = [
    {},
    {"segments": 3, "min_seconds": 0},
    {"agenda": ["Goats", "Music"]},
    {"subtopics": True},
    {"method": "lcseg"},
]


@given(st.lists(st.sampled_from(TEXTS), min_size=1, max_size=8), st.sampled_from(OPTIONS), st.booleans())
def test_every_turn_is_in_a_segment_however_much_is_silenced(segmenter, texts, options, split_turns):
    turns = [{"speaker": n // 3, "start": 50 * n, "words": text} for n, text in enumerate(texts)]
    result = segmenter.segment(turns, explain=True, split_turns=split_turns, **options)
    assert {turn for segment in result["segments"] for turn in segment["turns"]} == {*range(len(turns))}
