"""The command `play`, which is the loop with a game."""

import time
from argparse import ArgumentParser, Namespace

from aoc.cli import options
from aoc.cli.output import Output
from aoc.cli.terminal import say
from aoc.features.play.choosing import to_play
from aoc.features.play.game import Game
from aoc.features.play.loop import Loop
from aoc.run.day_run import Plan
from aoc.workspace import selection, shipped
from aoc.workspace.day_files import DayFiles
from aoc.workspace.layout import Workspace

EXAMPLES = """\
  python -m aoc play            tonight's puzzle, or the one that you left unfinished
  python -m aoc play 2021 5     that day
"""


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser, "one about to unlock, else today's, else the unfinished day edited last")
    options.add_plan(parser)
    parser.add_argument("--no-submit", action="store_true", help="send only on the key s")
    parser.set_defaults(part=None, examples=False, no_examples=False, offline=False, input=None)


def main(args: Namespace, output: Output) -> None:
    workspace = selection.workspace_for(args.days)
    puzzle = to_play(workspace, args.days, time.time())

    def plan_for(workspace: Workspace) -> Plan:
        is_ours = shipped.is_unedited(workspace, puzzle)
        submit = "never" if args.no_submit or is_ours else workspace.config.submit
        return options.chosen_plan(args)._replace(submit=submit)

    if shipped.is_unedited(workspace, puzzle):
        say(shipped.NOT_SENT, "yellow")
    Loop(DayFiles(workspace, puzzle), args, plan_for, Game(workspace, puzzle)).run()
