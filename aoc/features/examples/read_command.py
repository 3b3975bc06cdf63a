import sys
from argparse import ArgumentParser, Namespace

from aoc.cli import options
from aoc.cli.output import Output
from aoc.cli.terminal import paint
from aoc.errors import UserError
from aoc.features.examples.prepare import current_page
from aoc.features.examples.prose import show_page
from aoc.submit.ledger import open_ledger
from aoc.workspace import selection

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
    workspace = selection.workspace_for(args.days)
    puzzle = selection.one_day(workspace, args.days, written=False)
    ledger = open_ledger(workspace, puzzle)
    page = ledger.fetch_page() if args.refresh else current_page(ledger, offline=args.offline)
    for fault in ledger.faults:
        print(paint(f"Showing the cached page. {fault}", "yellow", sys.stderr), file=sys.stderr)
    if args.part and args.part > len(page.articles):
        raise UserError("Part 2 is not on the page. Solve part 1, and log in, then add `--refresh`.")
    show_page(page, puzzle, args.part)
