"""Rows of text as an aligned table, or as Markdown."""

from collections.abc import Sequence

from aoc.report.terminal import say

Row = Sequence[str]


def show_table(header: Row, rows: Sequence[Row], align: str) -> None:
    """`align` has a `<` or `>` for each column."""
    first, *rest = ("  ".join(row) for row in _padded([header, *rows], align))
    say(first, "dim", indent=2)
    for line in rest:
        say(line, indent=2)


def show_markdown(header: Row, rows: Sequence[Row], align: str) -> None:
    escaped = [[cell.replace("|", "\\|") for cell in row] for row in (header, *rows)]
    first, *rest = _padded(escaped, align)
    rule = ["-" * (len(cell) - 1) + (":" if side == ">" else "-") for cell, side in zip(first, align, strict=True)]
    for row in (first, rule, *rest):
        say(f"| {' | '.join(row)} |")


def _padded(rows: Sequence[Row], align: str) -> list[list[str]]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{side}{width}" for side, width in zip(align, widths, strict=True)]
    return [list(map(format, row, formats)) for row in rows]
