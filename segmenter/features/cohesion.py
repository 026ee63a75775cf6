"""Lexical cohesion: LCseg's, and the likeness of the words on either side at several scales."""

import numpy as np

from segmenter.arrays import Floats, Ints, offsets_of, owners, ratio, reduce_ranges, run_starts, running_total
from segmenter.features import chains
from segmenter.features.meeting import Meeting, shared
from segmenter.features.registry import Side, signal
from segmenter.features.windows import unit_window

_SLICE_WORDS = 200
# A stem that was not said in this many words begins a new chain.
CHAIN_WORDS = 640


@shared
def lcseg_curves(meeting: Meeting) -> tuple[Floats, Floats]:
    """LCseg's raw cohesion and its boundary probability, over turns."""
    terms, transcript = meeting.terms, meeting.transcript
    unit = owners(transcript.token_offsets)[terms.position]
    return chains.analyse(terms.stem, unit, len(transcript), meeting.recipe.chains)


def _extreme(operation: np.ufunc, values: Floats, meeting: Meeting, side: Side, size: int) -> Floats:
    """Over the breaks in the window, this one included."""
    starts, stops = unit_window(meeting, side, size)
    index = np.arange(len(values))
    return reduce_ranges(operation, values, np.clip(starts - 1, 0, index), np.maximum(stops - 1, index + 1))


@signal("cohesion", "the lowest lexical cohesion {window}")
def lowest_cohesion(meeting: Meeting, side: Side, size: int) -> Floats:
    return _extreme(np.minimum, lcseg_curves(meeting)[0], meeting, side, size)


@signal("cohesion", "LCseg's highest boundary probability {window}")
def lcseg_probability(meeting: Meeting, side: Side, size: int) -> Floats:
    return _extreme(np.maximum, lcseg_curves(meeting)[1], meeting, side, size)


@shared
def rarity(meeting: Meeting) -> Floats:
    """For each stem, its inverse frequency over slices of this meeting.

    It also silences the function words of languages that the stop list does not cover.
    """
    terms, size = meeting.terms, len(meeting.transcript.tokens)
    slices = int(np.clip(size // _SLICE_WORDS, 8, 64))
    first_in_slice = run_starts(terms.stem * slices + terms.position * slices // max(size, 1))
    found_in = np.bincount(terms.stem[first_in_slice], minlength=terms.stem_count)
    return np.log((slices + 1) / np.maximum(found_in, 1))


@shared
def _text_order(meeting: Meeting) -> Ints:
    """A meeting lists its terms by stem. All that follows lists them as they were spoken."""
    return np.argsort(meeting.terms.position, kind="stable")


@shared
def term_weight(meeting: Meeting) -> Floats:
    return rarity(meeting)[meeting.terms.stem[_text_order(meeting)]]


@shared
def repeats(meeting: Meeting, words: int) -> tuple[Ints, Ints]:
    """How often each term's stem recurs less than `words` tokens before it, and after it."""
    # Ascending keys whose differences are distances within a stem, and huge between stems.
    keys, order = (meeting.terms.stem << 32) + meeting.terms.position, _text_order(meeting)
    stops = np.searchsorted(keys, keys + words)
    starts = np.cumsum(np.bincount(stops, minlength=len(keys)))
    return order - starts[order], stops[order] - order - 1


@shared
def _squared_weights(meeting: Meeting) -> tuple[Floats, Floats]:
    """Each term's, and their running total. Whole numbers add up exactly, so an empty window is zero."""
    weight = np.round(term_weight(meeting) ** 2 * 16)
    return weight, running_total(weight)


@shared
def _pair_weights(meeting: Meeting, words: int) -> tuple[Floats, Floats]:
    """Running totals of each term's squared weight times its repeats before, and after."""
    (weight, _), (before, after) = _squared_weights(meeting), repeats(meeting, words)
    return running_total(before * weight), running_total(after * weight)


def window_cosine(meeting: Meeting, words: int) -> Floats:
    """The cosine of the weighted stem counts in the `words` tokens on either side of each break.

    A dot product is a sum over pairs of occurrences, and each pair counts over one range of positions.
    Adding up where ranges open and close takes linear time, where count vectors would take quadratic.
    """
    near_before, near_after = _pair_weights(meeting, words)
    all_before, all_after = _pair_weights(meeting, 2 * words)
    # Each is the number of terms before a place: the window's start, the break, and the window's end.
    start, here, end = (terms_before(meeting, shift) for shift in (words, 0, -words))
    _, own = _squared_weights(meeting)
    dot = (
        near_after[here] - near_before[here] + all_before[end] - near_before[end] - all_after[start] + near_after[start]
    )
    left = own[here] - own[start] + 2 * (near_before[here] - near_after[start])
    right = own[end] - own[here] + 2 * (near_before[end] - near_after[here])
    return ratio(dot, np.sqrt(left * right))


@shared
def terms_so_far(meeting: Meeting) -> Ints:
    return offsets_of(meeting.terms.stem_of_form[meeting.transcript.tokens.form] >= 0)


@shared
def terms_before(meeting: Meeting, shift: int) -> Ints:
    """For each break, how many terms precede the place `shift` tokens before it."""
    return terms_so_far(meeting).take(meeting.positions - shift, mode="clip")


@signal("cohesion", "the likeness of the {size} before and after (0 is this meeting's usual)", unit="words")
@shared
def likeness(meeting: Meeting, side: Side, size: int) -> Floats:
    """In standard deviations from the meeting's mean, each break weighted by the words after it."""
    values, weights = window_cosine(meeting, size), (meeting.sizes[1:] + 1) / (meeting.sizes[1:] + 1).sum()
    deviation = values - (values * weights).sum()
    return deviation / (np.sqrt((deviation**2 * weights).sum()) + 1e-3)


@signal("cohesion", "the dip in the likeness of the {size} before and after", unit="words")
def likeness_dip(meeting: Meeting, side: Side, size: int) -> Floats:
    """How far the likeness is below its value half a window away, on both sides."""
    values, places = likeness(meeting, side, size), meeting.positions
    around = np.interp(places - size / 2, places, values) + np.interp(places + size / 2, places, values)
    return around / 2 - values


def term_window(meeting: Meeting, side: Side, words: int) -> tuple[Ints, Ints]:
    start, stop = (0, -words) if side == "right" else (words, 0)
    return terms_before(meeting, start), terms_before(meeting, stop)


@shared
def chain_weight(meeting: Meeting, side: Side) -> Floats:
    """The running weight of the chains that end (left) or begin (right)."""
    before, after = repeats(meeting, CHAIN_WORDS)
    outside, inside = (before, after) if side == "right" else (after, before)
    return running_total((outside == 0) * np.log1p(inside) * term_weight(meeting))


@signal("cohesion", "lexical chains that end or begin {window} (1 is usual)", unit="words")
def chain_edges(meeting: Meeting, side: Side, size: int) -> Floats:
    edges, (start, stop) = chain_weight(meeting, side), term_window(meeting, side, size)
    usual = edges[-1] * size / max(len(meeting.transcript.tokens), 1)
    return (edges[stop] - edges[start] + 1) / (usual + 1)


@shared
def _repeated(meeting: Meeting, side: Side) -> tuple[Floats, Floats]:
    """The running weight of all terms, and of those said shortly before (right) or after (left)."""
    weight, is_repeated = term_weight(meeting), repeats(meeting, 320)[side == "left"] > 0
    return running_total(weight), running_total(weight * is_repeated)


@signal("cohesion", "the share of words {window} that are also said on the other side", unit="words")
def carried_over(meeting: Meeting, side: Side, size: int) -> Floats:
    (total, repeated), (start, stop) = _repeated(meeting, side), term_window(meeting, side, size)
    return (repeated[stop] - repeated[start] + 1) / (total[stop] - total[start] + 3)


@signal("cohesion", "the share of content words {window} (1 is usual)", unit="words")
def content_density(meeting: Meeting, side: Side, size: int) -> Floats:
    start, stop = term_window(meeting, side, size)
    usual = len(meeting.terms.stem) * size / max(len(meeting.transcript.tokens), 1)
    return (stop - start + 1) / (usual + 1)
