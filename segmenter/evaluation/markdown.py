"""Tables that read well in a terminal and in the docs."""

from collections.abc import Iterable, Mapping, Sequence

from segmenter.metrics import Tally, interval, summarise


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def table_of(rows: Sequence[Mapping[str, object]]) -> str:
    """From one or more rows that name their columns."""
    return markdown_table([*rows[0]], ([*row.values()] for row in rows))


def with_interval(tallies: Sequence[Tally], figure: str, decimals: int) -> str:
    """One figure of a `Summary`, and its 95% interval, as in `17.2 (15.9–18.4)`."""
    value, low, high = (f"{getattr(s, figure):.{decimals}f}" for s in (summarise(tallies), *interval(tallies)))
    return f"{value} ({low}–{high})"
