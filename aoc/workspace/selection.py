"""From the words on the command line (`2021 4`, `4`, `2021 1-4`, `2021`, none) to puzzles."""

import os
import time
from collections.abc import Sequence
from pathlib import Path

from aoc import files
from aoc.errors import UserError
from aoc.puzzle import Puzzle, event, existing, latest
from aoc.workspace import shipped
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import Workspace, filled, nearest_root

Named = tuple[int, list[Puzzle]]  # a year, and the puzzles named in it: none, if the year stood alone


def default_year(workspace: Workspace) -> int:
    return workspace.config.year or max(workspace.written() or [latest(time.time())]).year


def workspace_for(words: Sequence[str]) -> Workspace:
    """A day that is named by its file brings its own workspace."""
    is_file = len(words) == 1 and _is_file(words[0])
    return open_workspace(nearest_root(Path(words[0]).absolute().parent.resolve()) if is_file else None)


def parse_words(workspace: Workspace, words: Sequence[str], year_if_none: int | None = None) -> Named:
    match words:
        case [file] if _is_file(file):
            if (puzzle := workspace.puzzle_of(Path(file).absolute())) is None:
                names = " or ".join(["days/y2021/day05.py", *workspace.config.scripts])
                raise UserError(f"{file} is not a day's file, or is not there. Name one as {names}.")
            return puzzle.year, [puzzle]
        case [year] if _is_number(year) and len(year) > 2:
            return event(int(year))[0].year, []
        case [days]:
            return _days_of(year_if_none or default_year(workspace), days)
        case [year, days] if _is_number(year):
            return _days_of(int(year), days)
    raise _misnamed(" ".join(words))


def written_days(workspace: Workspace, words: Sequence[str]) -> list[Puzzle]:
    """The named days that have a file; with nothing named, every day."""
    if not words:
        return _some(workspace.written(), "this workspace")
    year, puzzles = parse_words(workspace, words)
    written = [puzzle for puzzle in puzzles or event(year) if workspace.day_file(puzzle).is_file()]
    if puzzles and not written:
        first = puzzles[0]
        first.require_unlocked(time.time())
        scripts = (filled(pattern, first) for pattern in workspace.config.scripts)
        missing = " or ".join([files.shown(workspace.day_file(first)), *scripts])
        raise UserError(
            f"{first} is not written: there is no {missing}. Start it with {first.command('new')} or `play`."
        )
    return _some(written, str(year))


def to_check(workspace: Workspace, words: Sequence[str]) -> list[Puzzle]:
    """The written days. With nothing named, the sample stays out once the user has gone on from it."""
    puzzles = written_days(workspace, words)
    if words or not shipped.is_sample_left_behind(workspace, puzzles):
        return puzzles
    return [puzzle for puzzle in puzzles if puzzle != shipped.SAMPLE]


def edited_last(workspace: Workspace, among: list[Puzzle]) -> Puzzle:
    def edited(puzzle: Puzzle) -> int:
        paths = *workspace.day_files(puzzle), workspace.examples_file(puzzle)
        return max(path.stat().st_mtime_ns for path in paths if path.exists())

    return max(among, key=edited)


def one_day(workspace: Workspace, words: Sequence[str], *, written: bool) -> Puzzle:
    """The single day named, or with nothing named the one edited last."""
    if not words:
        return edited_last(workspace, _some(workspace.written(), "this workspace"))
    puzzles = [] if written else parse_words(workspace, words)[1]
    return only(puzzles or written_days(workspace, words))


def only(puzzles: list[Puzzle]) -> Puzzle:
    if len(puzzles) > 1:
        raise UserError(f"This command takes one day, such as `{puzzles[0].year} {puzzles[0].day}`.")
    return puzzles[0]


def parts_of(puzzle: Puzzle, asked: int | None) -> list[int]:
    if asked is not None and asked not in puzzle.parts:
        raise UserError(f"{puzzle} is the event's last day, and has one part. Leave out `--part {asked}`.")
    return [asked] if asked else list(puzzle.parts)


def _days_of(year: int, word: str) -> Named:
    ends = word.split("-")
    if len(ends) > 2 or not all(map(_is_number, ends)) or int(ends[0]) > int(ends[-1]):
        raise _misnamed(word)
    first, last = existing(year, int(ends[0])), existing(year, int(ends[-1]))
    return year, [Puzzle(year, day) for day in range(first.day, last.day + 1)]


def _is_file(word: str) -> bool:
    """With a `command`, a day's file may have any suffix, or none."""
    is_days = all(map(_is_number, word.split("-")))
    return word.endswith(".py") or (not is_days and (Path(word).suffix[1:].isalpha() or os.path.isfile(word)))  # noqa: PTH113


def _is_number(word: str) -> bool:
    return word.isdecimal() and len(word) < 10


def _some(puzzles: list[Puzzle], where: str) -> list[Puzzle]:
    if not puzzles:
        raise UserError(f"No day is written in {where}. Start one with `python -m aoc new YEAR DAY`.")
    return puzzles


def _misnamed(words: str) -> UserError:
    return UserError(f"Cannot tell which day `{words}` means. Write `2021 4`, `4`, `2021 1-4` or `2021`.")
