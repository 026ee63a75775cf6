"""Keywords and titles for segments."""
