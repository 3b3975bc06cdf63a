"""Everything that a day imports."""

from aoc.helpers import Grid, Point, ints
from aoc.registry import part
from aoc.solution import Solution

__all__ = ["Grid", "Point", "Solution", "ints", "part"]
__version__ = "0.1.0"
