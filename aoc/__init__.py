"""Everything that a day imports."""

from aoc.entry import adopt_running_day, load, main
from aoc.helpers import Grid, Point, ints
from aoc.registry import part
from aoc.solution import Solution

__all__ = ["Grid", "Point", "Solution", "ints", "load", "main", "part"]
__version__ = "0.1.0"

adopt_running_day()
