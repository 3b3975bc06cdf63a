"""Rows of text as an aligned table, or as Markdown."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from aoc.report.terminal import paint, say

Row = Sequence[str]


def show_table(header: Row, rows: Sequence[Row], align: str) -> None:
    """`align` has a `<` or `>` for each column."""
    table = Table(box=None, header_style="dim", padding=(0, 0, 0, 2))
    for name, side in zip(header, align, strict=True):
        table.add_column(name, justify="right" if side == ">" else "left")
    for row in rows:
        table.add_row(*(Text(paint(cell)) for cell in row))
    Console(width=10_000).print(table)  # a narrow terminal wraps lines; it must not cut figures


def show_markdown(header: Row, rows: Sequence[Row], align: str) -> None:
    escaped = [[cell.replace("|", "\\|") for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*escaped, strict=True)]
    columns = list(zip(align, widths, strict=True))
    escaped.insert(1, ["-" * (width - 1) + (":" if side == ">" else "-") for side, width in columns])
    for row in escaped:
        say(f"| {' | '.join(f'{cell:{side}{width}}' for cell, (side, width) in zip(row, columns, strict=True))} |")
