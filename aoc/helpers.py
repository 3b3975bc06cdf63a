"""The two things that most days want: integers out of a line, and a grid."""

import re
from collections.abc import Iterable, Iterator, Mapping
from operator import index
from typing import Any, Self, TypeVar, overload

Point = tuple[int, int]
Cell = TypeVar("Cell")

_STRAIGHT = ((0, -1), (1, 0), (0, 1), (-1, 0))
_DIAGONAL = ((1, -1), (1, 1), (-1, 1), (-1, -1))
_MOST_GAPS_DRAWN = 10_000_000


def ints(text: str) -> list[int]:
    """Every integer in the text. A dash after a digit is no minus: `2-4` is 2 and 4, `x=-4` is -4."""
    return [int(digits) for digits in re.findall(r"(?<![0-9])-?[0-9]+", text)]


class Grid(dict[Point, Cell]):
    """A dict from `(x, y)` to cell, built from rows or a mapping. y grows downwards.

    The bounds start at `(0, 0)`, grow in any direction to hold each new cell, and never shrink.
    """

    # Kept up to date by writes, not computed by properties: hot loops read them.
    width = height = 0
    _left = _top = 0

    @overload
    def __init__(self, rows: Mapping[Point, Cell]) -> None: ...
    @overload
    def __init__(self, rows: Iterable[Iterable[Cell]]) -> None: ...
    def __init__(self, rows: Any) -> None:
        if isinstance(rows, str):
            raise TypeError("Grid takes rows: pass self.input, not self.text")
        if isinstance(rows, Mapping):
            for point in rows:
                if not self._hold(point):
                    raise TypeError(f"Grid takes a mapping from (x, y) to cell, and {point!r} is no pair of integers")
            super().__init__(rows)
        else:
            super().__init__(((x, y), cell) for y, row in enumerate(rows) for x, cell in enumerate(row))
            self.width = max((x + 1 for x, _ in self), default=0)
            self.height = max((y + 1 for _, y in self), default=0)

    def __setitem__(self, point: Point, cell: Cell) -> None:
        if point not in self:
            self._hold(point)
        dict.__setitem__(self, point, cell)

    def setdefault(self, point: Point, cell: Any = None, /) -> Any:
        if point not in self:
            self[point] = cell
        return self[point]

    def update(self, cells: Any = (), /, **named: Cell) -> None:
        cells = dict(cells, **named)
        for point in cells:
            if point not in self:
                self._hold(point)
        super().update(cells)

    def __ior__(self, cells: Any) -> Self:  # type: ignore[override, misc]
        self.update(cells)
        return self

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

    def __reduce__(self) -> tuple[Any, ...]:
        # By default, pickle and copy would set each cell anew, and so move the bounds.
        return dict.__new__, (type(self),), (dict(self), vars(self))

    def __setstate__(self, state: tuple[dict[Point, Cell], dict[str, Any]]) -> None:
        dict.update(self, state[0])
        vars(self).update(state[1])

    def __str__(self) -> str:
        if self.width * self.height - len(self) > _MOST_GAPS_DRAWN:
            return f"<a Grid of {len(self)} cells over {self.width} by {self.height}: too far apart to draw>"
        xs, ys = range(self._left, self._left + self.width), range(self._top, self._top + self.height)
        return "\n".join("".join(str(self.get((x, y), " ")) for x in xs) for y in ys)

    def _hold(self, point: Any) -> bool:
        """Widen the bounds to the point. False for a key that is no point, which a dict may still hold."""
        try:
            x, y = map(index, point)
        except (TypeError, ValueError):
            return False
        if x < self._left:
            self.width += self._left - x
            self._left = x
        elif x >= self._left + self.width:
            self.width = x - self._left + 1
        if y < self._top:
            self.height += self._top - y
            self._top = y
        elif y >= self._top + self.height:
            self.height = y - self._top + 1
        return True
