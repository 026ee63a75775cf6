"""From words as written to tokens and stems."""
