import time
from argparse import ArgumentParser, Namespace

from rich.progress import track

from aoc.errors import AocError, UserError
from aoc.flow.session import Session
from aoc.puzzle import Puzzle, event
from aoc.report.output import Output
from aoc.report.terminal import is_terminal
from aoc.report.year import DayStatus, show_year
from aoc.workspace import selection
from aoc.workspace.day_files import DayFiles
from aoc.workspace.documents import open_workspace
from aoc.workspace.held import HeldAnswers
from aoc.workspace.layout import Workspace

JSON: dict[str, object] = {"year": None, "stars": 0, "days": []}
EXAMPLES = """\
  python -m aoc status               the default year, from local files
  python -m aoc status 2021 --sync   learn stars and answers from the site first
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("year", nargs="?", type=int, metavar="YEAR")
    parser.add_argument("--sync", action="store_true", help="fetch each unfinished day's page, one a second")


def main(args: Namespace, output: Output) -> None:
    workspace = open_workspace()
    year = selection.default_year(workspace) if args.year is None else args.year
    puzzles = event(year)
    if args.sync:
        try:
            _sync(workspace, puzzles)
        except AocError as error:
            output.take(error)
    days = [_status(workspace, puzzle, output) for puzzle in puzzles]
    output.fields.update(year=year, stars=sum(day.stars for day in days), days=[day._asdict() for day in days])
    show_year(year, days)


def _sync(workspace: Workspace, puzzles: list[Puzzle]) -> None:
    puzzles[0].require_unlocked(time.time())
    session = Session(paced=True)
    due = [puzzle for puzzle in puzzles if puzzle.unlocks_at <= time.time() and DayFiles(workspace, puzzle).stars() < 2]
    session.require_token()
    for puzzle in track(due, "Syncing", transient=True, disable=not is_terminal()):
        session.ledger(workspace, puzzle).look()


def _status(workspace: Workspace, puzzle: Puzzle, output: Output) -> DayStatus:
    try:
        stars = DayFiles(workspace, puzzle).stars()
    except UserError as error:
        output.take(error)
        stars = 0
    runs = (HeldAnswers(workspace, puzzle).load(part) for part in puzzle.parts)
    seconds = [run.seconds if run else None for run in runs]
    return DayStatus(puzzle.day, puzzle.unlocks_at <= time.time(), workspace.day_file(puzzle).is_file(), stars, seconds)
