"""Tags with which recognisers and captioners name a sound."""

import re

_NAME = r" ?[^\W\d]{2,30}(?:[ ,'’-]{1,2}[^\W\d]{1,30}){0,4} ?"
# Square brackets never hold speech. Round ones and asterisks often do, so they count only between sentences.
SOUND_TAG = re.compile(
    rf"(?<!\S)[\[【]{_NAME}\.?[\]】][.,]?(?!\S)"
    rf"|(?:^|(?<=[.?!。？！)\]] ))(?:[(（]{_NAME}[)）]|\*{_NAME}\*)(?=$| [^a-z])",
    re.MULTILINE,
)


def names_only_sounds(text: str) -> bool:
    """Whether a line is tags and nothing else.

    >>> names_only_sounds("(keyboard clacking) [DOOR SLAMS]"), names_only_sounds("(That was a joke.)")
    (True, False)
    """
    rest, tags = SOUND_TAG.subn("", " ".join(text.split()))
    return tags > 0 and not rest.strip()
