"""Following an agenda with the weights of a model of format 2, which must keep its answers."""

from collections.abc import Mapping

import numpy as np

from segmenter.arrays import Floats, Ints
from segmenter.decoding.agenda import OFF, STEPS, best_path, usage_of
from segmenter.methods.agenda.evidence import Evidence

WEIGHT_NAMES = (
    *STEPS,
    *"""
    words_on_items words_on_unsaid_items words_on_much_said_items words_on_distinct_items words_behind_time
    words_ahead_of_time words_on_long_agendas words_on_owned_items words_by_owners mentions first_mentions
    share_of_mentions log_probability confidence peak at_start opening_at_start long_agenda said_at_all
    share_just_before weight_just_before share_at_once weight_at_once share_soon weight_soon share_later weight_later
    share_long_before weight_long_before named_in_full named_at_a_boundary named_in_opening_words
    leaving_log_probability leaving_confidence leaving_peak words_before_items opening_words
    fit fit_gain fit_gain_per_item fit_mentions fit_named fit_length
    """.split(),
)
# These weights give no confidence. In its place is how often such an item was discussed in the labelled meetings.
_IF_FOUND, _IF_NOT_FOUND, _IF_UNUSED = 0.95, 0.45, 0.5


def follow(evidence: Evidence, weights: Mapping[str, float]) -> tuple[Ints, Floats]:
    """The likeliest path, and each item's confidence. An unfinished meeting is judged only on the items so far."""
    path, items = best_path(evidence.route(weights)), len(evidence.wordings)
    followed, ignored = (evidence.totals(usage_of(one, items)) for one in (path, np.full(len(path), OFF)))
    gain = max(sum(weights[name] * (total - ignored[name]) for name, total in followed.items()), 0)
    due = min(int(path.max()) + 2, items) if evidence.unfinished else items
    signs = {
        "fit": 1.0,
        "fit_gain": np.log(gain + 0.2),
        "fit_gain_per_item": np.log(gain / due + 0.05),
        "fit_mentions": np.log(max(followed["mentions"], 0) / due + 0.05),
        "fit_named": evidence.named.max(axis=0)[:due].mean(),
        "fit_length": np.log(np.clip(evidence.sizes.sum(), 4000, 16_000) / 10_000),
    }
    if sum(weights[name] * value for name, value in signs.items()) < 0 or (path == OFF).all():
        return np.full(len(path), OFF), np.full(items, _IF_UNUSED)
    return path, np.where(np.isin(np.arange(items), path), _IF_FOUND, _IF_NOT_FOUND)
