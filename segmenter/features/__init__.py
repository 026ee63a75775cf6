"""Measurements at each break, one file a family. Training and serving call this same code."""

from collections.abc import Sequence

import numpy as np

# Importing a family registers its signals.
from segmenter.features import cohesion, overlap, pace, phrases, silence, speakers  # noqa: F401
from segmenter.features.meeting import Feature, Meeting
from segmenter.methods.rule_set import Table


def measure(meeting: Meeting, features: Sequence[Feature]) -> Table:
    """One row for each feature and one column for each break."""
    table = np.empty((len(features), len(meeting.times)), np.float32)
    if len(meeting.times):
        for row, feature in zip(table, features, strict=True):
            row[:] = feature.measure(meeting)
    return table
