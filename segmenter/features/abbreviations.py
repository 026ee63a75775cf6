"""What is said for the abbreviations and stock words of an agenda."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import islice

import numpy as np

from segmenter.features.meeting import Meeting
from segmenter.text.agenda_items import SPOKEN_AS

_INITIALS = re.compile(r"\b([A-Z]{2,5})s?\b")
_VOWEL = re.compile("[aeiouy]")
_SHORT_WORD = re.compile("[a-z]{3,5}")
# These bound the work for each item.
_MOST_ABBREVIATIONS = 3
_MOST_CANDIDATES = 200


def spelt_out(meeting: Meeting, items: Sequence[str]) -> list[str]:
    """For each item, the meeting's words for what it abbreviates or stands for."""
    tokens = meeting.transcript.tokens
    content = [form if stem >= 0 else "" for form, stem in zip(tokens.forms, meeting.terms.stem_of_form, strict=True)]
    # Each form's first letter, or a space for a stop word.
    forms, letters = sorted(filter(None, content)), [form[:1] or " " for form in content]
    initials, said = "".join(np.array(letters)[tokens.form].tolist()), set(forms)
    spoken = []
    for item in items:
        words = meeting.split(item)
        found = [] if meeting.foreign else [spoken for word in words for spoken in SPOKEN_AS.get(word, ())]
        shortened = [word for word in words if _SHORT_WORD.fullmatch(word) and word not in said]
        for word in list(filter(meeting.lexicon.stem, shortened))[:_MOST_ABBREVIATIONS]:
            found += _lengthened(word, forms)
        for capitals in _INITIALS.findall(item)[:_MOST_ABBREVIATIONS]:
            found += () if capitals.lower() in said else _phrase(meeting, capitals.lower(), initials)
        spoken.append(" ".join(found))
    return spoken


def _lengthened(short: str, forms: Sequence[str]) -> list[str]:
    """The sorted `forms` that `short` may abbreviate: by its start or, if it has no vowel, by its consonants.

    >>> _lengthened("comms", ["coming", "communications"]), _lengthened("mgmt", ["management", "margin"])
    (['communications'], ['management'])
    """
    start = short.removesuffix("s") if _VOWEL.search(short) else short[0]
    first = bisect_left(forms, start)
    candidates = [form for form in forms[first : first + _MOST_CANDIDATES] if form.startswith(start)]
    return [form for form in candidates if len(form) > len(short) + 1 and _has_in_order(form, short.removesuffix("s"))]


def _has_in_order(form: str, letters: str) -> bool:
    rest = iter(form)
    return all(letter in rest for letter in letters)


def _phrase(meeting: Meeting, letters: str, initials: str) -> Sequence[str]:
    """The commonest phrase with these initials. Two words have them by chance, so those must be said twice."""
    tokens = meeting.transcript.tokens
    places = islice(re.finditer(letters, initials), _MOST_CANDIDATES)
    phrases = Counter(tuple(tokens.form[place.start() : place.end()].tolist()) for place in places)
    return [
        tokens.forms[form] for forms, uses in phrases.most_common(1) if uses > 1 or len(forms) > 2 for form in forms
    ]
