"""Our titles against people's, beside the top three TF-IDF words: `python benchmarks/titles.py CORPUS...`."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import log
from pathlib import Path
from statistics import mean

import numpy as np

from segmenter.chapters.titles.choosing import headings
from segmenter.datasets.corpora import load_corpora
from segmenter.datasets.labelled import Labelled
from segmenter.evaluation.markdown import markdown_table
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.text.lexicon import Lexicon
from segmenter.text.tokens import split_word

_LEXICON = Lexicon()


def _stems(text: str) -> list[str]:
    return [stem for token in split_word(text) if (stem := _LEXICON.stem(token))]


def _compared(labelled: Labelled) -> Iterator[tuple[set[str], set[str], set[str]]]:
    """For each labelled segment with a title: its stems, those of our title, and the baseline's."""
    transcript = labelled.transcript
    titles = {labelled.unit_of(topic): topic.title for topic in labelled.topics if topic.level == 1}
    edges = np.unique([0, *titles, len(transcript)])
    counts = [Counter(_stems(" ".join(transcript.words[a:b]))) for a, b in pairwise(transcript.word_offsets[edges])]
    spread = Counter(stem for count in counts for stem in count)
    for unit, count, heading in zip(
        edges.tolist(), counts, headings(Meeting(transcript, Recipe()), edges), strict=False
    ):
        if wanted := set(_stems(titles.get(unit) or "")):
            weights = {stem: uses * log(len(counts) / spread[stem]) for stem, uses in count.items()}
            yield wanted, set(_stems(heading.title or "")), set(sorted(weights, key=lambda s: -weights[s])[:3])


def main() -> None:
    by_corpus: dict[str, list[tuple[set[str], ...]]] = defaultdict(list)
    for labelled in load_corpora(map(Path, sys.argv[1:])):
        by_corpus[labelled.corpus] += _compared(labelled)
    rows = []
    for corpus, titles in by_corpus.items():
        f1 = (mean(2 * len(t[0] & t[i]) / (len(t[0]) + len(t[i])) for t in titles) for i in (1, 2))
        shared = (mean(bool(t[0] & t[i]) for t in titles) for i in (1, 2))
        rows.append((corpus, len(titles), *(f"{value:.2f}" for value in (*f1, *shared))))
    print(markdown_table(("Corpus", "Titles", "F1: ours", "F1: TF-IDF", "Any word: ours", "Any word: TF-IDF"), rows))


if __name__ == "__main__":
    main()
