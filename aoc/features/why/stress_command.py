import random
from argparse import ArgumentParser, Namespace
from contextlib import closing

from rich.status import Status

from aoc.cli import options
from aoc.cli.output import Output
from aoc.cli.terminal import say
from aoc.day.registry import ALL
from aoc.errors import DayError, UserError
from aoc.features.why.counterexample import Counterexample
from aoc.features.why.explaining import save_draft
from aoc.features.why.report import how_to_vary, show_answers
from aoc.results import Case
from aoc.run.day import HOW_TO_GENERATE, Day
from aoc.runner.local import LocalRunner
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.workspace import selection
from aoc.workspace.day_files import DayFiles

JSON: dict[str, object] = {"tried": 0, "counterexample": None, "seed": None}
EXAMPLES = """\
  python -m aoc stress 2021 4                    look for a disagreement
  python -m aoc stress 2021 4 --seed 7 --save    repeat a search, and keep what it finds
"""


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser)
    options.add_part(parser)
    options.add_limits(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="repeat a search (default: a new one)")
    parser.add_argument("--tries", type=options.count, default=500, metavar="N", help="inputs (default: 500)")
    budget = "give up the search after this long (default: 30)"
    parser.add_argument("--budget", type=options.seconds, default=30.0, metavar="SECONDS", help=budget)
    parser.add_argument("--save", action="store_true", help="add the input to the examples, as a draft")


def main(args: Namespace, output: Output) -> None:
    try:
        from hypothesis.configuration import set_hypothesis_home_dir

        from aoc.features.why.stress import StressSearch
    except Exception as error:  # as on some versions of PyPy
        cause = f"{type(error).__name__}: {error}".splitlines()[0]
        raise UserError(
            f"`stress` needs Hypothesis, which this Python cannot import ({cause}). Use CPython, or try `why`."
        ) from None

    workspace = selection.workspace_for(args.days)
    puzzle = selection.one_day(workspace, args.days, written=True)
    seed = output.fields["seed"] = random.randrange(10**6) if args.seed is None else args.seed
    set_hypothesis_home_dir(workspace.notes / "cache" / "hypothesis")
    say(f"{puzzle}, seed {seed}", "bold")
    settings = options.batch(args, workspace.config, silent=not output.as_json)
    with closing(Worker(workspace, puzzle, settings)) as worker:
        day = Day(worker, None)
        parts = _comparable(day, selection.parts_of(puzzle, args.part))
        generate = LocalRunner(workspace, puzzle, Settings()).generate
        search = StressSearch(day, generate, parts, args.timeout or workspace.config.timeout)
        try:
            with Status("Searching"):
                search.run(seed, args.tries, args.budget)
        finally:
            output.fields["tried"] = search.tried

    if found := search.found:
        output.fields["counterexample"] = found.as_json()
        output.raise_code(1)
        _show(found, search.tried)
        if args.save:
            output.consume(save_draft(DayFiles(workspace, puzzle), found, Case("example", "stress", found.input)))
        else:
            say(f"Next: {puzzle.command('stress', f'--seed {seed} --save')} keeps it as an example.")
    elif search.compared:
        say(f"✓ The variants agree on {search.tried} inputs.", "green", indent=2)
    else:
        cause = f" The last error:\n{search.last_error}" if search.last_error else ""
        raise DayError(f"Nothing was compared: no two variants answered any input. Check the generator.{cause}")


def _comparable(day: Day, asked: list[int]) -> list[int]:
    parts = [part for part in asked if len(day.variants(part, ALL, slow=True)) > 1]
    lacks = [] if day.outline.has_generator else [f"{day.puzzle} has no generator. {HOW_TO_GENERATE}"]
    if not parts:
        lacks.append(f"{day.puzzle} has no second variant to compare with. {how_to_vary(asked[0])}")
    if not day.outline.has_generator:
        lacks.append(f"{day.puzzle.command('why')} needs no generator: it cuts your own input down.")
    if lacks:
        raise UserError("\n\n".join(lacks))
    return parts


def _show(found: Counterexample, tried: int) -> None:
    what = "A variant hangs on this input (not shrunk)" if found.hangs else "The variants disagree on this input"
    say(f"✗ Part {found.part}, try {tried}. {what}:\n", "red", indent=2)
    say(f"{found.input}\n", indent=4)
    show_answers(found)
