from argparse import ArgumentParser, Namespace
from pathlib import Path

from aoc.commands import options
from aoc.flow.run import Plan
from aoc.live.loop import Loop
from aoc.report.output import Output
from aoc.runner.messages import Settings
from aoc.workspace import documents, selection
from aoc.workspace.layout import Workspace

EXAMPLES = """\
  python -m aoc watch 2021 4              as `play`, but it sends only on the key s
  python -m aoc watch 2021 4 --examples   only the examples
"""


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser)
    options.add_plan(parser)
    options.add_against(parser)
    options.add_sources(parser)


def main(args: Namespace, output: Output) -> None:
    workspace = selection.workspace_for(args.days)
    puzzle = selection.one_day(workspace, args.days, written=True)
    selection.parts_of(puzzle, args.part)
    piped = documents.load_given(workspace, puzzle, "-") if args.input == "-" else None

    def arrange(workspace: Workspace) -> tuple[Plan, Settings]:
        given = piped or documents.load_given(workspace, puzzle, args.input)
        return options.chosen_plan(args)._replace(given=given), options.interactive(args, workspace.config)

    also = Path(args.input).absolute() if args.input and not piped else None
    Loop(workspace, puzzle, arrange, also, args.against).run()
