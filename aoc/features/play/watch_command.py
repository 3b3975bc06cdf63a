"""The command `watch`, which is the loop alone."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from aoc.cli import options
from aoc.cli.output import Output
from aoc.features.play.loop import Loop
from aoc.run.day_run import Plan
from aoc.workspace import documents, selection
from aoc.workspace.day_files import DayFiles
from aoc.workspace.layout import Workspace

EXAMPLES = """\
  python -m aoc watch 2021 4              as `play`, but it sends only on the key s
  python -m aoc watch 2021 4 --examples   only the examples
"""


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser)
    options.add_plan(parser)
    options.add_sources(parser)


def main(args: Namespace, output: Output) -> None:
    workspace = selection.workspace_for(args.days)
    puzzle = selection.one_day(workspace, args.days, written=True)
    selection.parts_of(puzzle, args.part)
    piped = documents.load_given(workspace, puzzle, "-") if args.input == "-" else None

    def plan_for(workspace: Workspace) -> Plan:
        given = piped or documents.load_given(workspace, puzzle, args.input)
        return options.chosen_plan(args)._replace(given=given)

    also = [Path(args.input).absolute()] if args.input and not piped else []
    Loop(DayFiles(workspace, puzzle), args, plan_for, also_watched=also).run()
