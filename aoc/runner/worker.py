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
from typing import TYPE_CHECKING, Any, TypeVar

from aoc import signals
from aoc.errors import DayError, DebuggerQuit, Interrupted
from aoc.puzzle import Puzzle
from aoc.results import Source
from aoc.runner import child, memory, tracebacks
from aoc.runner.child import Borrow, Describe, Generate, Libraries, Preload, Request, Ties
from aoc.runner.messages import Attempt, Job, Outline, Progress, Read, Settings, Unwatched
from aoc.workspace.layout import Workspace

if TYPE_CHECKING:
    from aoc.film import Reel, Shot

Reply = TypeVar("Reply")

_POLL_SECONDS = 0.02
_LONGEST_TEMP_BYTES = 70  # a socket's path holds about 104, and multiprocessing adds 32

# A fork server is quicker than a new interpreter and, unlike a plain fork, is safe beside threads.
if sys.platform == "win32":
    _CONTEXT = multiprocessing.get_context("spawn")
else:
    _CONTEXT = multiprocessing.get_context("forkserver")
    _CONTEXT.set_forkserver_preload(
        [
            child.__name__,
            "aoc.report.ticker",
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
    """A runner with a timeout. `poll` is called while it waits, and may raise to abandon the work.

    `lend` is told when the day wants the keyboard, and when it has done with it.
    """

    def __init__(
        self,
        workspace: Workspace,
        puzzle: Puzzle,
        settings: Settings,
        poll: Callable[[], None] = lambda: None,
        lend: Callable[[bool], None] = lambda is_wanted: None,
    ) -> None:
        self.workspace = workspace
        self.puzzle = puzzle
        self.settings = settings
        self._poll, self._lend = poll, lend
        self.sources: dict[Path, str] = {}
        self.unwatched = Unwatched()
        self.libraries: list[str] = []  # the installed modules that have been imported in it
        self.is_second_hand = False  # an earlier day may have tampered with its process
        self.reels: dict[tuple[Source, int], tuple[str, Reel]] = {}  # the last filmed for each, with its case's label
        self.noticed: list[Any] = []  # what the jobs that watch for traps have told
        self._job: Job | None = None
        self.is_busy = False  # a request has had no reply
        self._is_untimed = False
        self._process: Any = None
        self._limit = memory.limit_in_bytes(settings.memory)
        _start_fork_server()
        signals.exit_on_termination()
        signals.pass_on_suspension(_signal_all)

    def lift_timeout(self) -> None:
        """For the part that is running."""
        self._is_untimed = True

    def switch_to(self, puzzle: Puzzle) -> None:
        """Take on another day in the same process, as starting one costs more than a quick day does."""
        self.puzzle, self.sources, self.unwatched = puzzle, {}, Unwatched()
        self.is_second_hand = self._process is not None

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
        outline = self._ask(Describe(self.puzzle), Outline)
        self._poll()  # so that the files that it has imported are watched from now on
        return outline

    def run(self, job: Job) -> Attempt:
        try:
            attempt = self._ask(job, Attempt)
            return attempt._replace(peak=max(attempt.peak or self._weigh(), self._peak))
        except _Timeout as error:
            return Attempt("timeout", None, self.settings.timeout, str(error), self._progress.total)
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
            self._deadline = _CONTEXT.RawValue("d")
            self._suspended = _CONTEXT.RawValue("d")
        ties = Ties(far_end, lifeline, self._dump, self._deadline, self._suspended)
        process = _CONTEXT.Process(target=child.Child, args=(ties, self.workspace, self.puzzle, self.settings))
        with _BOOKKEEPING, far_end, lifeline:
            process.start()
            self._pid = process.pid or 0
            self._process, self._processes, self._peak = process, memory.ProcessTree(self._pid), 0
            _STARTED.add(self)
            self._suspended.value = signals.seconds_suspended()  # in case of a Ctrl-Z while it started
            atexit.register(self.close)  # for a signal that cuts `close` short: multiprocessing would wait for ever

    def _ask(self, request: Request, kind: type[Reply]) -> Reply:
        self._poll()
        if self._process is None:
            self._start()
        self._job = request if isinstance(request, Job) else None
        self._give_up_at = signals.monotonic() + (self._job.limit if self._job else inf)
        self._progress, self._is_untimed, self.is_busy = Progress("", None), False, True
        try:
            self._pipe.send(request)
            reply = self._await_reply()
        except DayError:
            self.is_busy = False
            raise
        except (EOFError, OSError):
            self.is_busy = False
            raise self._post_mortem() from None
        except KeyboardInterrupt:
            raise self._interruption() from None
        self.is_busy = False
        if isinstance(reply, Interrupted):  # the user's Ctrl-C comes to us, so this one is the day's own
            raise DayError(f"{reply}\nKeyboardInterrupt")
        if isinstance(reply, DayError):
            raise reply
        assert isinstance(reply, kind)
        return reply

    def _await_reply(self) -> object:
        check_at = time.monotonic() + _POLL_SECONDS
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
                self._keep_within_memory()
                self._poll()

    def _receive(self) -> object:
        """One message: the reply, or None for any other."""
        with signals.deferred() if self._job and self._job.film else nullcontext():  # a lost frame would spoil the rest
            return self._hear(self._pipe.recv())

    def _hear(self, message: Any) -> object:
        match message:
            case Libraries(modules):
                self.libraries += [name for name in modules if name not in self.libraries]
            case Read():
                message.note_in(self.sources)
            case Unwatched():
                self.unwatched = message
            case Progress():
                self._progress = message
            case Borrow(is_wanted):
                self._lend(is_wanted)
                if is_wanted:
                    self._pipe.send(True)
            case Attempt() | Outline() | str() | BaseException():
                return message
            case _ if self.settings.traps:
                self.noticed.append(message)
            case shot:
                self._keep(shot)
        return None

    def _keep(self, shot: "Shot") -> None:
        from aoc.film import Reel

        assert self._job
        key = self._job.case.source, self._job.part
        if shot.frame.call == 1:
            self.reels.pop(key, None)
            self.reels[key] = self._job.case.label, Reel()
        self.reels[key][1].take(shot)

    def _keep_within_time(self) -> None:
        if signals.monotonic() > self._give_up_at:
            self.close()
            raise _Timeout
        if 0 < self._deadline.value < signals.monotonic() and not self._is_untimed:
            raise _Timeout(self._stopped(f"Stopped at the timeout of {self.settings.timeout:g} s"))

    def _stopped(self, reason: str) -> str:
        where = self._where()
        if self._job and self._job.film:
            self._ask_to_stop()
        self.close()
        return f"{reason}, at:\n{where}" if where else f"{reason}."

    def _weigh(self) -> int:
        size = _SIZES[self] = self._processes.size(checked_above=self._limit)
        self._peak = max(self._peak, size)
        return size

    def _keep_within_memory(self) -> None:
        others = [size for worker, size in list(_SIZES.items()) if worker is not self]
        if self._limit and memory.is_to_blame(self._weigh(), others, self._limit):
            raise DayError(self._stopped(memory.stopped_at(self._limit)))

    def _post_mortem(self) -> DayError:
        wait([self._process.sentinel], 1)
        with _BOOKKEEPING:
            code = self._process.exitcode
        dump = self._dump.read_text(encoding="utf-8", errors="replace")
        self.close()
        at = f", at:\n{where}" if (where := self._place_in(dump)) else "."
        cause = signal.strsignal(-code) if code and code < 0 else f"exit code {code}"
        return DayError(f"The day ended its own process ({cause}){at}")

    def _interruption(self) -> Interrupted:
        """Only the child has the profile and the last frame, so Ctrl-C is passed on. On Windows it has had its own."""
        is_needed = sys.platform == "win32" or (self._job and (self._job.profile or self._job.film))
        if self._process is None:
            return Interrupted("")
        return (is_needed and self._ask_to_stop()) or Interrupted(self._where())

    def _ask_to_stop(self) -> Interrupted | None:
        with suppress(EOFError, OSError):
            if sys.platform != "win32":
                os.kill(self._process.pid, signal.SIGINT)
            end = time.monotonic() + child.GRACE_SECONDS
            while time.monotonic() < end and self._pipe.poll(max(end - time.monotonic(), 0)):
                if isinstance(reply := self._receive(), Interrupted):
                    return reply
        return None

    def _where(self) -> str:
        if sys.platform != "win32":
            with suppress(OSError):
                os.kill(self._process.pid, signal.SIGUSR1)
                self._await_dump()
        return self._place_in(self._dump.read_text(encoding="utf-8", errors="replace"))

    def _await_dump(self) -> None:
        """It is written a few bytes at a time, and on a busy machine the child may wait long for its turn."""
        for _ in range(50):
            time.sleep(_POLL_SECONDS)
            dump = self._dump.read_bytes()
            if b" in _serve\n" in dump or dump.count(b"\n") >= 100:  # its outermost frame, or as many as are given
                return
            if b"<freed thread state>" in dump and sys.platform != "win32":  # it gave up, as a thread was just ending
                self._dump.write_bytes(b"")
                os.kill(self._process.pid, signal.SIGUSR1)

    def _place_in(self, dump: str) -> str:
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

        _make_room_for_sockets()
        with chdir(Path(__file__).parents[2]):
            forkserver.ensure_running()


def _make_room_for_sockets() -> None:
    """multiprocessing makes one folder for them, at its first need. A day's own files still go to TMPDIR."""
    usual = tempfile.gettempdir()
    if len(os.fsencode(usual)) > _LONGEST_TEMP_BYTES:
        tempfile.tempdir = "/tmp"
        try:
            get_temp_dir()
        finally:
            tempfile.tempdir = usual
