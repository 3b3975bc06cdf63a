import os
from argparse import ArgumentParser, Namespace
from collections import Counter

from aoc.commands import options
from aoc.errors import UserError
from aoc.flow.regression import Findings, Regression
from aoc.puzzle import Puzzle
from aoc.registry import ALL
from aoc.report.lines import Lines
from aoc.report.output import Output
from aoc.report.progress import progress
from aoc.report.terminal import duration, emit, paint, say
from aoc.results import Result
from aoc.runner.messages import Settings
from aoc.runner.worker import exit_on_termination
from aoc.workspace import selection
from aoc.workspace.documents import open_workspace

JSON: dict[str, object] = {"results": []}
EXAMPLES = """\
examples:
  python -m aoc check                          every day, offline
  python -m aoc check 2021 --jobs 1            one year, one day at a time
  python -m aoc check 2021 4 --variant turns   one variant, even a slow one
"""


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser, "every day")
    options.add_variant(parser, ALL)
    options.add_timeout(parser)
    parser.add_argument("--jobs", type=options.count, metavar="N", help="days at once (default: one for each CPU)")


def main(args: Namespace, output: Output) -> None:
    workspace = open_workspace()
    puzzles = selection.written_days(workspace, args.days)
    settings = Settings(args.timeout or workspace.config.timeout, silent=not output.as_json)
    regression = Regression(workspace, puzzles, args.variant, settings)
    exit_on_termination()
    try:
        with progress("Checking", len(puzzles)) as advance:
            regression.run(args.jobs or os.cpu_count() or 1, advance)
    finally:
        _report(regression.findings, output)
    if not regression.variant_exists:
        raise UserError(f"None of these days has a variant `{args.variant}`. Leave out `--variant` to check all.")


def _report(found: dict[Puzzle, Findings], output: Output) -> None:
    for puzzle, (rows, faults) in found.items():
        output.add(*rows)
        bad = [row for row in rows if row.failed]
        mark = paint("✗", "red") if bad or faults else paint("✓", "green") if rows else paint("-", "dim")
        time = duration(sum(row.seconds or 0 for row in rows)) if rows else ""
        emit(f"{mark} {puzzle!s:11}  {paint(f'{time:>8}', 'dim')}  {_tally(rows)}")
        lines = Lines((each.label for each in bad), (row.variant for row in bad if row.variant))
        for row in bad:
            lines.show(row)
        for fault in faults:
            output.fail(fault)
    everything = [row for findings in found.values() for row in findings.rows]
    days = "1 day" if len(found) == 1 else f"{len(found)} days"
    say(f"{days}: {_tally(everything)}", "red" if output.exit_code else "green")


def _tally(rows: list[Result]) -> str:
    counts = Counter(row.status for row in rows)
    return ", ".join(f"{count} {status}" for status, count in sorted(counts.items())) or "nothing checked"
