"""A look at the input: its size, its first lines and what a solver checks first, beside the example's figures."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple
from unicodedata import east_asian_width

from aoc.cli.terminal import say
from aoc.events import Events, Noted
from aoc.results import Case
from aoc.workspace.day_files import DayFiles

_MOST_LINES = 6
_WIDTH = 77  # after the indent, and short of the last column
_LABEL_WIDTH = 9
_NUMBER = re.compile(r"(?:(?<![\w-])-)?[0-9]+")  # the dash of `2-4` is no sign
_HUGE_STRING = re.compile(r"[0-9A-Fa-f]{21,}")  # longer than any 64-bit number
_SEPARATORS = set(" ,:;=-|/)")
_DRAWING = " #.|-+/\\"


class Look(NamedTuple):
    figures: list[str]
    first_lines: list[str]


class _Grid(NamedTuple):
    width: int
    height: int


def look_at_input(case: Case | None, day_files: DayFiles) -> Events:
    if case:
        show_look(case.text, next((example.text for example in day_files.examples()), None))
    else:
        yield Noted("There is no input yet.", "warning")


def show_look(text: str, example: str | None) -> None:
    look = look_at(text, example)
    for line in look.figures:
        say(line, indent=2)
    for line in look.first_lines:
        say(line, "dim", indent=2)


def look_at(text: str, example: str | None) -> Look:
    """A row is left out if neither text has anything to say in it, and the first lines get its room."""
    ours = _figures(text)
    theirs = _figures(example) if example else {}
    column = max(map(len, ours.values())) + 2
    rows: list[str] = []
    for label, figure in ours.items():
        beside = theirs.get(label)
        if figure or beside:
            row = f"{label:{_LABEL_WIDTH}}{figure or 'none':{column}}"
            if theirs:
                row += f"  {'example: ' * (not rows)}{beside or 'none'}"
            rows.append(_cut(row.rstrip()))
    first_lines = text.splitlines()[: _MOST_LINES - len(rows)]
    return Look(rows, [_cut(f"{'':{_LABEL_WIDTH}}{line}") for line in first_lines])


def _figures(text: str) -> dict[str, str]:
    lines = text.splitlines()
    blocks = [list(block) for is_filled, block in groupby(lines, key=bool) if is_filled]
    grids = [_grid(block) for block in blocks]
    outside_grids = "\n".join(line for block, grid in zip(blocks, grids, strict=True) for line in _rest(block, grid))
    numbers = set(_NUMBER.findall(_HUGE_STRING.sub(" ", outside_grids)))
    return {
        "input": _size(lines),
        "blocks": _blocks([len(block) for block in blocks]),
        "grid": _grids(grids),
        "numbers": _range([int(number) for number in numbers]),
    }


def _grid(block: list[str]) -> _Grid | None:
    rows = block[1:] if block[0].endswith(":") else block  # a title, such as `Tile 7:`
    if len(rows) < 3:
        return None
    width, cells = max(map(len, rows)), "".join(rows)
    if width < 3:
        return None
    if _is_drawing(cells):  # it may have ragged edges
        is_grid = True
    elif len(cells) != width * len(rows):
        is_grid = False
    elif cells.isdigit():  # or else a list of numbers that happen to be equally long
        is_grid = width >= 10 or width == len(rows) or any(row.startswith("0") for row in rows)
    else:
        is_grid = not _has_fields(cells, width)
    return _Grid(width, len(rows)) if is_grid else None


def _is_drawing(cells: str) -> bool:
    return sum(map(cells.count, _DRAWING)) > 0.8 * len(cells) and "=" not in cells  # `#. => .#` is a rule


def _has_fields(cells: str, width: int) -> bool:
    """Whether lines of one width are records, such as `12,34` or `A Y`."""
    columns = (cells[x::width] for x in range(1, width - 1))
    return " " in cells or any(column[0] in _SEPARATORS and len(set(column)) == 1 for column in columns)


def _rest(block: list[str], grid: _Grid | None) -> list[str]:
    return block[: -grid.height] if grid else block


def _size(lines: list[str]) -> str:
    if len(lines) == 1:
        return f"1 line, {len(lines[0]):,} wide"
    widths = {len(line) for line in lines if line} or {0}
    return f"{len(lines):,} lines, {_span(min(widths), max(widths))} wide"


def _blocks(heights: list[int]) -> str:
    if len(heights) < 2:
        return ""
    if len(heights) == 2:
        return f"2, of {heights[0]:,} and {heights[1]:,} line{'s' * (heights[1] > 1)}"
    return f"{len(heights):,}, of {_span(min(heights), max(heights))} line{'s' * (max(heights) > 1)}"


def _grids(grids: list[_Grid | None]) -> str:
    """`grids` has an entry for each block."""
    found = Counter(grid for grid in grids if grid)
    if not found:
        return ""
    widths, heights = zip(*found, strict=True)
    size = f"{_span(min(widths), max(widths))} wide, {_span(min(heights), max(heights))} high"
    if found.total() > 1:
        return f"{found.total():,} of {size}"
    if len(grids) > 1:
        return f"{size}, in block {grids.index(next(iter(found))) + 1:,}"
    return size


def _range(numbers: list[int]) -> str:
    if not numbers:
        return ""
    least, most = min(numbers), max(numbers)
    span = str(least) if least == most else f"{_number(least)} to {_number(most)}"
    signs = "none" if least >= 0 else "all" if most < 0 else "some"
    return f"{span}, {signs} negative"


def _number(number: int) -> str:
    """With no commas, which an input would use between numbers."""
    return str(number) if len(str(number)) <= 8 else f"{number:.1e}".replace("e+0", "e").replace("e+", "e")


def _span(least: int, most: int) -> str:
    return f"{least:,}" if least == most else f"{least:,}-{most:,}"


def _cut(line: str) -> str:
    """Cut a line to the columns of a terminal, with room for an ellipsis of three dots."""
    line = line[: _WIDTH + 1].expandtabs()
    if _columns(line) <= _WIDTH:
        return line
    while _columns(line) > _WIDTH - 3:
        line = line[:-1]
    return f"{line}…"


def _columns(line: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in line)
