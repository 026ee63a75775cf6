"""Titles in languages other than English, for which nothing was learned."""
