"""Transcripts as plain text."""
