"""What most days want: integers out of a line, a grid, and directions on it."""

import re
from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, Set
from typing import Any, TypeVar, overload

Point = tuple[int, int]
Cell = TypeVar("Cell")

UP: Point = (0, -1)
UP_RIGHT: Point = (1, -1)
RIGHT: Point = (1, 0)
DOWN_RIGHT: Point = (1, 1)
DOWN: Point = (0, 1)
DOWN_LEFT: Point = (-1, 1)
LEFT: Point = (-1, 0)
UP_LEFT: Point = (-1, -1)
DIRECTIONS_4 = (UP, RIGHT, DOWN, LEFT)
DIRECTIONS_8 = (UP, UP_RIGHT, RIGHT, DOWN_RIGHT, DOWN, DOWN_LEFT, LEFT, UP_LEFT)

_STRAIGHT_THEN_DIAGONAL = DIRECTIONS_4 + DIRECTIONS_8[1::2]
_MOST_GAPS_DRAWN = 10_000_000


def ints(text: str) -> list[int]:
    """Every integer in the text. A dash after a digit is no minus: `2-4` is 2 and 4, `x=-4` is -4."""
    return [int(digits) for digits in re.findall(r"(?<![0-9])-?[0-9]+", text)]


def move(point: Point, direction: Point, times: int = 1) -> Point:
    """The point that is so many steps away in a direction. `point + direction` would join the two tuples."""
    return point[0] + direction[0] * times, point[1] + direction[1] * times


def turn_right(direction: Point, degrees: int = 90) -> Point:
    """One of the eight directions, turned clockwise."""
    if degrees % 45:
        raise ValueError("a turn is in degrees, and must be a multiple of 45")
    try:
        return DIRECTIONS_8[(DIRECTIONS_8.index(direction) + degrees // 45) % 8]
    except ValueError:
        raise ValueError(f"{direction!r} is not one of the eight directions, such as UP, which is (0, -1)") from None


def turn_left(direction: Point, degrees: int = 90) -> Point:
    """One of the eight directions, turned anticlockwise."""
    return turn_right(direction, -degrees)


class Grid(dict[Point, Cell]):
    """A dict from `(x, y)` to cell, from rows, a mapping or a set of points. `(0, 0)` is top left; y grows down.

    `cell` converts each cell, so `Grid(rows, cell=int)` is a grid of digits.
    """

    @overload
    def __init__(self, rows: Mapping[Point, Cell] | Mapping[complex, Cell]) -> None: ...
    @overload
    def __init__(self: "Grid[str]", rows: Set[Point] | Set[complex]) -> None: ...
    @overload
    def __init__(self, rows: Iterable[Iterable[Cell]]) -> None: ...
    @overload
    def __init__(self, rows: Iterable[Any], cell: Callable[[Any], Cell]) -> None: ...
    def __init__(self, rows: Any, cell: Any = None) -> None:
        if isinstance(rows, str):
            raise TypeError("Grid takes rows: pass self.input, not self.text")
        cells: Any
        if isinstance(rows, Mapping):
            cells = zip(_points(rows), rows.values(), strict=True)
        elif _is_set_of_points(rows):
            cells = ((point, "#") for point in sorted(_points(rows), key=lambda point: point[::-1]))
        else:
            cells = (((x, y), value) for y, row in enumerate(rows) for x, value in enumerate(row))
        super().__init__(((point, cell(value)) for point, value in cells) if cell else cells)
        # As first built: to follow each write would make a write five times as slow.
        self.width = max((x + 1 for x, _ in self), default=0)
        self.height = max((y + 1 for _, y in self), default=0)

    def neighbours(self, point: Point, *, diagonal: bool = False) -> Iterator[Point]:
        """The adjacent points that are on the grid."""
        x, y = point
        for dx, dy in _STRAIGHT_THEN_DIAGONAL if diagonal else DIRECTIONS_4:
            if (neighbour := (x + dx, y + dy)) in self:
                yield neighbour

    def find(self, cell: Cell) -> Point:
        """The first point that holds this cell."""
        for point, value in self.items():
            if value == cell:
                return point
        raise ValueError(f"{cell!r} is not on the grid")

    def find_all(self, cell: Cell) -> list[Point]:
        """Every point that holds this cell."""
        return [point for point, value in self.items() if value == cell]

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


def _is_set_of_points(rows: object) -> bool:
    """Other sets hold rows: a dict's items, or lines of text."""
    return (
        isinstance(rows, Set)
        and not isinstance(rows, ItemsView)
        and any(_is_point(key) or isinstance(key, complex | int) for key in rows)
    )


def _points(keys: Set[Any] | Mapping[Any, Any]) -> Iterator[Point]:
    # A walk in complex numbers often starts from a plain 0.
    numbers = (complex, int) if any(isinstance(key, complex) for key in keys) else ()
    for key in keys:
        if _is_point(key):
            yield key
        elif isinstance(key, numbers) and key.real % 1 == key.imag % 1 == 0:
            yield int(key.real), int(key.imag)
        else:
            raise TypeError(f"Grid takes points as (x, y) or x + y * 1j, and {key!r} is no pair of integers")


def _is_point(key: object) -> bool:
    return isinstance(key, tuple) and len(key) == 2 and all(hasattr(axis, "__index__") for axis in key)
