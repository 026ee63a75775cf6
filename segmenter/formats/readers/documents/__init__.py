"""Word, PDF, Excel, HTML and Markdown, turned into lines of text. A parser is imported only when it is needed."""
