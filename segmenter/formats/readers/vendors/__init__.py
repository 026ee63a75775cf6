"""The JSON of transcription services."""
