"""The method `rules`: weighted rules score each break, and further rules rescore each peak beside its neighbours."""

# Importing a file registers its signals.
from segmenter.methods.rules import neighbours, peak_signals, self_similarity  # noqa: F401
