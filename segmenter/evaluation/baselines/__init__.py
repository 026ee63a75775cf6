"""Other segmenters, to compare with."""
