"""Corpora, views of them, and rule induction. Never imported when serving."""
