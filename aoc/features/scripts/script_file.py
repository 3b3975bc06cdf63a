"""One try of a script on a case, in a process of its own: what it was fed, and what it printed."""

import os
import sys
from _thread import start_new_thread
from collections.abc import Collection, Sequence
from contextlib import ExitStack, chdir, suppress
from functools import partial
from pathlib import Path
from threading import Event
from time import perf_counter
from typing import NamedTuple

from aoc.errors import Failure
from aoc.features.scripts import redirecting
from aoc.features.scripts.execution import Behind, Curtain, ScriptCode, execute, swap
from aoc.features.scripts.facts import use_stand_in, write_facts
from aoc.features.scripts.feeding import Feed
from aoc.features.scripts.input_name import running_modules
from aoc.features.scripts.own_package import aliased, own_package_first
from aoc.features.scripts.printed import Capture, Line
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.runner import audit, debugging
from aoc.runner.messages import Apart
from aoc.workspace.layout import Workspace

DISREGARDED = -1.0  # in place of the time of a print that cannot be an answer


class Outcome(NamedTuple):
    """What a try sends home."""

    lines: list[Line]
    held: list[tuple[bool, str]]  # as `Curtain.held` gives it
    seconds: float
    failure: Failure | None
    missed: str | None  # the file whose absence ended it
    is_taken: bool
    is_debugged: bool
    displaced: list[Path]
    left: set[Path]
    written: set[Path]
    leftovers: Collection[Path] = ()  # what it has read of the files that a discarded try wrote


class Try(NamedTuple):
    """All that is settled before the script starts."""

    workspace: Workspace
    puzzle: Puzzle
    case: Case
    source: ScriptCode
    arguments: Sequence[str]
    start: Path  # the folder that it runs in
    feed: Feed
    other_files: Collection[str]  # the other part's
    debug_after: float  # a failure after so many seconds is left for the debugger
    is_seen: bool  # whether anybody sees what it prints

    def run(self, apart: Apart) -> Outcome:
        """Prepare what we can in this process, where the caches are warm, and run the script in another."""
        write_facts(self.workspace, self.puzzle, self.source.file, self.feed)
        package = aliased(".".join(self.source.file.relative_to(self.workspace.root).parts[:-1]))
        outcome: Outcome = apart(partial(self._run, package))
        return outcome

    def _run(self, package: str) -> Outcome:
        curtain, is_over, feed, failure, missed = Curtain(), Event(), self.feed, None, None

        def elapsed() -> float:
            """The other part's file prints its own answer as it is imported."""
            is_other = self.other_files and any(
                frame.f_code.co_filename in self.other_files for frame in running_modules()
            )
            return perf_counter() - started if feed.is_taken() and not is_other else DISREGARDED

        capture, started = Capture(Behind(curtain, sys.stdout), elapsed), perf_counter()
        try:
            with ExitStack() as undo:
                keyboard = self._set_up(undo)
                if self.is_seen:
                    start_new_thread(curtain.lift_unless, (is_over,))  # `threading` would show it to the script
                    undo.callback(is_over.set)
                with own_package_first(self.workspace), audit.heard():
                    started = perf_counter()
                    execute(self.source, package, capture.stream(), curtain, keyboard)
        except BaseException as error:
            if (
                isinstance(error, KeyboardInterrupt)
                or debugging.is_quit(error)
                or perf_counter() - started >= self.debug_after
            ):
                curtain.lift()
                raise
            failure = debugging.failure_of(error, self.workspace)
            missed = str(error.filename) if isinstance(error, FileNotFoundError) else None
        return Outcome(
            capture.lines(),
            curtain.held(),
            perf_counter() - started,
            failure,
            missed,
            feed.is_taken(),
            curtain.is_debugged,
            [path for path in feed.displaced if path != feed.argument],
            feed.left,
            feed.written,
        )

    def _set_up(self, undo: ExitStack) -> int:
        """Set the process up for the script, and return the standard input that ours has displaced."""
        keyboard, copy = os.dup(0), self.feed.copy("stdin")
        undo.callback(os.close, keyboard)
        undo.callback(os.dup2, keyboard, 0)
        with Path(copy).open("rb") as stdin:
            os.dup2(stdin.fileno(), 0)
        undo.callback(_finish, self.feed)
        self.feed.opened(copy, 0)
        swap(undo, vars(sys), "stdin", open(0, encoding="utf-8", closefd=False))  # noqa: SIM115
        sys.argv = [str(self.source.file), *self.arguments]
        undo.enter_context(chdir(self.start))
        use_stand_in(undo, self.case, self.feed.folder)
        swap(undo, vars(redirecting), "feed", self.feed)
        return keyboard


def _finish(feed: Feed) -> None:
    """Do what the end of an interpreter would, and what the next case needs where there is no fork."""
    for output in feed.outputs:
        with suppress(Exception):  # most are closed, or gone
            output().flush()
    feed.close()
    if multiprocessing := sys.modules.get("multiprocessing"):
        for process in multiprocessing.active_children():
            process.kill()
    if fileinput := sys.modules.get("fileinput"):
        fileinput.close()
    if logging := sys.modules.get("logging"):  # or `basicConfig` would do nothing
        logging.root.handlers[:] = [each for each in logging.root.handlers if type(each).__module__ != "logging"]
