import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from aoc.commands import options
from aoc.errors import UserError
from aoc.flow.verdicts import Verdicts, applied
from aoc.puzzle import Puzzle
from aoc.report.lines import Lines
from aoc.report.output import Output
from aoc.report.terminal import say
from aoc.results import Case, Result, Submission
from aoc.site.client import Site
from aoc.site.learning import look
from aoc.site.rules import Facts
from aoc.site.submitter import Settlement
from aoc.text import fingerprint
from aoc.workspace import selection
from aoc.workspace.documents import open_workspace, own_answers
from aoc.workspace.inputs import load_input
from aoc.workspace.last_run import load_last_run
from aoc.workspace.layout import Workspace

JSON: dict[str, object] = {"results": []}
EXAMPLES = """\
examples:
  python -m aoc submit 2021 4                           the answer that `run` held
  python -m aoc submit 2021 4 --part 2 --answer 1924    one worked out by hand
"""


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser)
    options.add_part(parser, "default: the first unsolved part")
    parser.add_argument("--answer", type=_one_line, metavar="TEXT", help="send this, not the last run's answer")


def main(args: Namespace, output: Output) -> None:
    workspace = open_workspace()
    puzzle = selection.one_day(workspace, args.days, written=False)
    puzzle.require_unlocked(time.time())
    parts = selection.parts_of(puzzle, args.part)
    site = Site()
    if len(parts) > 1 and not own_answers(workspace, puzzle):
        look(workspace, site, puzzle)  # part 1 may have been solved in the browser
    solved = own_answers(workspace, puzzle)
    # The same command given twice must not send part 1's answer as part 2.
    part = next((part for part in parts if part not in solved or solved[part] == args.answer), parts[-1])

    say(str(puzzle), "bold")
    if part in solved and args.answer is None:
        say(f"Nothing to send: {'it' if len(parts) > 1 else f'part {part}'} is solved already.", indent=2)
        return
    row, claim, source = _what_to_send(workspace, puzzle, part, args.answer)
    Lines().show(row, verdict=False)
    verdicts = Verdicts(workspace, site, puzzle, output)
    settlement = Settlement(None, solved[part]) if part in solved else verdicts.settle(claim, source, required=True)
    held = Submission("held", f"part {part} is solved already")
    row = applied(settlement._replace(submission=settlement.submission or held), row)
    output.add(row)
    verdicts.show(row)
    if part == 1 and row.status == "correct" and not puzzle.is_last:
        verdicts.point_to_part_2()


def _what_to_send(
    workspace: Workspace, puzzle: Puzzle, part: int, by_hand: str | None
) -> tuple[Result, Facts, str | None]:
    """Its row, its claim, and the fingerprint of the input that it was got from."""
    path = workspace.input_file(puzzle)
    row = Result(puzzle, "unverified", part, None, Case("input", path.name, ""), by_hand)
    if by_hand is not None:
        source = fingerprint(load_input(workspace, path).text) if path.exists() else None
        return row, Facts(part, by_hand, confirmed=True), source
    last = load_last_run(workspace, puzzle, part)
    if last is None:
        raise UserError(f"No answer for part {part} yet. Get one with {puzzle.command('run')}, or give `--answer`.")
    if not path.exists() or last.input != fingerprint(load_input(workspace, path).text):
        raise UserError(f"{path.name} has changed since the last answer. Get a new one with {puzzle.command('run')}.")
    row = row._replace(variant=last.variant, answer=last.answer, seconds=last.seconds, disputed=bool(last.dispute))
    return row, Facts(part, last.answer, dispute=last.dispute, confirmed=True), last.input


def _one_line(text: str) -> str:
    if not text.strip() or not text.strip().isprintable():
        raise ArgumentTypeError("give one line of text")
    return text.strip()
