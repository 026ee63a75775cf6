"""Sanity checks on what any reader returns. Each warns of a sign that the file was misread."""

import re

from segmenter.formats.readers.pieces import count_words
from segmenter.formats.readers.source import Source
from segmenter.schema import Turn

_WORD = r"[^\W\d_][\w'’]{0,30}+"
_PROSE = re.compile(rf"(?<![\w\\])(?:{_WORD}[,.?!]? ){{4,7}}{_WORD}|[\u0e00-\u0e7f\u3040-\u9fff]{{12}}")
_TIME = re.compile(r"\d:\d\d|\d\.\d+s\b|\d (?:seconds?|minutes?) ?\d|\d\dm ?\d\ds\b")
_MOST_SAMPLES = 100
_SAMPLE_LETTERS = (80, 300)
_FEWEST_SIGNS = 4
_LEFT_OUT_SHARE = 0.2
_TIMED_SHARE = 0.25
# Seconds for a word, over a whole meeting.
_FASTEST_WORD = 0.03
_FEWEST_WORDS = 30


def run_sanity_checks(source: Source, turns: list[Turn]) -> None:
    if places := [f"{count:,} line{'s' * (count > 1)} {place}" for place, count in source.skipped.items() if count]:
        source.warn("skipped_lines", f"Left out as a title, notes or a footer: {' and '.join(places)}.")
    texts = [str(turn["words"]) for turn in turns]
    speakers = dict.fromkeys(str(turn["speaker"]) for turn in turns)
    missed = _share_missed(source, " ".join([*texts, *speakers])) * len(source.text) + source.left_out
    share = missed / max(len(source.text) + source.left_out, 1)
    if share >= _LEFT_OUT_SHARE:
        advice = "That is right for notes, summaries and translations, but check that no speech is missing."
        source.warn("text_left_out", f"About {share:.0%} of the file's text is in no turn. {advice}")
    _check_times(source, turns, texts)
    if bad_bytes := source.text.count("\ufffd"):
        message = f"Characters that are damaged or in another encoding could not be read: {bad_bytes:,} in all."
        source.warn("characters_replaced", message)


def _share_missed(source: Source, read: str) -> float:
    """Take prose from all over the file, and look for it in what was read."""
    text = source.text
    # Azure gives each phrase in several wordings, which are rightly left out.
    has_wordings = source.is_json and any(listing.name.lower() == "nbest" for listing in source.listings)
    if has_wordings or len(read) > (1 - _LEFT_OUT_SHARE) * len(text):
        return 0.0
    read = _unpunctuated(read)
    step = max(len(text) // _MOST_SAMPLES, _SAMPLE_LETTERS[0])
    places = (_PROSE.search(text, at, at + min(step, _SAMPLE_LETTERS[1])) for at in range(0, len(text), step))
    samples = [_unpunctuated(found[0]) for found in places if found and not found[0].istitle()]
    missed = sum(not any(part in read for part in _parts(sample)) for sample in samples)
    return missed / len(samples) if missed >= _FEWEST_SIGNS else 0.0


def _unpunctuated(text: str) -> str:
    return text.lower().replace(",", "").replace(".", "").replace("?", "").replace("!", "")


def _parts(sample: str) -> list[str]:
    """Runs of its words to look for, since its first or last words may be a name or be cut off."""
    words = sample.split()
    length = max(len(words) - 4, 3)
    parts = [" ".join(words[first : first + length]) for first in range(len(words) - length + 1)]
    return parts or [sample[:5], sample[-5:]]


def _check_times(source: Source, turns: list[Turn], texts: list[str]) -> None:
    starts = [start for turn in turns if (start := turn.get("start")) is not None]
    # A time that was not read may have gone into a name.
    lines = texts if starts else [f"{turn['speaker']} {turn['words']}" for turn in turns]
    with_times = sum(_TIME.search(line, 0, 200) is not None for line in lines if ":" in line or not starts)
    if with_times >= max(_FEWEST_SIGNS, _TIMED_SHARE * len(turns)):
        fate = "were kept as speech" if starts else "follow no layout that is known, so the transcript has no times"
        advice = "If they are the turns' times, open each turn as `[1:02] Ana: `."
        source.warn("times_not_read", f"{with_times:,} lines hold times that {fate}. {advice}")
    elif not starts and source.is_json and any("start" in listing.keys for listing in source.listings):
        source.warn("times_not_read", "The JSON holds times that are not those of its text, so they were not used.")
    span = max(starts) - min(starts) if starts else 0.0
    words = sum(map(count_words, texts[:-1][:_MOST_SAMPLES]))
    if len(starts) > _FEWEST_SIGNS and words > _FEWEST_WORDS and span < _FASTEST_WORD * words:
        message = f"All {len(turns):,} turns start within {span:.3g} s, which is too fast for speech. Check the times."
        source.warn("times_too_close", message)
