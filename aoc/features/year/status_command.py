import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout
from pathlib import Path

from aoc import files
from aoc.cli.output import Output
from aoc.cli.terminal import say, tracked
from aoc.errors import AocError, SiteError, UserError
from aoc.features.year import readme
from aoc.features.year.calendar import DayStatus, filled_from, show_year, slowest, total_seconds, year_table
from aoc.features.year.syncing import RECHECK_SECONDS, is_just_synced, stars_of, sync_day
from aoc.puzzle import Puzzle, event
from aoc.submit.ledger import open_ledger
from aoc.submit.session import Session
from aoc.workspace import selection
from aoc.workspace.day_files import DayFiles
from aoc.workspace.documents import open_workspace
from aoc.workspace.held import HeldAnswers
from aoc.workspace.layout import Workspace

JSON: dict[str, object] = {"year": None, "stars": 0, "days": [], "seconds": None, "slowest": [], "readme_changed": None}
EXAMPLES = """\
  python -m aoc status               the default year, from local files
  python -m aoc status 2021 --sync   fetch stars, answers and the written days' inputs first
  python -m aoc status --readme      keep a table of days, stars and times in README.md
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("year", nargs="?", type=int, metavar="YEAR")
    parser.add_argument("--sync", action="store_true", help="fetch missing inputs and answers, one request a second")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--markdown", action="store_true", help="print only a table of days, stars and times")
    form.add_argument("--readme", action="store_true", help="put that table between two markers in README.md")


def main(args: Namespace, output: Output) -> None:
    workspace = open_workspace()
    year = selection.default_year(workspace) if args.year is None else args.year
    puzzles = event(year)
    if args.sync:
        with redirect_stdout(sys.stderr if args.markdown else sys.stdout):
            _sync(workspace, puzzles, output)
    is_synced = args.sync and output.exit_code < SiteError.exit_code
    days, faults = _statuses(workspace, puzzles)
    for fault in faults:
        output.take(fault)
    output.fields.update(
        year=year,
        stars=sum(day.stars for day in days),
        days=[day._asdict() for day in days],
        seconds=total_seconds(*days),
        slowest=[day.day for day in slowest(days)],
    )
    if args.markdown:
        say(year_table(year, days))
        return
    if not args.readme:
        show_year(year, days)
    elif faults:
        raise UserError(f"{readme.NAME} is left as it is, since its table would lack stars. Mend that, and run again.")
    else:
        output.fields["readme_changed"] = _update_readme(workspace.root / readme.NAME, year, days)
    if is_synced and any(day.written for day in days):
        say(f"Verify the written days: `python -m aoc check {year}`")


def _update_readme(path: Path, year: int, days: list[DayStatus]) -> bool:
    try:
        before = files.read_bytes(path) if path.exists() else b""
        filled = filled_from(readme.read_table(before, year), days)
    except ValueError as error:
        raise UserError(
            f"{files.shown(path)} {error}, so nothing is written. It needs these two lines, once, where the table "
            f"belongs; whatever is between them is replaced:\n<!-- aoc status {year} -->\n<!-- /aoc status {year} -->"
        ) from None
    after = readme.with_table(before, year, year_table(year, filled))
    if changed := after != before:
        files.replace(path, after)
    say(f"{files.shown(path)}: the table of {year} is {'updated' if changed else 'up to date'}")
    if filled != days:
        say("It has stars or times that this workspace has no record of, and they are kept.", "yellow")
        say(f"To have them here: `python -m aoc status {year} --sync`, then `python -m aoc check {year}`.")
    return changed


def _sync(workspace: Workspace, puzzles: list[Puzzle], output: Output) -> None:
    session = Session(workspace, paced=True)
    unlocked = [puzzle for puzzle in puzzles if puzzle.unlocks_at <= time.time()]
    try:
        puzzles[0].require_unlocked(time.time())
        session.require_token()
        if (account := session.known_account) and any(is_just_synced(account, puzzle) for puzzle in unlocked):
            say(f"Pages that were synced in the last {RECHECK_SECONDS // 60} minutes are not asked for again.")
        for puzzle in tracked(unlocked, "Syncing"):
            output.consume(sync_day(open_ledger(workspace, puzzle, session)))
    except AocError as error:
        output.take(error)


def _statuses(workspace: Workspace, puzzles: list[Puzzle]) -> tuple[list[DayStatus], list[UserError]]:
    """A day whose answers cannot be read has no stars, and does not hide the others."""
    days, faults = [], []
    for puzzle in puzzles:
        try:
            stars = stars_of(DayFiles(workspace, puzzle))
        except UserError as error:
            faults.append(error)
            stars = 0
        runs = (HeldAnswers(workspace, puzzle).load(part) for part in puzzle.parts)
        seconds = [run.seconds if run else None for run in runs]
        code = workspace.day_file(puzzle)
        file = workspace.name_of(code) if code.is_file() else None
        days.append(DayStatus(puzzle.day, puzzle.unlocks_at <= time.time(), file is not None, stars, seconds, file))
    return days, faults
