"""Word, HTML and Markdown, turned into lines of text. Each imports its parser only when such a file arrives."""

from segmenter.errors import LimitError

# Parsing costs by the tag.
_MOST_MARKUP = 1_000_000


def refuse_dense_markup(count: int, most: int = _MOST_MARKUP) -> None:
    if count > most:
        message = f"The file has about {count:,} tags or marks, and the limit is {most:,}. Save it as plain text."
        raise LimitError("too_many_values", message)
