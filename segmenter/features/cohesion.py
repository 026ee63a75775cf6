"""Lexical cohesion: LCseg's, and the likeness of the words on either side at several scales."""

import numpy as np

from segmenter import lcseg
from segmenter.arrays import Floats, Ints, owners, ratio, reduce_ranges, run_starts, running_total
from segmenter.decode import highest
from segmenter.features.meeting import Meeting, Side, shared, signal, token_window, unit_window, window_sum

_SLICE_WORDS = 200


@shared
def lcseg_curves(meeting: Meeting) -> tuple[Floats, Floats]:
    """LCseg's raw cohesion and its boundary probability, over turns."""
    terms, transcript = meeting.terms, meeting.transcript
    unit = owners(transcript.token_offsets)[terms.position]
    return lcseg.analyse(terms.stem, unit, len(transcript), meeting.recipe.chains)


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
    """For each term, its stem's inverse frequency over slices of this meeting.

    It also silences the function words of languages that the stop list does not cover.
    """
    terms, size = meeting.terms, len(meeting.transcript.tokens)
    slices = int(np.clip(size // _SLICE_WORDS, 8, 64))
    first_in_slice = run_starts(terms.stem * slices + terms.position * slices // max(size, 1))
    found_in = np.bincount(terms.stem[first_in_slice], minlength=terms.stem_count)
    result: Floats = np.log((slices + 1) / np.maximum(found_in, 1))[terms.stem]
    return result


@shared
def squared_weight(meeting: Meeting) -> Floats:
    # Whole numbers add up exactly, so an empty window is zero.
    return np.round(rarity(meeting) ** 2 * 16)


@shared
def term_keys(meeting: Meeting) -> Ints:
    """Ascending keys whose differences are distances within a stem, and huge between stems."""
    return (meeting.terms.stem << 32) + meeting.terms.position


@shared
def _repeats(meeting: Meeting, words: int) -> tuple[Ints, Ints]:
    """How often each term's stem recurs less than `words` tokens before it, and after it."""
    keys = term_keys(meeting)
    index = np.arange(len(keys))
    stops = np.searchsorted(keys, keys + words)
    starts = np.cumsum(np.bincount(stops, minlength=len(keys)))[: len(keys)]
    return index - starts, stops - index - 1


@shared
def window_cosine(meeting: Meeting, words: int) -> Floats:
    """The cosine of the weighted stem counts in the `words` tokens on either side of each break.

    A dot product is a sum over pairs of occurrences, and each pair counts over one range of positions.
    Adding up where ranges open and close takes linear time, where count vectors would take quadratic.
    """
    weight = squared_weight(meeting)
    near_before, near_after = _repeats(meeting, words)
    all_before, all_after = _repeats(meeting, 2 * words)

    def opened(amount: Ints, shift: int) -> Floats:
        """The sum over the terms at least `shift` tokens before each break."""
        result: Floats = running_total((amount * weight)[in_text_order])[_terms_before(meeting, shift)]
        return result

    in_text_order = _text_order(meeting)
    dot = (
        opened(near_after - near_before, 0)
        + opened(all_before - near_before, -words)
        - opened(all_after - near_after, words)
    )
    left = opened(1 + 2 * near_before, 0) - opened(1 + 2 * near_after, words)
    right = opened(1 + 2 * near_before, -words) - opened(1 + 2 * near_after, 0)
    return ratio(dot, np.sqrt(left * right))


@shared
def _text_order(meeting: Meeting) -> Ints:
    return np.argsort(meeting.terms.position)


@shared
def _terms_before(meeting: Meeting, shift: int) -> Ints:
    return np.searchsorted(meeting.terms.position[_text_order(meeting)], meeting.positions - shift)


def _standardised(meeting: Meeting, values: Floats) -> Floats:
    """In standard deviations from the meeting's mean, each break weighted by the words after it."""
    weights = (meeting.sizes[1:] + 1) / (meeting.sizes[1:] + 1).sum()
    deviation = values - (values * weights).sum()
    result: Floats = deviation / (np.sqrt((deviation**2 * weights).sum()) + 1e-3)
    return result


@signal("cohesion", "the likeness of the {size} before and after (0 is this meeting's usual)", unit="words")
def likeness(meeting: Meeting, side: Side, size: int) -> Floats:
    return _standardised(meeting, window_cosine(meeting, size))


@signal("cohesion", "the dip in the likeness of the {size} before and after", unit="words")
def likeness_dip(meeting: Meeting, side: Side, size: int) -> Floats:
    """How far the likeness is below its value half a window away, on both sides."""
    values, places = _standardised(meeting, window_cosine(meeting, size)), meeting.positions
    around = np.interp(places - size / 2, places, values) + np.interp(places + size / 2, places, values)
    result: Floats = around / 2 - values
    return result


@shared
def _chain_edges(meeting: Meeting, side: Side, reach: int) -> Floats:
    """At each token, the weight of the chain that ends (left) or begins (right) there."""
    before, after = _repeats(meeting, reach)
    outside, inside = (before, after) if side == "right" else (after, before)
    edges = np.zeros(len(meeting.transcript.tokens))
    edges[meeting.terms.position] = (outside == 0) * np.log1p(inside) * rarity(meeting)
    return edges


@signal("cohesion", "lexical chains that end before or begin after, {window} (1 is usual)", unit="words")
def chain_edges(meeting: Meeting, side: Side, size: int) -> Floats:
    edges = _chain_edges(meeting, side, 640)
    usual = edges.sum() * size / max(len(edges), 1)
    result: Floats = (window_sum(edges, token_window(meeting, side, size)) + 1) / (usual + 1)
    return result


@signal("cohesion", "words {window} that are also said on the other side (share)", unit="words")
def carried_over(meeting: Meeting, side: Side, size: int) -> Floats:
    """The weighted share of the window's terms whose stem was said in the stretch before (or after) them."""
    before, after = _repeats(meeting, 320)
    order = _text_order(meeting)
    start, stop = (0, -size) if side == "right" else (size, 0)
    window = _terms_before(meeting, start), _terms_before(meeting, stop)
    repeated = (before if side == "right" else after) > 0
    total = window_sum(rarity(meeting)[order], window)
    return (window_sum((rarity(meeting) * repeated)[order], window) + 1) / (total + 3)


@signal("cohesion", "the share of content words {window} (1 is usual)", unit="words")
def content_density(meeting: Meeting, side: Side, size: int) -> Floats:
    start, stop = (0, -size) if side == "right" else (size, 0)
    usual = len(meeting.terms.stem) * size / max(len(meeting.transcript.tokens), 1)
    return (_terms_before(meeting, stop) - _terms_before(meeting, start) + 1) / (usual + 1)
