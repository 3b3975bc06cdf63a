import sys
from argparse import ArgumentParser, Namespace

from aoc.commands import options
from aoc.errors import SiteError, UserError
from aoc.flow.ledger import Ledger
from aoc.flow.prepare import is_current
from aoc.flow.session import Session
from aoc.report.output import Output
from aoc.report.prose import show_page
from aoc.report.terminal import paint
from aoc.site.page import Page
from aoc.workspace import selection
from aoc.workspace.documents import open_workspace

EXAMPLES = """\
  python -m aoc read 2021 4              rendered, on a terminal
  python -m aoc read 2021 4 | less       plain Markdown, in a pipe
"""


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser)
    options.add_part(parser)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--offline", action="store_true", help="only the cached page")
    source.add_argument("--refresh", action="store_true", help="fetch the page again")


def main(args: Namespace, output: Output) -> None:
    workspace = open_workspace()
    puzzle = selection.one_day(workspace, args.days, written=False)
    page = _page(Session().ledger(workspace, puzzle), offline=args.offline, refresh=args.refresh)
    if args.part and args.part > len(page.articles):
        raise UserError("Part 2 is not on the page. Solve part 1, and log in, then add `--refresh`.")
    show_page(page, puzzle, args.part)


def _page(ledger: Ledger, *, offline: bool, refresh: bool) -> Page:
    kept = None if refresh else ledger.files.page()
    if kept is None:
        if offline:
            raise SiteError(f"The page of {ledger.puzzle} is not cached. Run without `--offline` to fetch it.")
        return ledger.look()
    try:
        return kept if offline or is_current(ledger, kept) else ledger.look()
    except SiteError as error:
        print(paint(f"Showing the cached page. {error}", "yellow", sys.stderr), file=sys.stderr)
        return kept
