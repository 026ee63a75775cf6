"""The English words of `data/english/words.toml`, which explains each list."""

from segmenter.text.languages.tables import expand, read_table

_TABLE = read_table("english/words")

STOP_WORDS = frozenset(" ".join(_TABLE["stop_words"].values()).split())
PHRASES = {group: expand(patterns) for group, patterns in _TABLE["phrases"].items()}
KNOWN_MARKERS = frozenset(_TABLE["markers"].split())
UNMISTAKABLE = frozenset(_TABLE["unmistakable"].split())
WORD_CLASSES: dict[str, str] = _TABLE["word_classes"]
