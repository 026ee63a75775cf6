"""Learning a titler from titled chapters."""
