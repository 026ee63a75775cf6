"""The answer: boundaries, and segments with their titles."""
