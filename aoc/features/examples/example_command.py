import shlex
from argparse import ArgumentParser, Namespace

from aoc.cli import options
from aoc.cli.output import Output
from aoc.cli.terminal import say
from aoc.errors import UserError
from aoc.events import Opened
from aoc.features.examples.changing import Choice, part_in_hand, remove, take
from aoc.features.examples.listing import ExampleList, list_examples
from aoc.features.examples.report import show_example_list
from aoc.submit.ledger import open_ledger
from aoc.workspace import documents, selection

EXAMPLES = """\
  python -m aoc example                        list the page's blocks and the examples, and try your code
  python -m aoc example --block 4              take one, with the answer that was scraped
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
        show_example_list(found := list_examples(ledger, part))
        say(f"Next: {puzzle.command('example', f'--part {part} {_likeliest_flags(found)}')} takes it.")
        return
    say(f"Next: {puzzle.command('play')}")


def _likeliest_flags(found: ExampleList) -> str:
    best = min(found.gives, key=lambda number: found.answers.index(found.gives[number]), default=None)
    if found.proposal:
        params = (f"--param {name}={value}" for name, value in found.proposal.params.items())
        return " ".join(["--name", shlex.quote(found.proposal.example.name), *params])
    if found.draws:
        number = min(found.draws)
        return f"--block {number} --answer-block {found.draws[number]}"
    if best:
        return f"--block {best} --answer {shlex.quote(found.gives[best])}"
    return "--block N" if found.blocks else "--input FILE"
