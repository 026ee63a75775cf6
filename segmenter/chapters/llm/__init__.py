"""Titles and summaries from the operator's own language model."""
