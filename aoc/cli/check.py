"""`check` runs every variant against every known answer."""

from argparse import ArgumentParser, Namespace

from aoc.cli import options
from aoc.cli.output import Output
from aoc.cli.printer import tally
from aoc.cli.terminal import say
from aoc.day.registry import ALL
from aoc.events import Noted
from aoc.puzzle import event
from aoc.run.check import Check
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
    settings = options.batch(args, workspace.config, silent=not output.as_json)._replace(tells_progress=True)
    output.consume(Check(workspace, puzzles, args.variant, settings).events(args.jobs or machine.cpus()))
    years = sorted({puzzle.year for puzzle in puzzles}) if not args.days or len(puzzles) > 1 else []
    solved = (puzzle for year in years for puzzle in event(year) if workspace.answers_file(puzzle).exists())
    if missing := ", ".join(str(puzzle) for puzzle in solved if not workspace.day_file(puzzle).is_file()):
        output.take(Noted(f"Missing, with recorded answers but no file to run: {missing}.", "aside"))
    days = "1 day" if len(puzzles) == 1 else f"{len(puzzles)} days"
    statuses = [row["status"] for row in output.fields["results"]]
    say(f"{days}: {tally(statuses)}", "red" if output.exit_code else "green" if "correct" in statuses else "yellow")
