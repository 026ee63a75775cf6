"""The method `rules`: weighted rules score each break, and further rules judge each peak among its rivals."""

# Importing a file registers its signals.
from segmenter.methods.rules import habits, peak_signals, rivals  # noqa: F401
