"""What the tests of readers share."""

import json

from segmenter import read_transcript
from segmenter.formats.readers.native import with_text

TWO = [("Ana", 1.0, 2.5, "Hello, all."), ("José", 63.0, 64.0, "Next up.")]
NO_ENDS = [(speaker, start, None, words) for speaker, start, _, words in TWO]
UNTIMED = [(speaker, None, None, words) for speaker, _, _, words in TWO]
NAMELESS = [(None, *row[1:]) for row in TWO]
FROM_ZERO = [("Ana", 0.0, 1.5, "Hello, all."), ("José", 62.0, 63.0, "Next up.")]


def reading(content, **options):
    return read_transcript(content if isinstance(content, str | bytes) else json.dumps(content), **options)


def rows(content, **options):
    return [(t["speaker"], t["start"], t["end"], t["words"]) for t in map(with_text, reading(content, **options).turns)]


def codes(content, **options):
    return [warning["code"] for warning in reading(content, **options).warnings]


def each(make):
    return [make(*row) for row in TWO]
