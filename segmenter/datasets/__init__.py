"""Labelled meetings: reading, making and rewriting them."""
