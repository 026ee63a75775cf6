"""Training the method `rules`."""
