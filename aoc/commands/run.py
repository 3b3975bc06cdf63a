from argparse import ArgumentParser, Namespace
from contextlib import closing

from aoc.commands import options
from aoc.errors import AocError, UserError
from aoc.flow.run import DayRun, lazy_session
from aoc.puzzle import Puzzle
from aoc.report.output import Output
from aoc.report.terminal import indicator
from aoc.runner.local import LocalRunner
from aoc.runner.messages import Runner, Settings
from aoc.workspace import inputs, selection
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import Workspace

JSON: dict[str, object] = {"results": []}
EXAMPLES = """\
  python -m aoc run 2021 4                    check, solve, time and submit
  python -m aoc run 4 --no-submit             the default year; send nothing
  python -m aoc run 2021 4 --variant all      every variant, which must agree
  python -m aoc run 2021 4 --input other.txt  another input, never submitted
"""


def configure(parser: ArgumentParser) -> None:
    options.add_plan(parser)
    options.add_timeout(parser, "none")
    parser.add_argument("--input", metavar="FILE", help="run on this file; - is standard input")
    sending = parser.add_mutually_exclusive_group()
    sending.add_argument("--submit", action="store_true", help="send, whatever config.yaml says, for any days")
    sending.add_argument("--no-submit", action="store_true", help="send nothing")
    parser.add_argument("--profile", action="store_true", help="show where the time goes in the day's code")


def main(args: Namespace, output: Output) -> None:
    workspace = open_workspace()
    puzzles = selection.written_days(workspace, args.days) if args.days else [selection.edited_last(workspace)]
    several = len(puzzles) > 1
    if args.input is not None and (several or args.examples):
        raise UserError("`--input` takes the place of one day's input: name one day, and leave out `--examples`.")
    given = None if args.input is None else inputs.load_given(workspace, puzzles[0], args.input)
    plan = options.chosen_plan(args)._replace(given=given, profile=args.profile, several=several)
    plan = plan._replace(remember=args.input is None)
    if not (args.no_submit or args.offline or args.input is not None):
        plan = plan._replace(submit="auto" if args.submit else "never" if several else workspace.config.submit)
    session = lazy_session(paced=several)  # one for all the days, which so share its pace and its first failure
    for puzzle in puzzles:
        if several and args.part and args.part not in puzzle.parts:
            continue
        try:
            with closing(runner_for(workspace, puzzle, args.timeout)) as runner:
                output.consume(DayRun(workspace, runner, plan, session, output.person).events())
        except AocError as error:
            output.take(error)


def runner_for(workspace: Workspace, puzzle: Puzzle, timeout: float | None) -> Runner:
    """This process is the quickest, but only another one can be stopped."""
    if timeout is None:
        return LocalRunner(workspace, puzzle, indicator)
    from aoc.runner.worker import Worker

    return Worker(workspace, puzzle, Settings(timeout, attended=True, around=indicator))
