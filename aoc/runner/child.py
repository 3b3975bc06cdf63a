"""The far end of a `Worker`: a `LocalRunner` that answers over a pipe."""

import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from time import monotonic
from types import FrameType
from typing import Any, NamedTuple

from aoc import signals
from aoc.errors import OUT_OF_MEMORY, DayError, Interrupted
from aoc.puzzle import Puzzle
from aoc.runner import children, lifeline
from aoc.runner.interpreter import IS_PYPY
from aoc.runner.local import LocalRunner
from aoc.runner.messages import Debugging, Job, Progress, Read, Settings, Show, Unwatched
from aoc.workspace.layout import Workspace

IMPORT_SECONDS = 5  # at the least: a short limit on parts should not stop a day from importing NumPy


class Describe(NamedTuple):
    puzzle: Puzzle


class Generate(NamedTuple):
    rng: object
    size: int


class Ties(NamedTuple):
    """What a child shares with its parent."""

    pipe: Any
    lifeline: Any  # a pipe that closes when the parent ends
    dump_file: Path  # for the stack, in a folder that the parent removes
    deadline: Any  # a number: when the parent stops us, by its `signals.monotonic`. 0 is never
    suspended: Any  # a number: the seconds that the parent has spent suspended
    running: Any  # a number: the process that is running a part, which may be a forked copy of ours. 0 is none


Request = Describe | Job | Generate


class Child:
    """It answers requests until its parent goes."""

    def __init__(self, ties: Ties, workspace: Workspace, puzzle: Puzzle, settings: Settings) -> None:
        workspace.prepare_process()
        self._ties = ties
        self._workspace = workspace
        # The parent sees to memory.
        self._settings = settings._replace(progress_display=self._timed, memory=0, suspended=self._suspended)
        self._progress_display = settings.progress_display
        self._sending = threading.Lock()
        self._pid = os.getpid()
        self._dump = os.open(ties.dump_file, os.O_WRONLY | os.O_APPEND)
        children.scratch = ties.dump_file.parent
        self._runner = LocalRunner(workspace, puzzle, self._settings, self._hear)
        self._detach()
        self._connect_streams()

    @classmethod
    def main(cls, ties: Ties, workspace: Workspace, puzzle: Puzzle, settings: Settings) -> None:
        child = cls(ties, workspace, puzzle, settings)
        with suppress(EOFError, OSError, KeyboardInterrupt):  # the parent has gone; on Windows its Ctrl-C is ours too
            try:
                while True:
                    child._take(ties.pipe.recv())
            except MemoryError:  # the rest of the request is still in the pipe, so this is the end
                child._send(DayError(OUT_OF_MEMORY))

    def _take(self, request: Request) -> None:
        self._send(self._answer(request))

    def _answer(self, request: Request) -> object:
        self._start_timer(self._settings.timeout and max(self._settings.timeout, IMPORT_SECONDS))
        try:
            match request:
                case Describe(puzzle):
                    self._runner = LocalRunner(self._workspace, puzzle, self._settings, self._hear)
                    return self._runner.outline()
                case Job():
                    return self._runner.run(request)
                case Generate(rng, size):
                    self._runner.outline()  # the import of its libraries has its own limit
                    self._start_timer(self._settings.timeout)
                    return self._runner.generate(rng, size)
        except DayError as error:
            return error
        except KeyboardInterrupt as where:
            return Interrupted(str(where))
        finally:
            self._start_timer(None)

    def _hear(self, message: object) -> None:
        if isinstance(message, Debugging):
            self._start_timer(None)  # the one place that lifts the timeout for a debugger
        elif isinstance(message, Read | Unwatched | Progress):
            self._send(message)
        elif os.getpid() == self._pid:  # a probe's own may be too large to go at once, so a stop must wait for it
            with signals.deferred() if threading.current_thread() is threading.main_thread() else nullcontext():
                self._send(message)

    def _send(self, message: object) -> None:
        with self._sending:  # the monitor's thread sends too
            self._ties.pipe.send(message)

    @contextmanager
    def _timed(self, job: Job) -> Iterator[Show | None]:
        """The part's own time starts here, once the day has been imported."""
        self._start_timer(self._settings.timeout)
        self._pid = self._ties.running.value = os.getpid()
        try:
            with self._progress_display(job) if self._progress_display else nullcontext() as display:
                yield display
        finally:
            self._ties.running.value = 0

    def _suspended(self) -> float:
        return float(self._ties.suspended.value)

    def _start_timer(self, seconds: float | None) -> None:
        suspended = self._suspended()  # first: a suspension just after this line then makes nothing late
        self._ties.deadline.value = monotonic() - suspended + seconds if seconds else 0
        if sys.platform == "win32":  # no signal can ask for the stack there, so it is left behind in good time
            if seconds:
                faulthandler.dump_traceback_later(seconds * 0.9, file=self._dump)
            else:
                faulthandler.cancel_dump_traceback_later()

    def _detach(self) -> None:
        """Lead a process group, to be killed as one, and leave a stack behind on a crash."""
        multiprocessing.set_start_method(None, force=True)  # a day's Pool starts as it would in a script
        faulthandler.enable(self._dump, all_threads=False)  # 3.15 gives up on them all if one is just starting
        if sys.platform != "win32":
            os.setsid()
            if IS_PYPY:  # its faulthandler gives the line of each `def`
                signal.signal(signal.SIGUSR1, self._dump_stack)
            else:
                faulthandler.register(signal.SIGUSR1, self._dump, chain=True)  # and then the signal ends us
        lifeline.end_with(self._ties.lifeline)

    def _dump_stack(self, _: int, frame: FrameType | None) -> None:
        """In the words of `faulthandler`."""
        lines = []
        while frame:
            lines.append(f'File "{frame.f_code.co_filename}", line {frame.f_lineno} in {frame.f_code.co_name}\n')
            frame = frame.f_back
        os.write(self._dump, "".join(lines[:100]).encode(errors="replace"))
        os._exit(1)

    def _connect_streams(self) -> None:
        null = os.open(os.devnull, os.O_RDWR)
        if self._settings.silent:
            os.dup2(null, 1)
            os.dup2(null, 2)
        if sys.platform == "win32":  # a console's stream can write to nothing else, and others have an old code page
            for descriptor, name in (1, "stdout"), (2, "stderr"):
                reopened = open(descriptor, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
                vars(sys).update({name: reopened, f"__{name}__": reopened})
        for stream in (sys.stdout, sys.stderr):
            stream.reconfigure(errors="backslashreplace", line_buffering=True)  # type: ignore[union-attr]
        if self._settings.interactive:
            sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        else:
            os.dup2(null, 0)
