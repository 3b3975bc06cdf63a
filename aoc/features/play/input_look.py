"""A look at the input: its size, its first lines and what a solver checks first, beside the example's figures."""

import re
from collections.abc import Iterable
from itertools import groupby

from rich.cells import cell_len, set_cell_size

from aoc.cli.terminal import say
from aoc.events import Events, Noted
from aoc.results import Case
from aoc.workspace.day_files import DayFiles

_MOST_LINES = 6
_WIDTH = 74  # it leaves room for the indent and for an ellipsis of three dots
_LABEL_WIDTH = 9
_NUMBER = re.compile(r"(?:(?<![\w-])-)?[0-9]+")  # the dash of `2-4` is no sign
_HUGE_STRING = re.compile(r"[0-9A-Fa-f]{21,}")  # longer than any 64-bit number
_SEPARATORS = set(" ,:;=-|/)")
_DRAWING = " #.|-+/\\"


def look_at_input(case: Case | None, day_files: DayFiles) -> Events:
    if case:
        show_look(case.text, next((example.text for example in day_files.examples()), None))
    else:
        yield Noted("There is no input yet.", "warning")


def show_look(text: str, example: str | None) -> None:
    """A row is left out if neither text has anything to say in it, and the first lines get its room."""
    ours, theirs = figures(text), figures(example) if example else {}
    column = max(map(len, ours.values())) + 4
    labels = [label for label in ours if ours[label] or theirs.get(label)]
    for label in labels:
        beside = "example: " * (label == "input") + (theirs[label] or "none") if theirs else ""
        say(_cut(f"{label:{_LABEL_WIDTH}}{ours[label] or 'none':{column}}{beside}".rstrip()), indent=2)
    for line in text.splitlines()[: _MOST_LINES - len(labels)]:
        say(_cut(" " * _LABEL_WIDTH + line), "dim", indent=2)


def figures(text: str) -> dict[str, str]:
    """Describe a text under four labels. A description is empty where there is nothing to say."""
    lines = text.splitlines()
    blocks = [list(block) for is_filled, block in groupby(lines, key=bool) if is_filled]
    grids, other_lines = {}, []
    for number, block in enumerate(blocks, start=1):
        rows = block[1:] if block[0].endswith(":") else block  # a title, such as `Tile 7:`
        if _is_grid(rows):
            grids[number] = rows
        else:
            other_lines += block
    numbers = _NUMBER.findall(_HUGE_STRING.sub(" ", "\n".join(other_lines)))
    return {
        "input": f"{len(lines):,} line{'s' * (len(lines) != 1)}, {_span(map(len, filter(None, lines)))} wide",
        "blocks": _blocks(list(map(len, blocks))) if len(blocks) > 1 else "",
        "grid": _grids(grids, len(blocks)) if grids else "",
        "numbers": _range(set(map(int, numbers))) if numbers else "",
    }


def _is_grid(rows: list[str]) -> bool:
    width, cells = max(map(len, rows), default=0), "".join(rows)
    if min(width, len(rows)) < 3:
        return False
    if sum(map(cells.count, _DRAWING)) > 0.8 * len(cells) and "=" not in cells:  # `#. => .#` is a rule
        return True  # a drawing may have ragged edges
    if len(cells) != width * len(rows) or " " in cells:
        return False
    if cells.isdigit():  # or else a list of numbers that happen to be equally long
        return width >= 10 or width == len(rows) or "0" in cells[::width]
    # Lines of one width are records, such as `12,34`, if a separator runs down them.
    return not any(cells[x] in _SEPARATORS and len(set(cells[x::width])) == 1 for x in range(1, width - 1))


def _blocks(heights: list[int]) -> str:
    each = f"{heights[0]:,} and {heights[1]:,}" if len(heights) == 2 else _span(heights)
    return f"{len(heights):,}, of {each} line{'s' * (max(heights) > 1)}"


def _grids(grids: dict[int, list[str]], blocks: int) -> str:
    """Describe the grids, which are keyed by the numbers of their blocks."""
    size = f"{_span(max(map(len, rows)) for rows in grids.values())} wide, {_span(map(len, grids.values()))} high"
    if len(grids) > 1:
        return f"{len(grids):,} of {size}"
    return f"{size}, in block {min(grids):,}" if blocks > 1 else size


def _range(numbers: set[int]) -> str:
    least, most = min(numbers), max(numbers)
    span = str(least) if least == most else f"{_number(least)} to {_number(most)}"
    signs = "none" if least >= 0 else "all" if most < 0 else "some"
    return f"{span}, {signs} negative"


def _number(number: int) -> str:
    """Write a number with no commas, which an input would use between numbers."""
    return str(number) if len(str(number)) <= 8 else re.sub(r"\+0?", "", f"{number:.1e}")


def _span(sizes: Iterable[int]) -> str:
    least, *others = sorted(set(sizes)) or [0]
    return f"{least:,}-{others[-1]:,}" if others else f"{least:,}"


def _cut(line: str) -> str:
    line = line.expandtabs()
    return line if max(len(line), cell_len(line)) <= _WIDTH else f"{set_cell_size(line[:_WIDTH], _WIDTH).rstrip()}…"
