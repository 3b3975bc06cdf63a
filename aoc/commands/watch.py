import time
from argparse import ArgumentParser, Namespace
from contextlib import closing, suppress

from aoc.commands import options
from aoc.errors import AocError
from aoc.flow.run import DayRun, lazy_session
from aoc.puzzle import Puzzle
from aoc.report.output import Output
from aoc.report.terminal import complain, indicator, is_terminal, say
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.workspace import selection
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import Workspace
from aoc.workspace.saves import Saves

EXAMPLES = """\
  python -m aoc watch 2021 4              it never submits: `run` does
  python -m aoc watch 2021 4 --examples   only the examples
"""


class _Saved(Exception):
    """The run that is going is out of date."""


def configure(parser: ArgumentParser) -> None:
    options.add_plan(parser)
    options.add_timeout(parser)


def main(args: Namespace, output: Output) -> None:
    workspace = open_workspace()
    puzzle = selection.one_day(workspace, args.days, written=True)
    selection.parts_of(puzzle, args.part)
    while True:
        with suppress(_Saved):
            _run_and_wait(open_workspace(), puzzle, args, output)


def _run_and_wait(workspace: Workspace, puzzle: Puzzle, args: Namespace, output: Output) -> None:
    own = workspace.day_file, workspace.examples_file, workspace.input_file, workspace.answers_file
    saves = Saves(file(puzzle) for file in own)

    def leave_if_saved() -> None:
        if saves.any(worker.sources):
            raise _Saved

    print("\x1b[H\x1b[2J" if is_terminal() else "\n", end="", flush=True)
    settings = Settings(args.timeout or workspace.config.timeout, attended=True, around=indicator)
    with closing(worker := Worker(workspace, puzzle, settings, leave_if_saved)):
        try:
            plan = options.chosen_plan(args)._replace(remember=True)
            output.consume(DayRun(workspace, worker, plan, lazy_session()).events())
        except (AocError, OSError) as error:
            complain(str(error))
    say(f"{time.strftime('%X')} Watching; Ctrl-C leaves. {puzzle.command('run')} submits.", "dim")
    while True:
        leave_if_saved()
        time.sleep(0.02)
