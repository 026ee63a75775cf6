"""From a run of tokens back to the speakers' own spelling."""

import re
from itertools import pairwise

from segmenter.features.meeting import Meeting, shared
from segmenter.features.sentences import is_proper, opens_sentence
from segmenter.text.tokens import UNSPACED_LETTER

_LONGEST_WORD = 60
_MOST_EXTRA_TOKENS = 2
# One or two words, perhaps joined as in "CI/CD" or "follow-up", inside any punctuation.
_PHRASE = re.compile(r"\W*+(\w++(?:(?:[ ./&-]|['’](?!s\W*$))\w++)*+[+#]{0,2})(?:['’]s)?")
_PUNCTUATION = re.compile(r"[ -/:-@\[-^`{-~“”‘’…–—»。、，！？]*")
# As transcribers write an abbreviation: `L_C_D_`.
_SPELT_OUT = re.compile(r"\b\w_\w(_|\b)")


def spell(meeting: Meeting, start: int, stop: int) -> tuple[str, int, int]:
    """The text of these tokens, widened to whole words if those are plain, and the tokens that it covers."""
    transcript, of_word = meeting.transcript, meeting.transcript.tokens.of_word
    after_first, after_last = of_word.searchsorted((start, stop - 1), "right").tolist()
    written = " ".join([word[:_LONGEST_WORD].strip() for word in transcript.words[after_first - 1 : after_last]])
    first, last = of_word.item(after_first - 1), of_word.item(after_last)
    whole = _PHRASE.match(written) if last - first <= stop - start + _MOST_EXTRA_TOKENS else None
    if whole and _is_all(whole, last - first > stop - start):
        text, start, stop = whole[1], first, last
    else:
        text = _tokens_as_written(meeting, start, stop, written)
    if "_" in text and _SPELT_OUT.search(text):
        text = text.replace("_", "")
    if text[0].isupper() and text[1:].islower() and opens_sentence(meeting)[start]:
        text = text if transcript.tokens.form[start] in _proper_forms(meeting) else text.lower()
    return text, start, stop


def _is_all(whole: re.Match[str], widened: bool) -> bool:
    """Whether the match leaves out only punctuation, and is not a sentence in a script with no spaces."""
    rest = whole.string[whole.end() :]
    if rest and not _PUNCTUATION.fullmatch(rest):
        return False
    return not widened or whole[1].isascii() or not UNSPACED_LETTER.search(whole[1])


def _tokens_as_written(meeting: Meeting, start: int, stop: int, written: str) -> str:
    tokens = meeting.transcript.tokens
    forms = [tokens.forms[form] for form in tokens.form[start:stop].tolist()]
    if all(UNSPACED_LETTER.match(form) for form in forms):
        return str(forms[0]) + "".join(form[-1] if before[-1] == form[0] else form for before, form in pairwise(forms))
    places = ((form, written.lower().find(form)) for form in forms)
    found = ((form, written[place : place + len(form)]) for form, place in places)
    return " ".join(text if text.lower() == form else form for form, text in found)


@shared
def _proper_forms(meeting: Meeting) -> set[int]:
    return set(meeting.transcript.tokens.form[is_proper(meeting)].tolist())
