import time
from argparse import ArgumentParser, Namespace

from aoc.cli import options
from aoc.cli.output import Output
from aoc.cli.terminal import Person, say
from aoc.features.examples.choosing import to_start
from aoc.features.examples.prepare import prepare
from aoc.submit.ledger import open_ledger
from aoc.submit.session import Session
from aoc.workspace import selection

EXAMPLES = """\
  python -m aoc new 2021 5     again after part 1, it adds part 2's example
  python -m aoc new            today's puzzle, or the first that is not written
  python -m aoc new --wait     count down to the next unlock
"""


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser, "today's puzzle, else the first unwritten")
    parser.add_argument("--wait", action="store_true", help="scaffold now, and fetch when the puzzle unlocks")


def main(args: Namespace, output: Output) -> None:
    workspace = selection.workspace_for(args.days)
    puzzles = to_start(workspace, args.days, time.time(), wait=args.wait)
    if not args.wait:
        puzzles[-1].require_unlocked(time.time())
    session = Session(workspace, paced=len(puzzles) > 1)
    for puzzle in puzzles:
        output.consume(prepare(open_ledger(workspace, puzzle, session), Person().wait if args.wait else None))
    say(f"Next: {puzzles[0].command('play')}; or {puzzles[0].command('watch')}, to send only on a key.")
