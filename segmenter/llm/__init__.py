"""Talking to the operator's language model: the server, what it is asked, and how its replies are read."""
