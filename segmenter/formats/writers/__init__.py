"""One chapter format a file. Each has `MEDIA_TYPE`, `SUFFIX` and `write(chapters, warnings)`."""
