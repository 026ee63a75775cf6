"""One format a file. Each has `recognises(source)` and `read(source)`, and a line in `reading.READERS`."""
