import re
import threading
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import watchfiles

from aoc.commands import options, run
from aoc.errors import AocError
from aoc.flow.day_run import DayRun
from aoc.puzzle import Puzzle
from aoc.report.output import Output
from aoc.report.terminal import complain, is_terminal, say
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker, exit_on_termination
from aoc.workspace import selection
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import Workspace, puzzle_at

EXAMPLES = """\
examples:
  python -m aoc watch 2021 4              it never submits: `run` does
  python -m aoc watch 2021 4 --examples   only the examples
"""


class _Saved(Exception):
    """The run that is going is out of date."""


def configure(parser: ArgumentParser) -> None:
    run.add_choices(parser)
    options.add_timeout(parser)


def main(args: Namespace, output: Output) -> None:
    workspace = open_workspace()
    puzzle = selection.one_day(workspace, args.days, written=True)
    selection.parts_of(puzzle, args.part)
    exit_on_termination()
    with _watching(workspace, puzzle) as saved:

        def abandon_if_saved() -> None:
            if saved.is_set():
                raise _Saved

        while True:
            saved.clear()
            print("\x1b[H\x1b[2J" if is_terminal() else "\n", end="", flush=True)
            try:
                timeout = args.timeout or open_workspace().config.timeout
                settings = Settings(timeout, attended=True, around=run.indicator())
                with Worker(workspace, puzzle, settings, abandon_if_saved) as worker:
                    DayRun(workspace, run.chosen_plan(args), output)(puzzle, worker)
            except _Saved:
                continue
            except (AocError, OSError) as error:
                complain(str(error))
            say(f"{time.strftime('%X')} Watching; Ctrl-C leaves. {puzzle.command('run')} submits.", "dim")
            while not saved.wait(1):  # in steps, since Windows cannot interrupt an endless wait
                pass


@contextmanager
def _watching(workspace: Workspace, puzzle: Puzzle) -> Iterator[threading.Event]:
    """Yields an event that each save sets. Folders are watched, so a save by rename counts."""
    ready, saved, stop = threading.Event(), threading.Event(), threading.Event()
    failures: list[OSError] = []
    folders = workspace.days, workspace.inputs
    workspace.guard(workspace.input_file(puzzle))
    workspace.input_file(puzzle).parent.mkdir(exist_ok=True)

    def watch() -> None:
        try:
            for changes in watchfiles.watch(
                *folders,
                watch_filter=lambda _, path: _matters(Path(path), workspace, puzzle),
                step=20,
                stop_event=stop,
                rust_timeout=20,
                yield_on_timeout=True,
            ):
                ready.set()
                if changes:
                    saved.set()
        except OSError as error:
            failures.append(error)
            ready.set()

    thread = threading.Thread(target=watch, daemon=True)
    thread.start()
    try:
        ready.wait()
        if failures:
            raise failures[0]
        yield saved
    finally:
        stop.set()
        thread.join()


def _matters(path: Path, workspace: Workspace, puzzle: Puzzle) -> bool:
    own = workspace.day_file, workspace.examples_file, workspace.input_file, workspace.answers_file
    if any(path in (file(puzzle), file(puzzle).resolve()) for file in own):
        return True
    if path.suffix != ".py" or path.name.startswith("."):
        return False
    if puzzle_at(path) is None:
        return True
    # Another day is shared code only if this day, or shared code, imports it.
    importers = [workspace.day_file(puzzle), *(file for file in workspace.days.rglob("*.py") if not puzzle_at(file))]
    with suppress(OSError):
        pattern = rf"import\b.*{path.stem}|{path.stem}\s+import".encode()
        return any(re.search(pattern, file.read_bytes()) for file in importers)
    return False
