"""The far end of a `Worker`: a `LocalRunner` that answers over a pipe, under a timer."""

import faulthandler
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from aoc.errors import OUT_OF_MEMORY, DayError
from aoc.puzzle import Puzzle
from aoc.runner.local import LocalRunner
from aoc.runner.messages import Attempt, Job, Outline, Read, Settings
from aoc.workspace.layout import Workspace

IMPORT_SECONDS = 5  # at the least: a short limit on parts should not stop a day from importing NumPy


class Describe(NamedTuple):
    puzzle: Puzzle


class Generate(NamedTuple):
    rng: object
    size: int


class Timer(NamedTuple):
    """Sent while the day runs: how long it has from now, or None under a debugger."""

    seconds: float | None


Request = Describe | Job | Generate
Message = Timer | Read | Outline | Attempt | str | DayError


class Child:
    def __init__(self, pipe: Any, workspace: Workspace, puzzle: Puzzle, settings: Settings, dump_file: Path) -> None:
        self._pipe = pipe
        self._workspace = workspace
        self._settings = settings
        self._dump = os.open(dump_file, os.O_WRONLY)
        self._runner = LocalRunner(workspace, puzzle, self._around, self._pipe.send)
        self._detach()
        self._connect_streams()
        with suppress(EOFError, OSError):  # the parent has gone
            while True:
                try:
                    pipe.send(self._answer(pipe.recv()))
                except MemoryError:
                    pipe.send(DayError(OUT_OF_MEMORY))
                    return  # the rest of the request is still in the pipe

    def _answer(self, request: Request) -> Message:
        self._start_timer(self._settings.timeout and max(self._settings.timeout, IMPORT_SECONDS))
        try:
            match request:
                case Describe(puzzle):
                    self._runner = LocalRunner(self._workspace, puzzle, self._around, self._pipe.send)
                    return self._runner.outline()
                case Job():
                    return self._runner.run(request)
                case Generate(rng, size):
                    self._runner.outline()  # the import has its own limit
                    self._start_timer(self._settings.timeout)
                    return self._runner.generate(rng, size)
        except DayError as error:
            return error
        except KeyboardInterrupt as error:  # the user's Ctrl-C goes to the parent, so this is the day's
            return DayError(f"{error}\nKeyboardInterrupt")
        finally:
            faulthandler.cancel_dump_traceback_later()

    @contextmanager
    def _around(self, job: Job) -> Iterator[None]:
        self._start_timer(self._settings.timeout)
        with self._settings.around(job):
            yield

    def _start_timer(self, seconds: float | None) -> None:
        self._pipe.send(Timer(seconds))
        if seconds:  # its thread needs no GIL, so it fires even inside one endless C call
            faulthandler.dump_traceback_later(seconds, exit=True, file=self._dump)
        else:
            faulthandler.cancel_dump_traceback_later()

    def _detach(self) -> None:
        """Lead a process group, to be killed as one, and leave a stack behind on a crash."""
        multiprocessing.set_start_method(None, force=True)  # a day's Pool starts as it would in a script
        faulthandler.enable(self._dump)
        if sys.platform != "win32":
            os.setsid()
            faulthandler.register(signal.SIGUSR1, self._dump)

    def _connect_streams(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            stream.reconfigure(errors="backslashreplace", line_buffering=True)  # type: ignore[union-attr]
        null = os.open(os.devnull, os.O_RDWR)
        if self._settings.silent:
            os.dup2(null, 1)
            os.dup2(null, 2)
        if self._settings.attended:
            sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
            sys.breakpointhook = self._untimed_breakpoint
        else:
            os.dup2(null, 0)

    def _untimed_breakpoint(self) -> None:
        import pdb

        self._start_timer(None)
        pdb.Pdb().set_trace(sys._getframe(1))
