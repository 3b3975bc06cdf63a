import time
from argparse import ArgumentParser, Namespace

from aoc.commands import options
from aoc.flow.run import Plan
from aoc.live.game import Game
from aoc.report.output import Output
from aoc.report.terminal import say
from aoc.runner.messages import Settings
from aoc.workspace import selection, shipped
from aoc.workspace.layout import Workspace

EXAMPLES = """\
  python -m aoc play            tonight's puzzle, or the one that you left unfinished
  python -m aoc play 2021 5     that day
"""


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser, "one about to unlock, else today's, else the unfinished day edited last")
    options.add_plan(parser)
    options.add_against(parser)
    parser.add_argument("--no-submit", action="store_true", help="send only on the key s")
    parser.set_defaults(part=None, examples=False, no_examples=False, offline=False, input=None)


def main(args: Namespace, output: Output) -> None:
    workspace = selection.workspace_for(args.days)
    puzzle = selection.to_play(workspace, args.days, time.time())

    def arrange(workspace: Workspace) -> tuple[Plan, Settings]:
        is_ours = shipped.is_unedited(workspace, puzzle)
        submit = "never" if args.no_submit or is_ours else workspace.config.submit
        return options.chosen_plan(args)._replace(submit=submit), options.interactive(args, workspace.config)

    if shipped.is_unedited(workspace, puzzle):
        say(shipped.NOT_SENT, "yellow")
    Game(workspace, puzzle, arrange, against=args.against).run()
