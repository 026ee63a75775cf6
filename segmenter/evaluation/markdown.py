"""Tables that read well in a terminal and in the docs."""

from collections.abc import Iterable, Mapping, Sequence

from segmenter.metrics import Tally, interval, summarise


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def table_of(rows: Sequence[Mapping[str, object]], columns: Sequence[str] = ()) -> str:
    """From rows that name their cells. The default columns are all those of the first row."""
    columns = columns or [*rows[0]]
    return markdown_table(columns, ([row[column] for column in columns] for row in rows))


def accuracy_cells(found: Sequence[Tally], baseline: Sequence[Tally]) -> dict[str, object]:
    summary = summarise(found)
    return {
        "Meetings": len(found),
        "Pk": with_interval(found, "pk", 1),
        "WindowDiff": f"{summary.window_diff:.1f}",
        "F1": with_interval(found, "f1", 3),
        "F1@5": f"{summary.close_f1:.3f}",
        "Count ratio": f"{summary.count_ratio:.2f}",
        "Pk of none": f"{summarise(baseline).pk:.1f}",
    }


def with_interval(tallies: Sequence[Tally], figure: str, decimals: int) -> str:
    """One figure of a `Summary`, and its 95% interval, as in `17.2 (15.9–18.4)`."""
    value, low, high = (f"{getattr(s, figure):.{decimals}f}" for s in (summarise(tallies), *interval(tallies)))
    return f"{value} ({low}–{high})"
