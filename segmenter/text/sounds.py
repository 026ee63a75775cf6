"""Tags with which recognisers and captioners name a sound."""

import re

# A few words, none of which shows that someone is speaking.
_WORD = r"(?!(?i:i|we|you|it|that|this|yes|or)\b)[^\W\d]{2,30}+"
_NAME = rf" ?{_WORD}(?:[ ,-]{{1,2}}(?:{_WORD}|a)){{0,4}} ?"
_SQUARE = rf"(?:[\[【]{_NAME}\.?[\]】]){{1,9}}[.,]?"
_ROUND = rf"(?:[(（]{_NAME}[)）]|\*{_NAME}\*)"
# Round brackets and asterisks often hold speech, so they count only between sentences.
SOUND_TAG = re.compile(
    rf"(?<!\S){_SQUARE}(?!\S)|(?:^|(?<=[.?!。？！\]] )){_ROUND}(?: {_ROUND}){{0,9}}(?=$| [^a-z])", re.MULTILINE
)
# Whisper writes these over music. The pattern starts with a note, which makes searching for it quick.
NOTES = "♪♫♬♩🎵🎶"
NOTE_TAG = re.compile(rf"[{NOTES}](?<!\S.)[{NOTES}]*+(?!\S)")


def names_only_sounds(text: str) -> bool:
    """Whether a line is tags and nothing else.

    >>> names_only_sounds("(keyboard clacking) [DOOR SLAMS]"), names_only_sounds("(That was a joke.)")
    (True, False)
    """
    rest, tags = SOUND_TAG.subn("", " ".join(text.split()))
    return tags > 0 and not rest.strip()
