"""Which day a long command has reached, on a terminal only."""

from collections.abc import Iterator, Sequence

from aoc.puzzle import Puzzle
from aoc.report.terminal import ERASE, is_terminal, paint


def tracked(puzzles: Sequence[Puzzle], label: str) -> Iterator[Puzzle]:
    """The cursor stays at the start of the line, so whatever is printed meanwhile takes its place."""
    for count, puzzle in enumerate(puzzles, start=1):
        if is_terminal():
            print(ERASE + paint(f"{label} {puzzle} ({count} of {len(puzzles)})", "dim"), end="\r", flush=True)
        yield puzzle
    if is_terminal():
        print(ERASE, end="", flush=True)
