import sys
from argparse import ArgumentParser, Namespace

from aoc.commands import options
from aoc.errors import SiteError, UserError
from aoc.puzzle import Puzzle
from aoc.report.output import Output
from aoc.report.terminal import is_terminal, paint
from aoc.site.client import Site
from aoc.site.learning import cached_page, is_current, look
from aoc.site.page import Page, to_markdown
from aoc.workspace import selection
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import Workspace

EXAMPLES = """\
examples:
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
    page = _page(workspace, puzzle, offline=args.offline, refresh=args.refresh)
    if args.part:
        if args.part > len(page.articles):
            raise UserError("Part 2 is not on the page. Solve part 1, and log in, then add `--refresh`.")
        page = page._replace(articles=[page.articles[args.part - 1]])
    text = to_markdown(page, puzzle)
    if not is_terminal():
        print(text, end="")
        return
    from rich.console import Console
    from rich.markdown import Markdown

    console = Console()
    console.print(Markdown(text), width=min(console.width, 100))


def _page(workspace: Workspace, puzzle: Puzzle, *, offline: bool, refresh: bool) -> Page:
    site = Site()
    kept = None if refresh else cached_page(workspace, puzzle)
    if kept is None:
        if offline:
            raise SiteError(f"The page of {puzzle} is not cached. Run without `--offline` to fetch it.")
        return look(workspace, site, puzzle)
    try:
        return kept if offline or is_current(workspace, site, puzzle, kept) else look(workspace, site, puzzle)
    except SiteError as error:
        print(paint(f"Showing the cached page. {error}", "yellow", sys.stderr), file=sys.stderr)
        return kept
