import time
from argparse import ArgumentParser, Namespace

from aoc.errors import AocError, UserError
from aoc.puzzle import Puzzle, event
from aoc.report.output import Output
from aoc.report.progress import progress
from aoc.report.year import DayStatus, show_year
from aoc.workspace import selection
from aoc.workspace.documents import open_workspace, own_answers
from aoc.workspace.last_run import load_last_run
from aoc.workspace.layout import Workspace

JSON: dict[str, object] = {"year": None, "stars": 0, "days": []}
EXAMPLES = """\
examples:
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
            output.fail(error)
    days = [_status(workspace, puzzle, output) for puzzle in puzzles]
    output.fields.update(year=year, stars=sum(day.stars for day in days), days=[day._asdict() for day in days])
    show_year(year, days)


def _sync(workspace: Workspace, puzzles: list[Puzzle]) -> None:
    from aoc.site.client import Site
    from aoc.site.learning import look

    puzzles[0].require_unlocked(time.time())
    site = Site(paced=True)
    due = [puzzle for puzzle in puzzles if puzzle.unlocks_at <= time.time() and _stars(workspace, puzzle) < 2]
    site.require_token()
    with progress("Syncing", len(due)) as advance:
        for puzzle in due:
            look(workspace, site, puzzle)
            advance()


def _status(workspace: Workspace, puzzle: Puzzle, output: Output) -> DayStatus:
    try:
        stars = _stars(workspace, puzzle)
    except UserError as error:
        output.fail(error)
        stars = 0
    runs = (load_last_run(workspace, puzzle, part) for part in puzzle.parts)
    seconds = [run.seconds if run else None for run in runs]
    return DayStatus(puzzle.day, puzzle.unlocks_at <= time.time(), workspace.day_file(puzzle).is_file(), stars, seconds)


def _stars(workspace: Workspace, puzzle: Puzzle) -> int:
    stars = len(own_answers(workspace, puzzle).keys() & puzzle.parts)
    page = workspace.page_file(puzzle)
    # The final star has no answer, so only the page tells of it.
    if puzzle.is_last and stars and page.exists() and b"Both parts of this puzzle are" in page.read_bytes():
        return 2
    return stars
