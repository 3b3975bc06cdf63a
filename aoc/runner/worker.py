"""Running a day in a process of its own, which can hang, crash or exit without taking us along."""

import atexit
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, TypeVar

import psutil

from aoc.errors import DayError, DebuggerQuit, Interrupted
from aoc.puzzle import Puzzle
from aoc.runner import child, tracebacks
from aoc.runner.child import Describe, Generate, Libraries, Preload, Request, Timer
from aoc.runner.messages import Attempt, Job, Outline, Read, Settings
from aoc.signals import exit_on_termination
from aoc.workspace.layout import Workspace

Reply = TypeVar("Reply")

_POLL_SECONDS = 0.02

# A fork server is quicker than a new interpreter and, unlike a plain fork, is safe beside threads.
if sys.platform == "win32":
    _CONTEXT = multiprocessing.get_context("spawn")
else:
    _CONTEXT = multiprocessing.get_context("forkserver")
    _CONTEXT.set_forkserver_preload([child.__name__, "multiprocessing.popen_forkserver", "pkgutil", "resource"])
_BOOKKEEPING = threading.Lock()  # multiprocessing polls every child on each start, and is not thread-safe


class _Timeout(DayError):
    pass


class Worker:
    """A runner with a timeout. `poll` is called while it waits, and may raise to abandon the work."""

    def __init__(
        self, workspace: Workspace, puzzle: Puzzle, settings: Settings, poll: Callable[[], None] = lambda: None
    ) -> None:
        self.workspace = workspace
        self.puzzle = puzzle
        self.settings = settings
        self._poll = poll
        self.sources: dict[Path, str] = {}
        self.libraries: list[str] = []  # the installed modules that have been imported in it
        self._process: Any = None
        self._second_hand = False
        exit_on_termination()

    def switch_to(self, puzzle: Puzzle) -> None:
        """Take on another day in the same process, as starting one costs more than a quick day does."""
        self.puzzle = puzzle
        self._second_hand = self._process is not None

    def renew_if_second_hand(self) -> bool:
        """Whether an earlier day may have tampered with this process; if so, the next request gets a new one."""
        second_hand, self._second_hand = self._second_hand, False
        if second_hand:
            self.close()
        return second_hand

    def is_alive(self) -> bool:
        return self._process is not None and not wait([self._process.sentinel], 0)

    def preload(self, modules: list[str]) -> None:
        """Start, and import these while nobody is waiting."""
        is_new = self._process is None
        if is_new:
            self._start()
        if is_new or not set(modules) <= set(self.libraries):
            self.libraries = list(modules)
            with suppress(OSError):
                self._pipe.send(Preload(modules))

    def outline(self) -> Outline:
        return self._ask(Describe(self.puzzle), Outline)

    def run(self, job: Job) -> Attempt:
        try:
            return self._ask(job, Attempt)
        except _Timeout as error:
            return Attempt("timeout", seconds=self.settings.timeout, detail=str(error))
        except DebuggerQuit:
            raise
        except DayError as error:
            return Attempt("error", detail=str(error))

    def generate(self, rng: object, size: int) -> str:
        return self._ask(Generate(rng, size), str)

    def close(self) -> None:
        """Kill the process, and all that it has started."""
        if self._process is None:
            return
        _kill_family(self._process.pid)
        with _BOOKKEEPING:
            self._process.kill()
        wait([self._process.sentinel])
        process, self._process = self._process, None
        with _BOOKKEEPING:
            process.join()
            process.close()
        atexit.unregister(self.close)
        self._pipe.close()
        self._dump.unlink(missing_ok=True)

    def _start(self) -> None:
        descriptor, name = tempfile.mkstemp(prefix="aoc-stack-")
        os.close(descriptor)
        self._dump = Path(name)
        self._pipe, far_end = _CONTEXT.Pipe()
        arguments = (far_end, self.workspace, self.puzzle, self.settings, self._dump)
        process = _CONTEXT.Process(target=child.Child, args=arguments)
        with _BOOKKEEPING, far_end:
            process.start()
            self._process = process
            atexit.register(self.close)  # for a signal that cuts `close` short: multiprocessing would wait for ever

    def _ask(self, request: Request, kind: type[Reply]) -> Reply:
        if self._process is None:
            self._start()
        try:
            self._pipe.send(request)
            reply = self._await_reply()
        except (EOFError, OSError):
            raise self._post_mortem() from None
        except KeyboardInterrupt:
            raise Interrupted(self._current_line()) from None
        if isinstance(reply, DayError):
            raise reply
        assert isinstance(reply, kind)
        return reply

    def _await_reply(self) -> object:
        deadline = None  # the child times itself; this is for one that has been stopped, or has cancelled its timer
        while True:
            self._poll()
            ready = wait([self._pipe, self._process.sentinel], _POLL_SECONDS)
            if self._pipe in ready:
                match self._pipe.recv():
                    case Timer(seconds):
                        deadline = seconds and time.monotonic() + seconds + 2
                    case Libraries(modules):
                        self.libraries += [name for name in modules if name not in self.libraries]
                    case Read(path, fingerprint):
                        self.sources[path] = fingerprint
                    case reply:
                        return reply
            elif ready:
                raise EOFError
            elif deadline and time.monotonic() > deadline and not self.settings.attended:
                self.close()
                raise _Timeout(f"Stopped after {self.settings.timeout:g} s.")

    def _post_mortem(self) -> DayError:
        wait([self._process.sentinel], 1)
        with _BOOKKEEPING:
            code = self._process.exitcode
        dump = self._dump.read_text(encoding="utf-8", errors="replace")
        self.close()
        where = tracebacks.from_dump(dump, self.workspace)
        at = f", at:\n{where}" if where else "."
        if dump.startswith("Timeout"):
            return _Timeout(f"Stopped at the timeout of {self.settings.timeout:g} s{at}")
        cause = signal.strsignal(-code) if code and code < 0 else f"exit code {code}"
        return DayError(f"The day ended its own process ({cause}){at}")

    def _current_line(self) -> str:
        if sys.platform != "win32":
            with suppress(OSError):
                os.kill(self._process.pid, signal.SIGUSR1)
                time.sleep(0.1)
        dump = self._dump.read_text(encoding="utf-8", errors="replace")
        return tracebacks.from_dump(dump, self.workspace)


def _kill_family(pid: int) -> None:
    with suppress(psutil.Error):
        for descendant in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                descendant.kill()
    if sys.platform != "win32":  # the group holds the orphans too
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
