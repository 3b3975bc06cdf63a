"""Everything that a day imports."""

from typing import TYPE_CHECKING

from aoc.day.helpers import (
    DIRECTIONS_4,
    DIRECTIONS_8,
    DOWN,
    DOWN_LEFT,
    DOWN_RIGHT,
    LEFT,
    RIGHT,
    UP,
    UP_LEFT,
    UP_RIGHT,
    Grid,
    Point,
    ints,
    move,
    turn_left,
    turn_right,
)
from aoc.day.registry import part
from aoc.day.solution import Solution
from aoc.entry import adopt_running_day, load, main

if TYPE_CHECKING:
    from aoc.day.searching import Search, search
else:

    def __getattr__(name: str) -> object:
        """Import the search only for a day that asks for it."""
        if name not in ("Search", "search"):
            raise AttributeError(f"module 'aoc' has no attribute {name!r}")
        from aoc.day import searching

        return getattr(searching, name)


__all__ = [
    "DIRECTIONS_4",
    "DIRECTIONS_8",
    "DOWN",
    "DOWN_LEFT",
    "DOWN_RIGHT",
    "LEFT",
    "RIGHT",
    "UP",
    "UP_LEFT",
    "UP_RIGHT",
    "Grid",
    "Point",
    "Search",
    "Solution",
    "ints",
    "load",
    "main",
    "move",
    "part",
    "search",
    "turn_left",
    "turn_right",
]
__version__ = "0.1.0"

adopt_running_day()
