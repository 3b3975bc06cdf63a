import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from aoc import files
from aoc.cli import options
from aoc.cli.output import Output
from aoc.cli.terminal import say, tracked
from aoc.day.registry import ALL
from aoc.errors import DayError, UserError
from aoc.features.bench import report as speeds
from aoc.features.bench.benchmark import Benchmark
from aoc.results import Result
from aoc.run.day import HOW_TO_GENERATE, Day
from aoc.runner.worker import Worker
from aoc.workspace import documents, selection
from aoc.workspace.day_files import DayFiles

JSON: dict[str, object] = {"results": []}
EXAMPLES = """\
  python -m aoc bench 2021 4                             its variants, side by side
  python -m aoc bench --save                             later: bench --compare
  python -m aoc bench 2021 4 --scale --plot growth.png   how the time grows
  python -m aoc bench 2021 --markdown                    a table for a README
"""
_PLOT_FORMATS = (".png", ".svg", ".pdf")

Row = TypeVar("Row")


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser, "every day")
    options.add_part(parser)
    options.add_variant(parser, ALL)
    options.add_limits(parser)
    options.add_input(parser)
    budget = "the time to spend on each part and variant (default: 1)"
    parser.add_argument("--budget", type=options.seconds, default=1.0, metavar="SECONDS", help=budget)
    parser.add_argument("--save", action="store_true", help="keep these times as the baseline")
    parser.add_argument("--compare", action="store_true", help="fail if a part is slower than the baseline")
    parser.add_argument("--scale", action="store_true", help="fit how time grows on generated inputs")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw the result: .png, .svg or .pdf")
    parser.add_argument("--markdown", action="store_true", help="print the table as Markdown")


def main(args: Namespace, output: Output) -> None:
    if args.plot and args.plot.suffix.lower() not in _PLOT_FORMATS:
        raise UserError(f"Cannot draw {args.plot}: end its name in one of {', '.join(_PLOT_FORMATS)}.")
    if args.plot and find_spec("matplotlib") is None:
        raise UserError(f"`--plot` needs matplotlib. Install it into our environment: {sys.prefix}")
    if args.scale and (args.save or args.compare):
        raise UserError("A baseline holds times, not exponents: run `--scale` without `--save` and `--compare`.")
    if args.scale:
        _scale(args, output)
    else:
        _time(args, output)


def _time(args: Namespace, output: Output) -> None:
    timings = _each_day(args, output, lambda bench: bench.timings(compare=args.compare, save=args.save))
    for timing in timings:
        median = timing.result.seconds if timing.samples else None
        figures = {"runs": len(timing.samples), "min": timing.min, "median": median, "peak": timing.peak}
        output.add(timing.result, **figures, baseline=timing.baseline)
        output.raise_code(int(timing.slower))
    speeds.show_timings(timings, markdown=args.markdown, compare=args.compare)
    timed = [timing for timing in timings if timing.samples]
    if args.plot and timed:
        from aoc.features.bench.plots import plot_timings

        files.replace(args.plot, plot_timings([timing.result for timing in timed], args.plot.suffix))
    if args.save and not args.markdown:
        saved = "Saved as the baseline. Next: `python -m aoc bench --compare`, after a change."
        say("The baseline is left as it was." if all(timing.slower for timing in timed) else saved)
    elif args.compare and timed and not any(timing.baseline for timing in timed):
        raise UserError("There is no baseline for these parts on these inputs. Save one with `bench --save`.")


def _scale(args: Namespace, output: Output) -> None:
    growths = _each_day(args, output, Benchmark.growths)
    for growth in growths:
        output.add(growth.result, exponent=growth.exponent, points=growth.points)
    speeds.show_growths(growths, markdown=args.markdown)
    if args.plot and (grown := [growth for growth in growths if growth.points]):
        from aoc.features.bench.plots import plot_growths

        files.replace(args.plot, plot_growths(grown, args.plot.suffix))


def _each_day(args: Namespace, output: Output, measure: Callable[[Benchmark], list[Row]]) -> list[Row]:
    workspace = selection.workspace_for(args.days)
    puzzles = selection.to_check(workspace, args.days)
    settings = options.batch(args, workspace.config, silent=not output.as_json)
    if args.input is not None and (len(puzzles) > 1 or args.scale):
        raise UserError("`--input` takes the place of one day's input: name one day, and leave out `--scale`.")
    given = documents.load_given(workspace, puzzles[0], args.input)
    if len(puzzles) == 1:
        selection.parts_of(puzzles[0], args.part)
    rows: list[Row] = []
    for puzzle in tracked(puzzles, "Timing"):
        parts = [part for part in puzzle.parts if args.part in (None, part)]
        try:
            with closing(Worker(workspace, puzzle, settings)) as worker:
                day = Day(worker, day_files := DayFiles(workspace, puzzle))
                if len(puzzles) == 1:
                    day.require_variant(args.variant, parts)
                rows += measure(Benchmark(day, day_files, parts, args.variant, args.budget, given))
        except UserError as error:
            output.take(error)
        except DayError as error:
            output.add(result := Result(puzzle, "error", failure=error.failure))
            speeds.show_problems([result])
    if not rows and not output.exit_code:
        if args.scale:
            raise UserError(f"Nothing to scale: that takes a generator. {HOW_TO_GENERATE}")
        raise UserError("Nothing to time: no input, generator or example fits. Fetch the input with `run`.")
    return rows
