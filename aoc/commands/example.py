import shlex
from argparse import ArgumentParser, Namespace

from aoc.commands import options
from aoc.events import Opened
from aoc.flow.examples import Choice, part_in_hand, survey, take
from aoc.flow.ledger import open_ledger
from aoc.report.examples import show_survey
from aoc.report.output import Output
from aoc.report.terminal import say
from aoc.workspace import documents, selection

EXAMPLES = """\
  python -m aoc example                        list the page's blocks, and try your code on each
  python -m aoc example --block 4              take one, with the answer that was scraped
  python -m aoc example 2024 18 --part 1 --input - --answer 22 --param size=6
"""


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser)
    options.add_part(parser, "default: the first unsolved part")
    text = parser.add_mutually_exclusive_group()
    text.add_argument("--block", type=options.count, metavar="N", help="the example's input is this block of the page")
    text.add_argument("--input", metavar="FILE", help="it is this file's text; - is standard input")
    parser.add_argument("--answer", type=options.one_line, metavar="TEXT", help="the answer that it should give")
    options.add_params(parser, "a parameter that it needs")


def main(args: Namespace, output: Output) -> None:
    workspace = selection.workspace_for(args.days)
    puzzle = selection.one_day(workspace, args.days, written=False)
    selection.parts_of(puzzle, args.part)
    ledger = open_ledger(workspace, puzzle)
    part = args.part or part_in_hand(ledger, args.block)
    output.take(Opened(puzzle))
    if args.block or args.input is not None or args.answer or args.params:
        text = None if args.input is None else documents.read_text(args.input)
        output.consume(take(ledger, Choice(part, args.block, text, args.answer, dict(args.params))))
        say(f"Next: {puzzle.command('play')}")
        return
    show_survey(found := survey(ledger, part))
    best = min(found.gives, key=lambda number: found.answers.index(found.gives[number]), default=None)
    flags = "--block N" if found.blocks else "--input FILE"
    if best:
        flags = f"--block {best} --answer {shlex.quote(found.gives[best])}"
    say(f"Next: {puzzle.command('example', f'--part {part} {flags}')} takes it.")
