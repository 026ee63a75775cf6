"""An agenda's items as people type them, without their numbers, times and owners."""

import re
from collections.abc import Iterable, Sequence, Set

from segmenter.text.languages.english.agenda_words import OPENING_WORDS
from segmenter.text.languages.language import Language, splitter_of
from segmenter.text.tokens import split_word

_CLOCK = r"\d{1,2}[:.h]\d\d(?: ?[ap]\.?m\.?)?|\d{1,2} ?[ap]m"
_LENGTH = r"~?\d{1,3}(?:[-–]\d{1,3})? ?(?:min(?:ute[ns]?|s|utos)?\.?|m|h|hrs?|hours?|['’′])"
_BULLET = r"[-*•◦▪‣·–—>]|\[[ x]\]|\(?(?:\d{1,2}(?:\.\d{1,2})?|[a-z]|[ivx]{1,4})[.)]|(?:item|top) \d{1,2}[.:)]"
_SLOT = rf"[(\[]?(?:(?:{_CLOCK})(?: ?[-–] ?(?:{_CLOCK}))?|{_LENGTH})[)\]:]?"
_UNSPACED_BULLET = r"[•◦▪‣]|\d{1,2}[.)](?=[^\W\d])"
_LEADING = re.compile(rf"(?:(?:{_BULLET}|\d\d?\.\d\d?|{_SLOT}) |{_UNSPACED_BULLET})++", re.IGNORECASE)
_TRAILING = re.compile(r" ?(?:[(\[]([^()\[\]]*)[)\]]|(?:, | [-–—|] | @)((?:(?!, | [-–—|] ).)*))$")
_TIME = re.compile(rf"(?<!\w)(?:{_LENGTH}|{_CLOCK})(?!\w)", re.IGNORECASE)
_BARE_LENGTH = re.compile(r" \d{1,3} ?min(?:ute[ns]?|s)?\.?$", re.IGNORECASE)
_MOST_NOTE_WORDS = 6
_MOST_OPENING_WORDS = 4


def item_wordings(agenda: Sequence[str], speakers: Iterable[str | None]) -> list[str]:
    names = {part for name in speakers if name for part in split_word(name)}
    return [item_wording(item, names) for item in agenda]


def is_opening(wording: str, foreign: Language | None = None) -> bool:
    """An agenda may be in English though its meeting is not.

    >>> is_opening("Welcome and apologies"), is_opening("Introduction to the new pension scheme")
    (True, False)
    """
    words = splitter_of(foreign)(wording)
    openers = OPENING_WORDS | foreign.opening_words if foreign else OPENING_WORDS
    return len(words) <= _MOST_OPENING_WORDS and not openers.isdisjoint(words)


def item_wording(item: str, names: Set[str] = frozenset()) -> str:
    """`names` are the words of the participants' names.

    >>> item_wording("3. Budget (Ana, 10 min)"), item_wording("- 10:15 Hiring – Bo", {"bo"}), item_wording("Q3 (draft)")
    ('Budget', 'Hiring', 'Q3 (draft)')
    """
    whole = " ".join(item.split())
    text = whole[leading.end() :] if (leading := _LEADING.match(whole)) else whole
    while (note := _TRAILING.search(text)) and note.start() and _is_note(note[1] or note[2] or "", names):
        text = text[: note.start()]
    return _BARE_LENGTH.sub("", text).rstrip(" :;,-–") or whole


def _is_note(text: str, names: Set[str]) -> bool:
    words = split_word(text)
    is_owner = bool(words) and words[0] in names and 2 * sum(word in names for word in words) >= len(words)
    return len(words) <= _MOST_NOTE_WORDS and (is_owner or _TIME.search(text) is not None)
