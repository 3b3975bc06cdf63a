"""The far end of a `Worker`: a `LocalRunner` that answers over a pipe, under a timer."""

import faulthandler
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from aoc.errors import DayError
from aoc.puzzle import Puzzle
from aoc.runner.local import LocalRunner
from aoc.runner.protocol import Around, Task
from aoc.workspace.layout import Workspace


class Settings(NamedTuple):
    timeout: float
    silent: bool = False  # discard what the day prints
    attended: bool = False  # give the day our standard input, for `input()` and `breakpoint()`
    around: Around = nullcontext

    @property
    def import_timeout(self) -> float:
        """A short limit on parts should not stop a day from importing NumPy."""
        return max(self.timeout, 5)


def serve(pipe: Any, workspace: Workspace, settings: Settings, dump_file: Path) -> None:
    dump = os.open(dump_file, os.O_WRONLY)
    _detach(dump)
    _connect_streams(settings)

    def start_timer(seconds: float) -> None:
        # Its thread needs no GIL, so it fires even inside one endless C call.
        faulthandler.dump_traceback_later(seconds, exit=True, file=dump)

    @contextmanager
    def around(task: Task) -> Iterator[None]:
        start_timer(settings.timeout)
        with settings.around(task):
            yield

    @lru_cache(maxsize=1)
    def runner_for(puzzle: Puzzle) -> LocalRunner:
        return LocalRunner(workspace, puzzle, around)

    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            puzzle, method, arguments = pipe.recv()
            start_timer(settings.import_timeout)
            try:
                reply = getattr(runner_for(puzzle), method)(*arguments)
            except DayError as error:
                reply = error
            except KeyboardInterrupt as error:  # the user's Ctrl-C goes to the parent, so this is the day's
                reply = DayError(f"{error}\nKeyboardInterrupt")
            faulthandler.cancel_dump_traceback_later()
            for stream in (sys.stdout, sys.stderr):
                with suppress(ValueError):  # the day closed it
                    stream.flush()
            pipe.send(reply)


def _detach(dump: int) -> None:
    """Lead a process group, to be killed as one, and leave a stack behind on a crash."""
    multiprocessing.set_start_method(None, force=True)  # a day's Pool starts as it would in a script
    faulthandler.enable(dump)
    if sys.platform != "win32":
        os.setsid()
        faulthandler.register(signal.SIGUSR1, dump)


def _connect_streams(settings: Settings) -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace", line_buffering=True)  # type: ignore[union-attr]
    null = os.open(os.devnull, os.O_RDWR)
    if settings.silent:
        os.dup2(null, 1)
        os.dup2(null, 2)
    if settings.attended:
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.breakpointhook = _untimed_breakpoint
    else:
        os.dup2(null, 0)


def _untimed_breakpoint() -> None:
    import pdb

    faulthandler.cancel_dump_traceback_later()
    pdb.Pdb().set_trace(sys._getframe(1))
