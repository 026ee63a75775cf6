"""Reading the model's replies, which are untrusted: any part may be missing, of another type, or nonsense."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_args

from segmenter.errors import one_line
from segmenter.llm.conversation import Conversation
from segmenter.llm.script import Script
from segmenter.schema import Kind
from segmenter.text.languages.catalogue import ENGLISH
from segmenter.text.languages.language import Language

NO_TITLE = "Chapters that keep a built-in title"
NO_SUMMARY = "Summaries left out"
NO_NOTE = "Decisions and actions left out"

# Characters, by the key of the reply.
_LONGEST = {"title": 100, "summary": 1000, "overview": 2000, "text": 500, "owner": 100}
_MOST_NOTES = 50
_PLACEHOLDER = re.compile(r"n/?a|none|null|unknown|untitled|title|summary|string|tb[cd]|not (applicable|\w+ed)", re.I)
_REFUSAL = re.compile(r"(I['’]m sorry|I am sorry|Sorry,|I can(not|['’]t)|I['’]m unable|I am unable|As an AI)\b")
# Every stop list has these, for the English that is mixed into other speech.
_ENGLISH_ALONE = {"the", "and", "that", "this", "with"}
_MARK = re.compile(r"\W?(\d{1,9})(\.0)?\W?")


class Note(NamedTuple):
    """A decision or an action, and the unit in which it was said."""

    kind: Literal["decisions", "actions"]
    unit: int
    text: str
    owner: str | None


class ReplyReader:
    """Takes the usable text from a reply, and reports the rest to the conversation, which warns of it."""

    def __init__(self, conversation: Conversation, language: Language | None) -> None:
        self._report, self._language = conversation.report, language

    def text(self, part: Mapping[str, Any], key: str, loss: str) -> str | None:
        """One line of bounded length."""
        text = _tidy(part.get(key), key)
        if fault := self._fault(text, key, _tidy(part.get("summary"), "summary")):
            self._report(loss, fault)
            return None
        return text

    def notes(self, chapter: Mapping[str, Any], script: Script, lines: range) -> list[Note]:
        """A reply's decisions and actions, if they point at one of these lines."""
        notes = []
        for kind in ("decisions", "actions"):
            for number, entry in enumerate(objects(chapter, kind)):
                line, owner = index_in(entry.get("line"), lines), _tidy(entry.get("owner"), "owner")
                if line is None:
                    self._report(NO_NOTE, "the model pointed outside the chapter")
                elif number >= _MOST_NOTES:
                    self._report(NO_NOTE, f"a chapter had over {_MOST_NOTES}")
                elif text := self.text(entry, "text", NO_NOTE):
                    is_named = not _is_blank(owner) and len(owner) <= _LONGEST["owner"]
                    notes.append(Note(kind, int(script.units[line]), text, owner if is_named else None))
        return notes

    def _fault(self, text: str, key: str, summary: str) -> str | None:
        """A title is too short to show its language, so its summary speaks for it."""
        if _is_blank(text):
            return "the model wrote nothing usable"
        if len(text) > _LONGEST[key]:
            return "the model wrote too much"
        if _REFUSAL.match(text):
            return "the model refused"
        if self._language and self._language.code != "en" and _is_english(f"{text} {summary}", self._language):
            return "the model wrote in English"
        return None


def objects(part: Mapping[str, Any], key: str) -> list[dict[str, Any]]:
    entries = part.get(key)
    return [entry for entry in entries if isinstance(entry, dict)] if isinstance(entries, list) else []


def kind_in(reply: Mapping[str, Any]) -> Kind | None:
    return next((kind for kind in get_args(Kind) if kind == reply.get("kind")), None)


def index_in(number: object, indexes: range) -> int | None:
    """From the model's number, which counts from 1, to one of these indexes.

    >>> [index_in(number, range(20)) for number in (17, "[17]", 17.0, 21, 0, "3:20", None)]
    [16, 16, 16, None, None, None, None]
    """
    found = _MARK.fullmatch(str(number)) if isinstance(number, int | float | str) else None
    return int(found[1]) - 1 if found and not found[0].startswith("-") and int(found[1]) - 1 in indexes else None


def _tidy(value: object, key: str) -> str:
    if not isinstance(value, str):
        return ""
    text = one_line(value[: 2 * _LONGEST[key]])
    return text.strip("*").removesuffix(".") if key == "title" else text


def _is_blank(text: str) -> bool:
    return not any(map(str.isalnum, text)) or bool(_PLACEHOLDER.fullmatch(text.rstrip(".")))


def _is_english(text: str, wanted: Language) -> bool:
    """By the function words that only one of the two languages has. A borrowed term has few."""
    english, own = ENGLISH.lexicon.stop_words, wanted.lexicon.stop_words - _ENGLISH_ALONE
    votes = Counter((word in english) - (word in own) for word in re.findall(r"\w\w+", text.casefold()))
    return votes[1] >= votes[-1] + 2
