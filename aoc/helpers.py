"""The two things that most days want: integers out of a line, and a grid."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar, overload

Point = tuple[int, int]
Cell = TypeVar("Cell")

_STRAIGHT = ((0, -1), (1, 0), (0, 1), (-1, 0))
_DIAGONAL = ((1, -1), (1, 1), (-1, 1), (-1, -1))
_MOST_GAPS_DRAWN = 10_000_000


def ints(text: str) -> list[int]:
    """Every integer in the text. A dash after a digit is no minus: `2-4` is 2 and 4, `x=-4` is -4."""
    return [int(digits) for digits in re.findall(r"(?<![0-9])-?[0-9]+", text)]


class Grid(dict[Point, Cell]):
    """A dict from `(x, y)` to cell, built from rows or a mapping. `(0, 0)` is top left, and y grows downwards."""

    @overload
    def __init__(self, rows: Mapping[Point, Cell]) -> None: ...
    @overload
    def __init__(self, rows: Iterable[Iterable[Cell]]) -> None: ...
    def __init__(self, rows: Any) -> None:
        if isinstance(rows, str):
            raise TypeError("Grid takes rows: pass self.input, not self.text")
        if not isinstance(rows, Mapping):
            super().__init__(((x, y), cell) for y, row in enumerate(rows) for x, cell in enumerate(row))
        elif odd := [key for key in rows if not _is_point(key)]:
            raise TypeError(f"Grid takes a mapping from (x, y) to cell, and {odd[0]!r} is no pair of integers")
        else:
            super().__init__(rows)
        # As first built: to follow each write would make a write five times as slow.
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
        dict.update(twin, self)
        vars(twin).update(vars(self))
        return twin

    def __str__(self) -> str:
        corners = [(0, 0), (self.width - 1, self.height - 1)] if self.width > 0 < self.height else []
        if not (points := [*corners, *filter(_is_point, self)]):
            return ""
        xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*points, strict=True))
        if (xs.stop - xs.start) * (ys.stop - ys.start) - len(self) > _MOST_GAPS_DRAWN:
            return f"<a Grid of {len(self)} cells: too far apart to draw>"
        return "\n".join("".join(str(self.get((x, y), " ")) for x in xs) for y in ys)


def _is_point(key: object) -> bool:
    return isinstance(key, tuple) and len(key) == 2 and all(hasattr(axis, "__index__") for axis in key)
