from argparse import ArgumentParser, Namespace
from contextlib import closing, nullcontext
from pathlib import Path

from aoc.commands import options
from aoc.errors import AocError, UserError
from aoc.flow.day_run import DayRun, Plan
from aoc.puzzle import Puzzle
from aoc.registry import DEFAULT
from aoc.report.output import Output
from aoc.report.terminal import is_terminal
from aoc.results import Case
from aoc.runner.local import LocalRunner
from aoc.runner.messages import Around, Runner
from aoc.workspace import inputs, selection
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import Workspace

JSON: dict[str, object] = {"results": []}
EXAMPLES = """\
examples:
  python -m aoc run 2021 4                    check, solve, time and submit
  python -m aoc run 4 --no-submit             the default year; send nothing
  python -m aoc run 2021 4 --variant all      every variant, which must agree
  python -m aoc run 2021 4 --input other.txt  another input, never submitted
"""


def configure(parser: ArgumentParser) -> None:
    add_choices(parser)
    options.add_timeout(parser, "none")
    parser.add_argument("--input", metavar="FILE", help="run on this file; - is standard input")
    sending = parser.add_mutually_exclusive_group()
    sending.add_argument("--submit", action="store_true", help="send, whatever config.yaml says, for any days")
    sending.add_argument("--no-submit", action="store_true", help="send nothing")
    parser.add_argument("--profile", action="store_true", help="show where the time goes in the day's code")


def add_choices(parser: ArgumentParser) -> None:
    """What to run: `watch` takes these too."""
    options.add_days(parser)
    options.add_part(parser)
    options.add_variant(parser, DEFAULT)
    examples = parser.add_mutually_exclusive_group()
    examples.add_argument("--examples", action="store_true", help="only the examples")
    examples.add_argument("--no-examples", action="store_true", help="only the input")
    parser.add_argument("--offline", action="store_true", help="make no request")


def chosen_plan(args: Namespace) -> Plan:
    return Plan(args.part, args.variant, not args.no_examples, not args.examples, args.offline)


def main(args: Namespace, output: Output) -> None:
    workspace = open_workspace()
    puzzles = selection.written_days(workspace, args.days) if args.days else [selection.edited_last(workspace)]
    several = len(puzzles) > 1
    if args.input is not None and (several or args.examples):
        raise UserError("`--input` takes the place of one day's input: name one day, and leave out `--examples`.")
    given = _given_input(workspace, puzzles[0], args.input)
    plan = chosen_plan(args)._replace(given=given, profile=args.profile, several=several, remember=args.input is None)
    if not (args.no_submit or args.offline or args.input is not None):
        plan = plan._replace(submit="auto" if args.submit else "never" if several else workspace.config.submit)

    run = DayRun(workspace, plan, output)
    for puzzle in puzzles:
        if several and args.part and args.part not in puzzle.parts:
            continue
        try:
            with closing(runner_for(workspace, puzzle, args.timeout)) as runner:
                run(puzzle, runner)
        except AocError as error:
            output.fail(error)


def indicator() -> Around:
    if not is_terminal():
        return nullcontext
    from aoc.report.ticker import ticking

    return ticking


def runner_for(workspace: Workspace, puzzle: Puzzle, timeout: float | None) -> Runner:
    """This process is the quickest, but only another one can be stopped."""
    if timeout is None:
        return LocalRunner(workspace, puzzle, indicator())
    from aoc.runner.messages import Settings
    from aoc.runner.worker import Worker, exit_on_termination

    exit_on_termination()
    return Worker(workspace, puzzle, Settings(timeout, attended=True, around=indicator()))


def _given_input(workspace: Workspace, puzzle: Puzzle, name: str | None) -> Case | None:
    own = workspace.input_file(puzzle)
    if name is None or (own.exists() and Path(name).resolve() == own.resolve()):
        return None
    return inputs.load_standard_input() if name == "-" else inputs.load_input(workspace, Path(name).absolute())
