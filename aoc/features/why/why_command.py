from argparse import ArgumentParser, Namespace
from pathlib import Path

from aoc.cli import options
from aoc.cli.output import Output
from aoc.cli.terminal import say, show_status
from aoc.features.why.explaining import explain, save_cut
from aoc.features.why.report import show_explanation
from aoc.workspace import selection
from aoc.workspace.day_files import DayFiles

JSON: dict[str, object] = {"part": None, "findings": [], "counterexample": None, "agree": None, "complete": False}
EXAMPLES = """\
  python -m aoc why                               look for known traps in the day edited last
  python -m aoc why 2021 4 --against theirs.py    a small input on which the two disagree

The second solution's answer for your whole input is never shown, and nor is what it prints.
It runs with no token in its environment, but this is no sandbox: run only code that you trust.
"""


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser)
    options.add_part(parser, "default: the first unsolved part, else the last")
    against = "a second solution, as a class or a script (default: a variant that disagrees)"
    parser.add_argument("--against", type=Path, metavar="FILE", help=against)
    budget = "show the smallest input so far after this long (default: 10)"
    parser.add_argument("--budget", type=options.seconds, default=10.0, metavar="SECONDS", help=budget)
    parser.add_argument("--save", action="store_true", help="add the cut-down input to the examples, as a draft")


def main(args: Namespace, output: Output) -> None:
    workspace = selection.workspace_for(args.days)
    day_files = DayFiles(workspace, selection.one_day(workspace, args.days, written=True))
    say(str(day_files.puzzle), "bold")
    with show_status() as status:
        found = explain(day_files, args.part, args.against, args.budget, status)
    findings = [
        {"file": each.file, "line": each.line, "what": each.what, "input": each.input} for each in found.findings
    ]
    output.fields.update(
        part=found.part,
        findings=findings,
        counterexample=found.counterexample and found.counterexample.as_json(),
        agree=found.agree,
        complete=not (found.gaps or found.is_out_of_time or found.is_interrupted),
    )
    output.raise_code(int(found.is_found))
    show_explanation(found, has_keys=False, is_saving=args.save)
    if args.save:
        output.consume(save_cut(day_files, found))
