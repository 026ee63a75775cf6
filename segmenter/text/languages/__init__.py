"""All that is particular to one language. The words themselves are in `data/`."""
