import os
import threading
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from typing import NamedTuple

from aoc.commands import options
from aoc.errors import DayError, Interrupted, UserError
from aoc.puzzle import Puzzle
from aoc.registry import ALL
from aoc.report.lines import Lines, label_of
from aoc.report.output import Output
from aoc.report.progress import progress
from aoc.report.terminal import duration, emit, paint, say
from aoc.results import Case, Result
from aoc.runner.cases import Day, compared
from aoc.runner.worker import Settings, Worker, exit_on_termination
from aoc.workspace import selection
from aoc.workspace.documents import load_answers, load_examples
from aoc.workspace.inputs import load_input
from aoc.workspace.layout import Workspace

JSON: dict[str, object] = {"results": []}
EXAMPLES = """\
examples:
  python -m aoc check                          every day, offline
  python -m aoc check 2021 --jobs 1            one year, one day at a time
  python -m aoc check 2021 4 --variant turns   one variant, even a slow one
"""


class _Findings(NamedTuple):
    """One day's, filled in as they come so that Ctrl-C loses none."""

    rows: list[Result]
    faults: list[UserError]


def configure(parser: ArgumentParser) -> None:
    options.add_days(parser, "every day")
    options.add_variant(parser, ALL)
    options.add_timeout(parser)
    parser.add_argument(
        "--jobs", type=options.count, metavar="N", help="days at once (default: one for each CPU)"
    )


def main(args: Namespace, output: Output) -> None:
    workspace, config = options.open_workspace()
    found = {puzzle: _Findings([], []) for puzzle in selection.written_days(workspace, config, args.days)}
    settings = Settings(args.timeout or config.timeout, silent=not output.as_json)
    stop = threading.Event()

    def abandon_if_stopped() -> None:
        if stop.is_set():
            raise KeyboardInterrupt

    def check(puzzle: Puzzle) -> bool:
        with Worker(workspace, puzzle, settings, abandon_if_stopped) as worker:
            return _check_day(workspace, puzzle, worker, args.variant, found[puzzle])

    exit_on_termination()
    pool = ThreadPoolExecutor(args.jobs or os.cpu_count())
    futures: list[Future[bool]] = []
    try:
        with progress("Checking", len(found)) as advance:
            futures.extend(pool.submit(check, puzzle) for puzzle in found)
            for _ in as_completed(futures):
                advance()
    except KeyboardInterrupt:
        stop.set()
        pool.shutdown(cancel_futures=True)
        places = (future.exception() for future in futures if not future.cancelled())
        raise Interrupted("\n".join(str(place) for place in places if place and str(place))) from None
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
        _report(found, output)
    if not any([future.result() for future in futures]):  # noqa: C419  (every failure must surface)
        raise UserError(
            f"None of these days has a variant `{args.variant}`. Leave out `--variant` to check all."
        )


def _check_day(workspace: Workspace, puzzle: Puzzle, worker: Worker, variant: str, found: _Findings) -> bool:
    """Returns False if the day has no such variant."""
    try:
        day = Day(puzzle, worker)
    except DayError as error:
        found.rows.append(Result(puzzle, "error", detail=str(error)))
        return True
    for case in _cases(workspace, day, found.faults):
        for part in case.parts_among(puzzle.parts):
            found.rows.extend(
                compared([day.result(case, part, name) for name in day.due(case, part, variant)])
            )
    return day.has_variant(variant)


def _cases(workspace: Workspace, day: Day, faults: list[UserError]) -> Iterator[Case]:
    """A faulty file is noted, and the others are still checked."""
    try:
        yield from load_examples(workspace, day.puzzle, day.outline.parameters)
    except UserError as error:
        faults.append(error)
    for path in workspace.input_files(day.puzzle):
        try:
            if load_answers(workspace, path):
                yield load_input(workspace, path)
        except UserError as error:
            faults.append(error)


def _report(found: dict[Puzzle, _Findings], output: Output) -> None:
    for puzzle, (rows, faults) in found.items():
        output.add(*rows)
        bad = [row for row in rows if row.failed]
        mark = paint("✗", "red") if bad or faults else paint("✓", "green") if rows else paint("-", "dim")
        time = duration(sum(row.seconds or 0 for row in rows)) if rows else ""
        emit(f"{mark} {puzzle!s:11}  {paint(f'{time:>8}', 'dim')}  {_tally(rows)}")
        lines = Lines(map(label_of, bad), (row.variant for row in bad if row.variant))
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
