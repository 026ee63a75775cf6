"""An agenda's items as people type them, without their numbers, times, owners, links and Markdown."""

import re
from collections.abc import Iterable, Sequence, Set
from itertools import pairwise

from segmenter.text.languages.language import Language, splitter_of
from segmenter.text.languages.tables import expand, read_table
from segmenter.text.tokens import split_word

_TABLE = read_table("english/agenda")
_OPENING_WORDS = frozenset(_TABLE["opening_words"].split())
_STOCK_KINDS: dict[str, str] = {item: kind for kind, items in _TABLE["stock"].items() for item in expand(items)}
SPOKEN_AS = {word: spoken.split() for words, spoken in _TABLE["spoken_as"].items() for word in words.split()}

_CLOCK = r"\d{1,2}[:.h]\d\d(?: ?[ap]\.?m\.?)?|\d{1,2} ?[ap]m"
_LENGTH = r"~?\d{1,3}(?:[-–]\d{1,3})? ?(?:min(?:ute[ns]?|s|utos)?\.?|m|h|hrs?|hours?|['’′])"
_BULLET = r"[-*•◦▪‣·–—>]|\[[ x]\]|\(?(?:\d{1,2}(?:\.\d{1,2})?|[a-z]|[ivx]{1,4})[.)]|(?:item|top) \d{1,2}[.:)]"
_SLOT = rf"[(\[]?(?:(?:{_CLOCK})(?: ?[-–] ?(?:{_CLOCK}))?|{_LENGTH})[)\]:]?"
_UNSPACED_BULLET = r"[•◦▪‣]|\d{1,2}[.)](?=[^\W\d])"
_LEADING = re.compile(rf"(?:(?:{_BULLET}|\d\d?\.\d\d?|{_SLOT}) |{_UNSPACED_BULLET})++", re.IGNORECASE)
_TRAILING = re.compile(r" ?(?:[(\[]([^()\[\]]*)[)\]]|(?:, | [-–—|] | @)((?:(?!, | [-–—|] ).)*))$")
_TIME = re.compile(rf"(?<!\w)(?:{_LENGTH}|{_CLOCK})(?!\w)", re.IGNORECASE)
_BARE_LENGTH = re.compile(r" \d{1,3} ?min(?:ute[ns]?|s)?\.?$", re.IGNORECASE)
_MARKDOWN = re.compile(r"[*_`\\&~<]|\]\(|^[#+]")
_SHOWN = ("Text", "Code", "Html", "InlineHtml")
_LINK_TEXTS = ("link", "doc", "docs", "deck", "slides", "notes", "here")
_LINK = re.compile(r" ?(?:[(\[](?:[\w:]{1,12} )?|<)?\b(?:https?://|www\.)\S+")
_TIMES_SIGN = re.compile(r"(?<=\w)\*(?=\w)")
# An item ends in a few short notes at most, which also bounds the search for them.
_MOST_NOTES = 4
_MOST_NOTE_WORDS = 6
_LONGEST_NOTE = 80
_MOST_OPENING_WORDS = 4

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]{0,5}(?:ary|ch|il|e|y|ust|t|ber))?\b\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = re.compile(
    r"\b(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?"
    rf"(?:(?:{_DAY} {_MONTH}|{_MONTH} {_DAY}\b)(?:,? \d{{4}})?|\d{{4}}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{{2,4}})"
    rf"(?:[ ,@|–-]{{1,3}}(?:at )?(?:{_CLOCK})){{0,2}}",
    re.IGNORECASE,
)
_MEETING = r"(?:meeting|sync|call|stand-?up|1:1|weekly|today['’]s|proposed|draft)"
_HEADING = re.compile(
    rf"\W{{0,3}}(?:(?:.{{0,60}} )?{_MEETING} |.{{1,60}} [-–—|] )?agenda(?: items| for .*| [-–—|] .*|\W*)"
    r"|(?:date|time|when|where|location|attendees|subject): .*",
    re.IGNORECASE,
)
# What a heading holds besides its date.
_BESIDE_DATE = re.compile(rf"\W*|(?:.{{0,60}} )?{_MEETING}\W*", re.IGNORECASE)
_INLINE_HEADING = re.compile(r"^agenda: (?=\S)", re.IGNORECASE)
_PARTS = re.compile(r"[,/+:()]| & | and | [-–—] ")


def item_wordings(agenda: Sequence[str], speakers: Iterable[str | None]) -> list[str]:
    """A heading or a date that was pasted with the items has no wording."""
    names = {part for name in speakers if name for part in split_word(name)}
    headings = count_headings(agenda)
    return [""] * headings + [item_wording(item, names) for item in agenda[headings:]]


def count_headings(agenda: Sequence[str]) -> int:
    """How many lines come before the first item. The last line is always an item.

    >>> count_headings(["# Weekly sync", "Tue 3 March 2026, 10:00", "Agenda:", "Budget", "Launch on 9 May"])
    3
    """
    lines = [line.strip() for line in agenda]
    marks = [line.partition(" ")[0] for line in lines]
    for index, (line, following) in enumerate(pairwise(lines)):
        text = _plain_text(line)
        # Items may themselves be Markdown headings, or all end in colons.
        is_title = set(marks[index]) == {"#"} and marks.count(marks[index]) == 1
        is_label = text.endswith(":") and not following.endswith(":")
        undated, dates = _DATE.subn("", text)
        is_date = dates and (_LEADING.match(following) or _BESIDE_DATE.fullmatch(undated))
        if _LEADING.match(line) or not (is_title or is_label or is_date or _HEADING.fullmatch(text)):
            return index
    return max(len(agenda) - 1, 0)


def is_opening(wording: str, foreign: Language | None = None) -> bool:
    """An agenda may be in English though its meeting is not.

    >>> is_opening("Welcome and apologies"), is_opening("Introduction to the new pension scheme")
    (True, False)
    """
    words = splitter_of(foreign)(wording)
    openers = _OPENING_WORDS | foreign.opening_words if foreign else _OPENING_WORDS
    return len(words) <= _MOST_OPENING_WORDS and not openers.isdisjoint(words)


def stock_kind(wording: str) -> str | None:
    """
    >>> [*map(stock_kind, ("Welcome / new starters", "Q&A", "Wrap-up and next steps", "Battery"))]
    ['first', 'open', 'last', None]
    """
    return _STOCK_KINDS.get(" ".join(split_word(_PARTS.split(wording, maxsplit=1)[0])))


def item_wording(item: str, names: Set[str] = frozenset()) -> str:
    """`names` are the words of the participants' names.

    >>> item_wording("3. Budget (Ana, 10 min)"), item_wording("- 10:15 Hiring – Bo", {"bo"}), item_wording("Q3 (draft)")
    ('Budget', 'Hiring', 'Q3 (draft)')
    """
    whole = _INLINE_HEADING.sub("", _plain_text(item))
    text = whole[leading.end() :] if (leading := _LEADING.match(whole)) else whole
    for _ in range(_MOST_NOTES):
        note = _TRAILING.search(text, max(len(text) - _LONGEST_NOTE, 0))
        if not (note and note.start() and _is_note(note[1] or note[2] or "", names)):
            break
        text = text[: note.start()]
    return _BARE_LENGTH.sub("", text).rstrip(" :;,-–") or whole


def _plain_text(item: str) -> str:
    """On one line, without Markdown's marks and without links, unless a link is all that there is."""
    text = " ".join(item.split())
    if _MARKDOWN.search(text):
        import pyromark

        events = pyromark.events(_TIMES_SIGN.sub(r"\\*", text), options=pyromark.Options.ENABLE_STRIKETHROUGH)
        parts = (event.get(kind, "") for event in events if isinstance(event, dict) for kind in _SHOWN)
        text = "".join(map(str, parts)).replace("**", "").strip() or text
    return _LINK.sub("", text).strip() or text


def _is_note(text: str, names: Set[str]) -> bool:
    words = split_word(text)
    is_owner = bool(words) and words[0] in names and 2 * sum(word in names for word in words) >= len(words)
    return len(words) <= _MOST_NOTE_WORDS and (
        is_owner or _TIME.search(text) is not None or text.lower() in _LINK_TEXTS
    )
