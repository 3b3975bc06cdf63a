"""The two things that most days want: integers out of a line, and a grid."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

Point = tuple[int, int]
Cell = TypeVar("Cell")

_STRAIGHT = ((0, -1), (1, 0), (0, 1), (-1, 0))
_DIAGONAL = ((1, -1), (1, 1), (-1, 1), (-1, -1))


def ints(text: str) -> list[int]:
    """Every integer in the text. A dash after a digit is no minus: `2-4` is 2 and 4, `x=-4` is -4."""
    return [int(digits) for digits in re.findall(r"(?<![0-9])-?[0-9]+", text)]


class Grid(dict[Point, Cell]):
    """A dict from `(x, y)` to cell, built from rows. `(0, 0)` is top left, and y grows downwards."""

    def __init__(self, rows: Iterable[Iterable[Cell]]) -> None:
        if isinstance(rows, str):
            raise TypeError("Grid takes rows: pass self.input, not self.text")
        super().__init__(((x, y), cell) for y, row in enumerate(rows) for x, cell in enumerate(row))
        self.width = max((x + 1 for x, _ in self), default=0)
        self.height = max((y + 1 for _, y in self), default=0)

    def neighbours(self, point: Point, *, diagonal: bool = False) -> Iterator[Point]:
        """The adjacent points that are on the grid."""
        x, y = point
        for dx, dy in _STRAIGHT + _DIAGONAL if diagonal else _STRAIGHT:
            if (neighbour := (x + dx, y + dy)) in self:
                yield neighbour

    def find(self, cell: Cell) -> Point:
        """The first point that holds this cell."""
        for point, value in self.items():
            if value == cell:
                return point
        raise ValueError(f"{cell!r} is not on the grid")

    def copy(self) -> "Grid[Cell]":
        twin = type(self).__new__(type(self))
        twin.update(self)
        vars(twin).update(vars(self))
        return twin

    def __str__(self) -> str:
        rows = ((self.get((x, y), " ") for x in range(self.width)) for y in range(self.height))
        return "\n".join("".join(map(str, row)) for row in rows)
