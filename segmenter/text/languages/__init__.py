"""All that is particular to one language: a file or a folder each, under its English name."""
