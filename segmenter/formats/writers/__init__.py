"""Chapter files. Each format is a function, with a line in `writing.WRITERS`."""
