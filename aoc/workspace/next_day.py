"""Which day `new` and `play` take, where the words leave that open."""

from collections.abc import Sequence
from contextlib import suppress

from aoc import puzzle as calendar
from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.workspace import selection, shipped
from aoc.workspace.documents import load_answers
from aoc.workspace.layout import Workspace

_SOON_SECONDS = 60 * 60


def to_start(workspace: Workspace, words: Sequence[str], now: float, *, wait: bool) -> list[Puzzle]:
    if words:
        year, named = selection.parse_words(workspace, words)
        return named or [_first_unwritten(workspace, year)]
    current = calendar.upcoming(now) if wait else calendar.today(now)
    return [current or _first_unwritten(workspace, selection.default_year(workspace))]


def to_play(workspace: Workspace, words: Sequence[str], now: float) -> Puzzle:
    own = [puzzle for puzzle in workspace.written() if not shipped.is_unedited(workspace, puzzle)]
    year = workspace.config.year or max(own or [calendar.latest(now)]).year
    if words:
        year, named = selection.parse_words(workspace, words, year)
        if named:
            return selection.only(named)
        own = [puzzle for puzzle in own if puzzle.year == year]
    elif calendar.upcoming(now).unlocks_at - now <= _SOON_SECONDS:
        return calendar.upcoming(now)
    today = None if words else calendar.today(now)
    if today and not _is_finished(workspace, today):
        return today
    if unfinished := [puzzle for puzzle in own if not _is_finished(workspace, puzzle)]:
        return selection.edited_last(workspace, unfinished)
    return today or _first_unwritten(workspace, year)


def _is_finished(workspace: Workspace, puzzle: Puzzle) -> bool:
    with suppress(UserError):  # playing it says what is wrong with the file
        return load_answers(workspace, workspace.input_file(puzzle)).keys() >= set(puzzle.parts)
    return False


def _first_unwritten(workspace: Workspace, year: int) -> Puzzle:
    for puzzle in calendar.event(year):
        if not workspace.day_file(puzzle).exists():
            return puzzle
    raise UserError(f"Every day of {year} is written. Name another, as in `2015 1`.")
