"""`submit` sends a held answer, or one that was worked out by hand."""

import time
from argparse import ArgumentParser, Namespace

from aoc.cli import options
from aoc.cli.output import Output
from aoc.submit.ledger import open_ledger
from aoc.submit.sending import submit
from aoc.workspace import selection

JSON: dict[str, object] = {"results": []}
EXAMPLES = """\
  python -m aoc submit 2021 4                           the answer that `run` held
  python -m aoc submit 2021 4 --part 2 --answer 1924    one worked out by hand
"""


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser)
    options.add_part(parser, "default: the first unsolved part")
    parser.add_argument("--answer", type=options.one_line, metavar="TEXT", help="send this, not the last run's answer")


def main(args: Namespace, output: Output) -> None:
    workspace = selection.workspace_for(args.days)
    puzzle = selection.one_day(workspace, args.days, written=False)
    puzzle.require_unlocked(time.time())
    parts = selection.parts_of(puzzle, args.part)
    output.consume(submit(open_ledger(workspace, puzzle), parts, args.answer, output.person))
