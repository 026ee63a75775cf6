"""Cheap counts that refuse a file which is too large, before it is parsed."""

import re
from collections.abc import Iterable
from itertools import islice

from segmenter.errors import LimitError
from segmenter.limits import Limits, enforce

# Parsing costs by the tag.
MOST_MARKUP = 1_000_000
# A title and its fields, above a transcript, take no more than this.
TITLE_LINES = 12
TITLE_WORDS = 100

_ASIDE = re.compile(r"<[^<>\n]{0,200}+>|\[[^\[\]\n]{0,80}+\]|\([^()\n]{0,80}+\)")
_UP_TO_SPEECH = re.compile(r"\n.{0,120}(?:[:：\t>]\**|\d(?: \w+)?|[-–—| ] )")
_MAY_BE_A_NAME = re.compile(r"\n *+(?:\S++ *+){1,4}+(?<![.?!])(?=\n)")


def refuse_over(most: int, count: int, what: str = "tags or marks", advice: str = "Save it as plain text.") -> None:
    if count > most:
        raise LimitError("too_many_values", f"The file has about {count:,} {what}, and the limit is {most:,}. {advice}")


def count_matches(pattern: re.Pattern[str], text: str, most: int) -> int:
    """Counted no further than one past `most`."""
    return sum(1 for _ in islice(pattern.finditer(text), most + 1))


def refuse_too_much_speech(lines: Iterable[str], limits: Limits) -> None:
    """Count the words that are speech in any layout: those that cannot be a name, a time or a tag."""
    text = "\n".join(["", *lines, ""])
    if text.count(" ") + text.count("\n") > limits.max_words:
        speech = _MAY_BE_A_NAME.sub("\n", _UP_TO_SPEECH.sub("\n", _ASIDE.sub("", text)))
        enforce(limits, "words", len(speech.split(None, limits.max_words)), at_least=True)
