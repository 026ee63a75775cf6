"""The method `rules`."""
