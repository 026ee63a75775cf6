"""The AMI Meeting Corpus's manual annotations, in NXT XML. A turn is one transcriber segment."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from lxml import etree  # type: ignore[import-untyped]

from segmenter.datasets.importers.topics import place_topics
from segmenter.datasets.labelled import Topic
from segmenter.schema import Turn

LABEL_FILES = ("topics/*.topic.xml",)

_NITE = "{http://nite.sourceforge.net/}"
_ID = re.compile(r"id\((.*?)\)")


def _root(path: Path) -> Element:
    return etree.fromstring(path.read_bytes(), etree.XMLParser(remove_comments=True, resolve_entities=False))


class _Words:
    """All the speakers' words, to be looked up by the ranges that other files point to."""

    def __init__(self, folder: Path, name: str) -> None:
        self._all = [word for path in sorted(folder.glob(f"{name}.*.words.xml")) for word in _root(path)]
        self._place = {word.attrib[f"{_NITE}id"]: index for index, word in enumerate(self._all)}

    def under(self, parent: Element) -> list[Element]:
        """The words and punctuation marks, without noises."""
        spans = (
            [self._place[key] for key in _ID.findall(child.attrib["href"])] for child in parent.iter(f"{_NITE}child")
        )
        return [word for span in spans for word in self._all[span[0] : span[-1] + 1] if word.tag == "w"]


def _times(words: list[Element], key: str) -> list[float]:
    return [float(word.attrib[key]) for word in words if key in word.attrib and not word.get("punc")]


def read(path: Path, source: Path) -> tuple[str, list[Topic], list[Turn]]:
    name, folder = path.name.split(".")[0], path.parent.parent
    words = _Words(folder / "words", name)
    turns: list[Turn] = []
    for segments in sorted((folder / "segments").glob(f"{name}.*.segments.xml")):
        for spoken in map(words.under, _root(segments)):
            if starts := _times(spoken, "starttime"):
                text = "".join(("" if word.get("punc") else " ") + (word.text or "") for word in spoken).strip()
                end = max(_times(spoken, "endtime") + starts)
                turns.append({"speaker": segments.name.split(".")[1], "start": min(starts), "end": end, "words": text})
    turns.sort(key=lambda turn: (turn["start"], turn["end"]))
    kinds = {
        kind.attrib[f"{_NITE}id"]: kind.attrib["name"]
        for kind in _root(folder / "ontologies/default-topics.xml").iter()
    }

    def marks(parent: Element, level: int) -> Iterator[tuple[float, int, str | None]]:
        for topic in parent.findall("topic"):
            if starts := _times(words.under(topic), "starttime"):
                named = (kinds[_ID.findall(p.attrib["href"])[0]] for p in topic.findall(f"{_NITE}pointer"))
                yield starts[0], level, (topic.get("other_description") or "").strip() or next(named, None)
                yield from marks(topic, level + 1)

    return name, place_topics(marks(_root(path), 1), turns), turns
