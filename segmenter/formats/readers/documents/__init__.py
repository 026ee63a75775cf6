"""Word, HTML and Markdown, turned into lines of text. Each imports its parser only when such a file arrives."""
