import time
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from aoc import puzzle as calendar
from aoc.commands import options
from aoc.errors import UserError
from aoc.flow.prepare import prepare
from aoc.flow.session import Session
from aoc.puzzle import Puzzle
from aoc.report.output import Output
from aoc.report.terminal import Person, say
from aoc.workspace import selection
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import Workspace

EXAMPLES = """\
  python -m aoc new 2021 5     again after part 1, it adds part 2's example
  python -m aoc new            today's puzzle, or the first that is not written
  python -m aoc new --wait     count down to the next unlock
"""


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser, "today's puzzle, else the first unwritten")
    parser.add_argument("--wait", action="store_true", help="scaffold now, and fetch when the puzzle unlocks")


def main(args: Namespace, output: Output) -> None:
    workspace = open_workspace()
    puzzles = _chosen(workspace, args.days, wait=args.wait)
    if not args.wait:
        puzzles[-1].require_unlocked(time.time())
    session = Session(paced=len(puzzles) > 1)
    for puzzle in puzzles:
        output.consume(prepare(session.ledger(workspace, puzzle), Person().wait if args.wait else None))
    say(f"Next: {puzzles[0].command('read')}, then {puzzles[0].command('watch')}")


def _chosen(workspace: Workspace, words: Sequence[str], *, wait: bool) -> list[Puzzle]:
    if words:
        year, named = selection.parse_words(workspace, words)
    else:
        current = calendar.upcoming(time.time()) if wait else calendar.today(time.time())
        year, named = selection.default_year(workspace), [current] if current else []
    unwritten = [puzzle for puzzle in calendar.event(year) if not workspace.day_file(puzzle).exists()]
    if not named and not unwritten:
        raise UserError(f"Every day of {year} is written. Name another, as in `python -m aoc new 2015 1`.")
    return named or unwritten[:1]
