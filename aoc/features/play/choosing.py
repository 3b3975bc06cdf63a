"""Which day `play` takes when none is named."""

from collections.abc import Sequence

from aoc.features.examples.choosing import first_unwritten
from aoc.puzzle import Puzzle, latest, today, upcoming
from aoc.submit.sending import is_finished
from aoc.workspace import shipped
from aoc.workspace.layout import Workspace
from aoc.workspace.selection import edited_last, only, parse_words

_SOON_SECONDS = 60 * 60


def to_play(workspace: Workspace, words: Sequence[str], now: float) -> Puzzle:
    own = [puzzle for puzzle in workspace.written() if not shipped.is_unedited(workspace, puzzle)]
    year = workspace.config.year or max(own or [latest(now)]).year
    if words:
        year, named = parse_words(workspace, words, year)
        if named:
            return only(named)
        own = [puzzle for puzzle in own if puzzle.year == year]
    elif upcoming(now).unlocks_at - now <= _SOON_SECONDS:
        return upcoming(now)
    tonight = None if words else today(now)
    if tonight and not is_finished(workspace, tonight):
        return tonight
    if unfinished := [puzzle for puzzle in own if not is_finished(workspace, puzzle)]:
        return edited_last(workspace, unfinished)
    return tonight or first_unwritten(workspace, year)
