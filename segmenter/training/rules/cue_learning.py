"""Learning cue phrases: a vocabulary free of subjects and names, and a logistic regression over it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from segmenter.arrays import WEIGHT_STEP, Floats, Ints, offsets_of, ranges
from segmenter.features.cue_weights import QUESTION_END, CueWeights, Vocabulary
from segmenter.features.sentences import is_proper, opens_sentence
from segmenter.text.languages.english.stop_words import STOP_WORDS
from segmenter.text.tokens import ENDS_QUESTION, split_word
from segmenter.training.examples import Example

ZONE_EDGES = np.array([-50, -16, -5, 0, 1, 4, 12, 40, 100])
# Weights are learned for these overlapping stretches, so that neighbouring zones share evidence.
_STRETCHES = ((0, 1), (0, 4), (0, 12), (0, 40), (0, 100), (-5, 0), (-16, 0), (-50, 0), (-16, 12))
_STRETCH_DAMPING = 0.28
_PENALTY = 40.0
_ITERATIONS = 30

_MEETING_SHARE = 0.15
_CORPORA = 3
# A word that one corpus uses this many times more than the median corpus is that corpus's subject.
_SUBJECT_RATIO = 6.0
_PAIR_MEETINGS = 8
_MOST_WORDS = 1500


def general_words(examples: Sequence[Example]) -> list[str]:
    """Words that many meetings of several corpora use, at a like rate, and that are nobody's name."""
    corpora = Counter(example.corpus for example in examples)
    column = {name: index for index, name in enumerate(corpora)}
    meetings: dict[str, Floats] = defaultdict(lambda: np.zeros(len(corpora)))
    uses: dict[str, Floats] = defaultdict(lambda: np.zeros(len(corpora)))
    capitals: dict[str, Floats] = defaultdict(lambda: np.zeros(2))
    for example in examples:
        meeting, tokens = example.meeting, example.meeting.transcript.tokens
        cased = is_proper(meeting).any()
        marks = (np.ones(len(tokens)), is_proper(meeting), ~opens_sentence(meeting) & cased)
        counts = np.array([np.bincount(tokens.form, mark, len(tokens.forms)) for mark in marks]).T
        names = {part for name in meeting.transcript.speaker_names if name for part in split_word(name)}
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
        return word in STOP_WORDS or not (is_subject or is_name or word.isdigit() or len(word) == 1)

    return sorted(sorted(filter(is_general, meetings), key=lambda word: -meetings[word].sum())[:_MOST_WORDS])


def choose_vocabulary(examples: Sequence[Example]) -> Vocabulary:
    originals = [example for example in examples if example.view == "original"]
    singles = Vocabulary(general_words(originals), np.zeros((0, 2), np.int64))
    size = len(singles.symbols)
    found: dict[str, Ints] = defaultdict(lambda: np.zeros(size * size, np.int64))
    for example in originals:
        symbol, previous = singles.read(
            example.meeting.transcript.tokens, opens_sentence(example.meeting), is_proper(example.meeting)
        )
        asking = symbol[example.meeting.transcript.tokens.marked(ENDS_QUESTION)]
        found[example.corpus][np.concatenate((previous * size + symbol, asking * size + QUESTION_END))] += 1
    counts = np.array([*found.values()])
    general = (counts >= 2).sum(axis=0) >= min(2, len(counts))
    kept = np.flatnonzero(general & (counts.sum(axis=0) >= min(_PAIR_MEETINGS, len(originals) // 2)))
    return Vocabulary(singles.words, np.column_stack(np.divmod(kept, size)))


def count_items(vocabulary: Vocabulary, items: Ints, positions: Ints) -> sparse.csr_matrix:
    """A row for each position, with a column for each item in each zone."""
    zones = len(ZONE_EDGES) - 1
    edges = np.clip(positions[:, None] + ZONE_EDGES, 0, items.shape[1])
    sizes = np.diff(edges).ravel()
    zone = np.repeat(np.tile(np.arange(zones), len(positions)), sizes)
    columns = (items[:, ranges(edges[:, :-1].ravel(), sizes)].T * zones + zone[:, None]).ravel()
    row_starts = offsets_of(edges[:, -1] - edges[:, 0]) * len(items)
    counts = sparse.csr_matrix(
        ((columns >= zones).astype(np.float32), columns, row_starts), (len(positions), len(vocabulary) * zones)
    )
    counts.eliminate_zeros()
    return counts.copy()


def fit_cues(
    vocabulary: Vocabulary, counts: sparse.csr_matrix, target: Floats, weight: Floats, start: Floats
) -> CueWeights:
    basis = np.array(
        [((ZONE_EDGES[:-1] >= a) & (ZONE_EDGES[1:] <= b)) / (b - a) ** _STRETCH_DAMPING for a, b in _STRETCHES]
    )

    def by_stretch(per_case: Floats, mixing: Floats) -> Floats:
        result: Floats = (counts.T @ per_case.astype(np.float32)).reshape(len(vocabulary), -1) @ mixing.T
        return result

    # Scaling by the curvature lets rare and common words converge together.
    scale = 1 / np.sqrt(_PENALTY + by_stretch(0.02 * weight, basis**2))
    bias_scale = 1 / np.sqrt(1 + 0.02 * weight.sum())

    def loss(scaled: Floats) -> tuple[float, Floats]:
        values = scaled[1:].reshape(scale.shape) * scale
        odds = counts @ (values @ basis).ravel().astype(np.float32) + scaled[0] * bias_scale + start
        residual = weight * (expit(odds) - target)
        total = (weight * (np.logaddexp(0, odds) - target * odds)).sum() + _PENALTY / 2 * (values**2).sum()
        slope = (by_stretch(residual, basis) + _PENALTY * values) * scale
        return total, np.append(residual.sum() * bias_scale, slope)

    best = minimize(
        loss, np.zeros(1 + scale.size), jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS, "maxcor": 5}
    )
    weights = (best.x[1:].reshape(scale.shape) * scale) @ basis
    return CueWeights(vocabulary, ZONE_EDGES, (np.round(weights / WEIGHT_STEP) * WEIGHT_STEP).astype(np.float32))
