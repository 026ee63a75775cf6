"""Training the method `paper`."""
