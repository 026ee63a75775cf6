"""Transcript files in, and chapter files out."""
