"""One try of a script on a case, in a process of its own: what it was fed, and what it printed."""

import os
import pickle
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from time import perf_counter
from types import FrameType
from typing import BinaryIO, NamedTuple

from aoc.errors import Failure
from aoc.features.scripts import redirecting
from aoc.features.scripts.execution import Behind, Curtain, ScriptCode, execute, swap
from aoc.features.scripts.facts import aocd_for
from aoc.features.scripts.feeding import VARIABLE, Feed
from aoc.features.scripts.own_package import aliased, own_package_first
from aoc.features.scripts.printed import Capture, Line
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.runner import audit, debugging
from aoc.runner.messages import Apart
from aoc.runner.tracebacks import describe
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
    scratch: Path
    feed: Feed
    other_files: Collection[str]  # the other part's
    debug_after: float  # a failure after so many seconds is left for the debugger
    is_seen: bool  # whether anybody sees what it prints

    def run(self, apart: Apart) -> Outcome:
        """Prepare what we can in this process, where the caches are warm, and run the script in another."""
        with aocd_for(self.workspace, self.puzzle, self.case, self.source.file, self.scratch):
            os.environ[VARIABLE] = str(self.scratch / "feed")
            Path(os.environ[VARIABLE]).write_bytes(pickle.dumps((str(self.source.file), self.feed)))
            package = aliased(".".join(self.source.file.relative_to(self.workspace.root).parts[:-1]))
            with Path(self.feed.copy("stdin")).open("rb") as stdin:
                outcome: Outcome = apart(lambda: self._run(package, stdin))
        return outcome

    def _run(self, package: str, stdin: BinaryIO) -> Outcome:
        curtain, feed, failure, missed = Curtain(), self.feed, None, None

        def elapsed() -> float:
            counts = feed.is_taken() and not self._is_in_other_file(sys._getframe())
            return perf_counter() - started if counts else DISREGARDED

        capture, started = Capture(Behind(curtain, sys.stdout), elapsed), perf_counter()
        patience = curtain.lifted_if_slow() if self.is_seen else nullcontext()
        try:
            with self._fed(stdin) as keyboard, own_package_first(self.workspace), patience, audit.heard():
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
            failure = describe(error, self.workspace)
            failure = failure._replace(hint=failure.hint or debugging.hint(error, self.workspace) or "")
            missed = str(error.filename) if isinstance(error, FileNotFoundError) else None
        displaced = [path for path in feed.displaced if path != feed.argument]
        told = perf_counter() - started, failure, missed, feed.is_taken(), curtain.is_debugged
        return Outcome(capture.lines(), curtain.held(), *told, displaced, feed.left, feed.written)

    @contextmanager
    def _fed(self, stdin: BinaryIO) -> Iterator[int]:
        """Set the process up for the script, and yield the standard input that ours has displaced."""
        feed, file = self.feed, self.source.file
        with ExitStack() as undo:
            keyboard = os.dup(0)
            undo.callback(os.close, keyboard)
            undo.callback(os.dup2, keyboard, 0)
            os.dup2(stdin.fileno(), 0)
            undo.callback(_finish, feed)
            feed.opened(stdin.name, 0)
            swap(undo, vars(sys), "stdin", open(0, encoding="utf-8", closefd=False))  # noqa: SIM115
            sys.argv = [str(file), *self.arguments]
            undo.callback(os.chdir, Path.cwd())
            os.chdir(self.start)
            swap(undo, vars(redirecting), "feed", feed)
            yield keyboard

    def _is_in_other_file(self, frame: FrameType | None) -> bool:
        """Whether the other part's file is being imported, and so prints its own answer."""
        while frame and self.other_files:
            if frame.f_code.co_name == "<module>" and frame.f_code.co_filename in self.other_files:
                return True
            frame = frame.f_back
        return False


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
