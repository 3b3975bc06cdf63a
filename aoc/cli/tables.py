"""Rows of text as an aligned table, or as Markdown."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

from rich.console import Console
from rich.table import Table
from rich.text import Text

from aoc.cli.terminal import paint, say

_MARKUP = re.compile(r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])")  # an underscore inside a word is plain


class Link(NamedTuple):
    text: str
    path: str


Row = Sequence[str]
MarkdownRow = Sequence[str | Link]


def show_table(header: Row, rows: Sequence[Row], align: str, *, as_markdown: bool = False) -> None:
    """Print a table. `align` has a `<` or `>` for each column."""
    if as_markdown:
        say(markdown(header, rows, align))
        return
    table = Table(box=None, header_style="dim", padding=(0, 0, 0, 2))
    for name, side in zip(header, align, strict=True):
        table.add_column(name, justify="right" if side == ">" else "left")
    for row in rows:
        table.add_row(*(Text(paint(cell)) for cell in row))
    Console(width=10_000).print(table)  # a narrow terminal wraps lines; it must not cut figures


def markdown(header: Row, rows: Sequence[MarkdownRow], align: str) -> str:
    """Text stays text: only a `Link` becomes markup."""
    columns = []
    for side, *cells in zip(align, header, *rows, strict=True):
        texts = list(map(_markdown_cell, cells))
        width = max(3, *map(len, texts))
        texts.insert(1, (":" if side == ">" else "").rjust(width, "-"))
        columns.append([f"{text:{side}{width}}" for text in texts])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))


def _markdown_cell(cell: str | Link) -> str:
    if isinstance(cell, Link):
        return f"[{_markdown_cell(cell.text)}]({quote(os.fsencode(cell.path))})"
    return _MARKUP.sub(r"\\\g<0>", " ".join(cell.splitlines()))
