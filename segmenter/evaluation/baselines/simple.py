"""The simplest baselines. Each gives the units at which new segments begin."""

from itertools import pairwise

import numpy as np
from nltk.tokenize.texttiling import TextTilingTokenizer

from segmenter.arrays import Ints, offsets_of
from segmenter.text.languages.english import STOP_WORDS
from segmenter.transcript.units import Transcript


def even_spacing(units: int, segments: int) -> Ints:
    """
    >>> even_spacing(12, 3)
    array([4, 8])
    """
    return np.unique(np.arange(segments) * units // segments)[1:]


def paragraphs_of(transcript: Transcript) -> list[str]:
    return [" ".join(transcript.words[a:b]) or "-" for a, b in pairwise(transcript.word_offsets.tolist())]


def text_tiling(paragraphs: list[str]) -> Ints:
    """NLTK's TextTiling with its defaults and our stop list. It refuses a short text, which is then one segment."""
    try:
        tiles = TextTilingTokenizer(stopwords=STOP_WORDS).tokenize("\n\n".join(paragraphs))
    except ValueError:
        return np.zeros(0, np.int64)
    ends = offsets_of([len(paragraph) + 2 for paragraph in paragraphs])
    return np.searchsorted(ends, offsets_of([*map(len, tiles)])[1:-1])
