import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping

from aoc.cli import options
from aoc.cli.output import Output
from aoc.cli.terminal import say
from aoc.errors import UserError
from aoc.events import Opened
from aoc.features.examples.changing import Choice, part_in_hand, remove, take
from aoc.features.examples.listing import list_examples
from aoc.features.examples.parameters import find_parameters
from aoc.features.examples.report import likely_line, line_of
from aoc.submit.ledger import Ledger, open_ledger
from aoc.workspace import documents, selection

_WIDTH = 96

EXAMPLES = """\
  python -m aoc example                        list the page's blocks and the examples, and try your code
  python -m aoc example --block 4              take it in the place of the one that was scraped
  python -m aoc example --block 4 --answer 8   add it beside the others
  python -m aoc example --name 2 --answer 18   correct one
  python -m aoc example --remove 2
  python -m aoc example 2024 18 --part 1 --input - --answer 22 --param size=6
"""


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser)
    options.add_part(parser, "default: the first unsolved part")
    text = parser.add_mutually_exclusive_group()
    text.add_argument("--block", type=options.count, metavar="N", help="the example's input is this block of the page")
    text.add_argument("--input", metavar="FILE", help="it is this file's text; - is standard input")
    answer = parser.add_mutually_exclusive_group()
    answer.add_argument("--answer", type=options.one_line, metavar="TEXT", help="the answer that it should give")
    answer.add_argument("--answer-block", type=options.count, metavar="N", help="its answer is this block: a picture")
    options.add_params(parser, "a parameter that it needs")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--name", help="correct this example (default: the one that was written last)")
    which.add_argument("--remove", metavar="NAME", help="remove this example; with --part, only that answer")


def main(args: Namespace, output: Output) -> None:
    workspace = selection.workspace_for(args.days)
    puzzle = selection.one_day(workspace, args.days, written=False)
    selection.parts_of(puzzle, args.part)
    ledger = open_ledger(workspace, puzzle)
    part = args.part or part_in_hand(ledger, args.block or args.answer_block)
    is_change = args.block or args.input is not None or args.answer or args.answer_block or args.params or args.name
    if is_change and args.remove is not None:
        raise UserError("`--remove` takes no input, answer or parameter. To correct an example, use `--name`.")
    output.take(Opened(puzzle))
    if args.remove is not None:
        output.consume(remove(ledger, args.remove, args.part))
    elif is_change:
        text = None if args.input is None else documents.read_text(args.input)
        choice = Choice(part, args.block, text, args.answer, dict(args.params), args.answer_block, args.name)
        output.consume(take(ledger, choice))
    else:
        flags, params = _show_list(ledger, part)
        flags += "".join(f" --param {name}={shlex.quote(str(value))}" for name, value in params.items())
        say(f"Next: {puzzle.command('example', f'--part {part} {flags}')} takes it.")
        return
    say(f"Next: {puzzle.command('play')}")


def _show_list(ledger: Ledger, part: int) -> tuple[str, Mapping[str, object]]:
    """Show the blocks and the examples, and return the flags and parameters for the likeliest change."""
    found = list_examples(ledger, part)
    for row in found.blocks + found.examples:  # a long page must not push the examples off the screen
        say(*line_of(row, found, _WIDTH), 2)
    say(likely_line(found), indent=2)
    failed = [row.result for row in found.examples if row.part == part and row.result and row.result.failed]
    if failed and (proposal := find_parameters(ledger, failed[0])):
        say(f"{proposal.example.label}: {proposal.words}", "green", 2)
        return f"--name {shlex.quote(proposal.example.name)}", proposal.params
    for row in found.blocks:
        if row.draws or row.gives in found.answers[:1]:
            answer = f"--answer-block {row.draws}" if row.draws else f"--answer {shlex.quote(found.answers[0])}"
            return f"--block {row.block} {answer}", row.case.params
    return "--block N" if found.blocks else "--input FILE", {}
