import time
from argparse import ArgumentParser, Namespace

from aoc.commands import options
from aoc.flow.ledger import Ledger, open_ledger
from aoc.flow.run import DayRun, Plan
from aoc.flow.submit import part_to_send, submit
from aoc.report.output import Output
from aoc.runner.local import LocalRunner
from aoc.runner.messages import Settings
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
    ledger = open_ledger(workspace, puzzle)
    if args.answer is None and ledger.files.evidence.is_for_this_run_alone:
        part = part_to_send(ledger, parts, None)
        if part not in ledger.files.answers():
            _run_again(ledger, part, output)
            return
    output.consume(submit(ledger, parts, args.answer, output.person))


def _run_again(ledger: Ledger, part: int, output: Output) -> None:
    """A held answer cannot be known to be fresh."""
    runner = LocalRunner(ledger.files.workspace, ledger.puzzle, Settings(memory=ledger.files.workspace.config.memory))
    plan = Plan(part, submit="auto", confirmed=True)
    output.consume(DayRun(ledger.files, runner, plan, lambda: ledger.session, output.person).events())
