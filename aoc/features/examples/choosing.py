"""Which day `new` starts when none is named."""

from collections.abc import Sequence

from aoc.errors import UserError
from aoc.puzzle import Puzzle, event, today, upcoming
from aoc.workspace.layout import Workspace
from aoc.workspace.selection import default_year, parse_words


def to_start(workspace: Workspace, words: Sequence[str], now: float, *, wait: bool) -> list[Puzzle]:
    if words:
        year, named = parse_words(workspace, words)
        return named or [first_unwritten(workspace, year)]
    current = upcoming(now) if wait else today(now)
    return [current or first_unwritten(workspace, default_year(workspace))]


def first_unwritten(workspace: Workspace, year: int) -> Puzzle:
    for puzzle in event(year):
        if not workspace.day_file(puzzle).exists():
            return puzzle
    raise UserError(f"Every day of {year} is written. Name another, as in `2015 1`.")
