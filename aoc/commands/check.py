import time
from argparse import ArgumentParser, Namespace

from aoc.commands import options
from aoc.flow.check import Check, days_without_files
from aoc.puzzle import FIRST_YEAR, event, latest
from aoc.registry import ALL
from aoc.report.output import Output
from aoc.report.printer import tally
from aoc.report.terminal import say
from aoc.runner import machine
from aoc.workspace import selection

JSON: dict[str, object] = {"results": []}
EXAMPLES = """\
  python -m aoc check                          every day, offline
  python -m aoc check 2021 --jobs 1            one year, one day at a time
  python -m aoc check 2021 4 --variant turns   one variant, even a slow one
"""


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser, "every day")
    options.add_variant(parser, ALL)
    options.add_limits(parser)
    parser.add_argument("--jobs", type=options.count, metavar="N", help="days at once (default: one for each CPU)")


def main(args: Namespace, output: Output) -> None:
    workspace = selection.workspace_for(args.days)
    puzzles = selection.to_check(workspace, args.days)
    settings = options.batch(args, workspace.config, silent=not output.as_json)._replace(forecast=True)
    output.consume(Check(workspace, puzzles, args.variant, settings).events(args.jobs or machine.cpus()))
    if workspace.config.scripts:
        year, named = selection.parse_words(workspace, args.days) if args.days else (None, [])
        years = [year] if year else range(FIRST_YEAR, latest(time.time()).year + 1)
        output.consume(days_without_files(workspace, named or [puzzle for each in years for puzzle in event(each)]))
    days = "1 day" if len(puzzles) == 1 else f"{len(puzzles)} days"
    statuses = [row["status"] for row in output.fields["results"]]
    say(f"{days}: {tally(statuses)}", "red" if output.exit_code else "green" if "correct" in statuses else "yellow")
