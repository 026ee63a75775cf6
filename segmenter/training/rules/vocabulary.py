"""The words and pairs that may become cues: none is anybody's name, or one corpus's subject."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from segmenter.arrays import Floats
from segmenter.features.cue_weights import FINER_KINDS, QUESTION_END, Vocabulary
from segmenter.features.learned_cues import marked_text
from segmenter.features.sentences import is_proper, opens_sentence
from segmenter.text.languages.english import STOP_WORDS
from segmenter.text.languages.translating import own_word
from segmenter.text.tokens import ENDS_QUESTION, split_word
from segmenter.training.rules.examples import Example

_MEETING_SHARE = 0.1
_CORPORA = 3
# A word that one corpus uses this many times more than the median corpus is that corpus's subject.
_SUBJECT_RATIO = 40.0
_PAIR_MEETINGS = 12
_MOST_WORDS = 2200


def general_words(examples: Sequence[Example]) -> list[str]:
    """Words that many meetings of several corpora use, at a like rate, and that are nobody's name."""
    corpora = Counter(example.corpus for example in examples)
    column = {name: index for index, name in enumerate(corpora)}
    meetings: dict[str, Floats] = defaultdict(lambda: np.zeros(len(corpora)))
    uses: dict[str, Floats] = defaultdict(lambda: np.zeros(len(corpora)))
    capitals: dict[str, Floats] = defaultdict(lambda: np.zeros(2))
    for example in examples:
        meeting = example.meeting.afresh()
        tokens, cased = meeting.cue_tokens, is_proper(meeting).any()
        marks = (np.ones(len(tokens)), is_proper(meeting), ~opens_sentence(meeting) & cased)
        counts = np.array([np.bincount(tokens.form, mark, len(tokens.forms)) for mark in marks]).T
        names = {part for name in meeting.transcript.speaker_names if name for part in split_word(name)}
        if meeting.foreign:
            names = {own_word(meeting.foreign, name) for name in names}
        for form, count in zip(tokens.forms, counts, strict=True):
            meetings[form][column[example.corpus]] += form in STOP_WORDS or form not in names
            uses[form][column[example.corpus]] += count[0]
            capitals[form] += count[1:]
    needed, sizes = np.maximum(_MEETING_SHARE * np.array([*corpora.values()]), 2), np.maximum(sum(uses.values()), 1)

    def is_general(word: str) -> bool:
        if (meetings[word] >= needed).sum() < min(_CORPORA, max((needed <= [*corpora.values()]).sum(), 1)):
            return False
        rate = (uses[word] / sizes)[sizes >= sizes.max() / 20]
        is_subject = rate.max() > _SUBJECT_RATIO * np.median(rate)
        is_name = 2 * capitals[word][0] > capitals[word][1]
        spelling = word.rpartition(":")[2]
        return word in STOP_WORDS or not (
            is_subject or is_name or spelling.isdigit() or (len(spelling) == 1 and spelling.isascii())
        )

    return sorted(sorted(filter(is_general, meetings), key=lambda word: -meetings[word].sum())[:_MOST_WORDS])


def choose_vocabulary(examples: Sequence[Example]) -> Vocabulary:
    originals = [example for example in examples if example.is_original]
    singles = Vocabulary([*general_words(originals), *FINER_KINDS], np.zeros((0, 2), np.int64))
    size = len(singles.symbols)
    found: dict[str, NDArray[np.int32]] = defaultdict(lambda: np.zeros(size * size, np.int32))
    for example in originals:
        symbol, previous = singles.read(marked_text(example.meeting.afresh()))
        asking = symbol[example.meeting.transcript.tokens.marked(ENDS_QUESTION)]
        found[example.corpus][np.concatenate((previous * size + symbol, asking * size + QUESTION_END))] += 1
    counts = np.array([*found.values()])
    general = (counts >= 2).sum(axis=0) >= min(2, len(counts))
    kept = np.flatnonzero(general & (counts.sum(axis=0) >= min(_PAIR_MEETINGS, len(originals) // 2)))
    return Vocabulary(singles.words, np.column_stack(np.divmod(kept, size)))
