"""Running a day in a process of its own, which can hang, crash or exit without taking us along."""

import atexit
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import chdir, nullcontext, suppress
from functools import cache
from math import inf
from multiprocessing.connection import wait
from multiprocessing.util import get_temp_dir
from pathlib import Path
from typing import Any, TypeVar

from aoc import signals
from aoc.errors import STOPPED, DayError, DebuggerQuit, Failure, Interrupted
from aoc.puzzle import Puzzle
from aoc.runner import child, forking, memory, tracebacks
from aoc.runner.child import Describe, Generate, Request, Ties
from aoc.runner.messages import Attempt, Job, Outline, Progress, Read, Settings, Unwatched
from aoc.workspace.layout import Workspace

Reply = TypeVar("Reply")

_POLL_SECONDS = 0.02
_LIGHT_SECONDS = 0.1  # a quicker job is not weighed, which takes a look at every process on the machine
_GRACE_SECONDS = 2  # for a process that is asked to stop
_LONGEST_TEMP_BYTES = 70  # a socket's path holds about 104, and multiprocessing adds 32

# A fork server is quicker than a new interpreter and, unlike a plain fork, is safe beside threads.
if sys.platform == "win32":
    _CONTEXT = multiprocessing.get_context("spawn")
else:
    _CONTEXT = multiprocessing.get_context("forkserver")
    _CONTEXT.set_forkserver_preload(
        [
            "aoc.runner.child",
            "aoc.runner.forking",
            "aoc.cli.ticker",
            "multiprocessing.popen_forkserver",
            "multiprocessing.sharedctypes",
            "pkgutil",
            "resource",
        ]
    )
_STARTED: set["Worker"] = set()
_SIZES: dict["Worker", int] = {}  # the bytes that each one holds
_BOOKKEEPING = threading.Lock()  # multiprocessing polls every child on each start, and is not thread-safe


class _Timeout(DayError):
    pass


class Worker:
    """A runner with a timeout. `poll` is called while it waits, and may raise to abandon the work."""

    child_class = child.Child

    def __init__(
        self, workspace: Workspace, puzzle: Puzzle, settings: Settings, poll: Callable[[], None] = lambda: None
    ) -> None:
        self.workspace = workspace
        self.settings = settings
        self._poll = poll
        self.listener: Callable[[Job, Any], object] = lambda job, message: None  # for what the probes tell
        self._job: Job | None = None
        self._process: Any = None
        self._limit = memory.limit_in_bytes(settings.memory)
        self.switch_to(puzzle)
        _start_fork_server()
        signals.exit_on_termination()
        signals.pass_on_suspension(_signal_all)

    def switch_to(self, puzzle: Puzzle) -> None:
        """Take on a day. Any process is kept, as starting one costs more than a quick day does."""
        self.puzzle = puzzle
        self.sources: dict[Path, str] = {}
        self.unwatched = Unwatched()
        self.is_second_hand = self._process is not None  # an earlier day may have tampered with it

    def is_alive(self) -> bool:
        return self._process is not None and not wait([self._process.sentinel], 0)

    def outline(self) -> Outline:
        return self._ask(Describe(self.puzzle), Outline)

    def run(self, job: Job) -> Attempt:
        try:
            return self._ask(job, Attempt)
        except _Timeout as error:
            return Attempt("timeout", None, self.settings.timeout, error.failure, needed=self._progress.total)
        except DebuggerQuit:
            raise
        except DayError as error:
            return Attempt("error", failure=error.failure)

    def generate(self, rng: object, size: int) -> str:
        return self._ask(Generate(rng, size), str)

    def close(self) -> None:
        """Kill the process, and all that it has started."""
        if self._process is None:
            return
        _SIZES.pop(self, None)
        _STARTED.discard(self)
        self.is_second_hand = False
        self._processes.kill_descendants()
        if sys.platform != "win32":  # the group holds the orphans too
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        with _BOOKKEEPING:
            self._process.kill()
        wait([self._process.sentinel])
        process, self._process = self._process, None
        with _BOOKKEEPING:
            process.join()
            process.close()
        atexit.unregister(self.close)
        self._pipe.close()
        self._lifeline.close()
        shutil.rmtree(self._dump.parent, ignore_errors=True)

    def pass_on(self, number: int) -> None:
        """Stop or resume the process, and all that it has started."""
        if sys.platform != "win32" and self._pid:
            self._suspended.value = signals.seconds_suspended()
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._pid, number)
            self._processes.signal_descendants(number)  # some may have left the group

    def _start(self) -> None:
        self._dump = Path(tempfile.mkdtemp(prefix="aoc-worker-"), "stack")
        self._dump.touch()
        self._pipe, far_end = _CONTEXT.Pipe()
        lifeline, self._lifeline = _CONTEXT.Pipe(duplex=False)
        with _BOOKKEEPING:
            # Shared numbers need no message, so they hold while the child is stuck or stopped.
            self._deadline = _CONTEXT.RawValue("d")
            self._suspended = _CONTEXT.RawValue("d")
            self._running = _CONTEXT.RawValue("q")
        ties = Ties(far_end, lifeline, self._dump, self._deadline, self._suspended, self._running)
        process = _CONTEXT.Process(
            target=self.child_class.main, args=(ties, self.workspace, self.puzzle, self.settings)
        )
        with _BOOKKEEPING, far_end, lifeline:
            process.start()
            self._pid = process.pid or 0
            self._processes = memory.ProcessTree(self._pid)
            self._process = process
            _STARTED.add(self)
            self._suspended.value = signals.seconds_suspended()  # in case of a Ctrl-Z while it started
            atexit.register(self.close)  # for a signal that cuts `close` short: multiprocessing would wait for ever

    def _ask(self, request: Request, kind: type[Reply]) -> Reply:
        self._poll()
        if self._process is None:
            self._start()
        self._job = request if isinstance(request, Job) else None
        self._give_up_at = signals.monotonic() + (self._job.limit if self._job else inf)
        self._progress = Progress("", None)
        try:
            self._pipe.send(request)
            reply = self._await_reply()
        except (EOFError, OSError):
            raise self._post_mortem() from None
        except KeyboardInterrupt:
            raise Interrupted(self._stop(has_had_ctrl_c=sys.platform == "win32")) from None
        if isinstance(reply, Interrupted):  # the user's Ctrl-C comes to us, so this one is the day's own
            raise DayError(Failure("KeyboardInterrupt", "KeyboardInterrupt", str(reply)))
        if isinstance(reply, DayError):
            raise reply
        assert isinstance(reply, kind)
        return reply

    def _await_reply(self) -> object:
        check_at = time.monotonic() + _POLL_SECONDS
        weigh_at = time.monotonic() + _LIGHT_SECONDS
        while True:
            ready = wait([self._pipe, self._process.sentinel], _POLL_SECONDS)
            if self._pipe in ready:
                if (reply := self._receive()) is not None:
                    return reply
            elif ready:
                raise EOFError
            # Only once all is heard: a file that the day has written is no save, and a part that has ended is not late.
            if time.monotonic() >= check_at and not self._pipe.poll():
                check_at = time.monotonic() + _POLL_SECONDS
                self._keep_within_time()
                if check_at > weigh_at:
                    self._keep_within_memory()
                self._poll()

    def _receive(self) -> object:
        """Take one message, and return it if it is the reply."""
        # A probe's message may be large, and to stop in the middle of one would spoil the rest.
        with signals.deferred() if self._job and self._job.probes else nullcontext():
            return self._hear(self._pipe.recv())

    def _hear(self, message: object) -> object:
        match message:
            case Attempt() | Outline() | str() | BaseException():
                return message
            case Read():
                message.note_in(self.sources)
            case Unwatched():
                self.unwatched = message
            case Progress():
                self._progress = message
            case _ if self._job:
                self.listener(self._job, message)
        return None

    def _keep_within_time(self) -> None:
        if signals.monotonic() > self._give_up_at:
            self.close()
            raise _Timeout
        if 0 < self._deadline.value < signals.monotonic():
            raise _Timeout(Failure(STOPPED, f"Stopped at the timeout of {self.settings.timeout:g} s", self._stop()))

    def _keep_within_memory(self) -> None:
        if not self._limit:
            return
        # The workers of `check` share one limit, so each leaves its size where the others can see it.
        size = _SIZES[self] = self._processes.size(checked_above=self._limit, newest=self._running.value)
        others = [size for worker, size in list(_SIZES.items()) if worker is not self]
        if memory.is_to_blame(size, others, self._limit):
            raise DayError(memory.stopped_at(self._limit)._replace(frames=self._stop()))

    def _post_mortem(self) -> DayError:
        wait([self._process.sentinel], 1)
        with _BOOKKEEPING:
            code = self._process.exitcode
        where = self._place_in_dump()
        self.close()
        return DayError(Failure(STOPPED, forking.ended(code), where))

    def _stop(self, *, has_had_ctrl_c: bool = False) -> str:
        """End the process, and return the lines that show where the day was."""
        if self._process is None:
            return ""
        # They are listed first, since they cannot be found once their parent has ended.
        descendants = self._processes.descendants()
        where = None
        try:
            if has_had_ctrl_c or (self._job and self._job.probes):  # a probe has its last word as the part unwinds
                where = self._ask_to_stop(has_had_ctrl_c=has_had_ctrl_c)
            if not where and sys.platform != "win32":
                with suppress(OSError):
                    # It writes its stack, even from inside a C call, and ends.
                    os.kill(self._running.value or self._pid, signal.SIGUSR1)
                wait([self._process.sentinel], _GRACE_SECONDS)
            return where or self._place_in_dump()
        finally:
            self._processes.kill_descendants(descendants)
            self.close()

    def _ask_to_stop(self, *, has_had_ctrl_c: bool) -> str | None:
        with suppress(EOFError, OSError):
            if sys.platform != "win32":
                os.kill(self._running.value or self._pid, signal.SIGINT)
            elif not has_had_ctrl_c:
                self._lifeline.send_bytes(b"stop")
            end = time.monotonic() + _GRACE_SECONDS
            while time.monotonic() < end and self._pipe.poll(max(end - time.monotonic(), 0)):
                if isinstance(reply := self._receive(), Interrupted):
                    return str(reply)
        return None

    def _place_in_dump(self) -> str:
        dump = self._dump.read_text(encoding="utf-8", errors="replace")
        dump = dump.rpartition("Timeout (")[2]  # on Windows, earlier parts may have left theirs
        return "\n".join(filter(None, (tracebacks.from_dump(dump, self.workspace), self._progress.words)))


def _signal_all(number: int) -> None:
    for worker in list(_STARTED):
        worker.pass_on(number)


@cache
def _start_fork_server() -> None:
    """It imports from the folder that it starts in, where the user may have an `aoc.py` of their own."""
    if sys.platform != "win32":
        from multiprocessing import forkserver

        # multiprocessing makes one folder for its sockets, at its first need. A day's own files still go to TMPDIR.
        usual = tempfile.gettempdir()
        if len(os.fsencode(usual)) > _LONGEST_TEMP_BYTES:
            tempfile.tempdir = "/tmp"
            try:
                get_temp_dir()
            finally:
                tempfile.tempdir = usual
        with chdir(Path(__file__).parents[2]):
            sys.path.insert(0, os.getcwd())  # newer Pythons give it our path instead  # noqa: PTH109
            forkserver.ensure_running()
            del sys.path[0]
