"""A thread beside a running part. It sleeps through a quick one, tells of a slow one, and stops a huge one."""

import os
import sys
from _thread import RLock, allocate_lock, get_ident, start_new_thread
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from time import monotonic
from typing import Self

from aoc.errors import Failure
from aoc.hooks import hooks
from aoc.runner import audit
from aoc.runner.interpreter import IS_FREE_THREADED, IS_PYPY
from aoc.runner.messages import Progress, Settings, Show
from aoc.text import amount
from aoc.workspace.layout import Workspace

if sys.platform != "win32":
    import resource

QUIET_SECONDS = 1
TICK_SECONDS = 0.05
_SMALL_BYTES = 2**27
_TELL_SECONDS = 0.25
_WORTH_TELLING_BYTES = 2e8
_INSIST_SECONDS = 3  # before a part that has caught the interruption gets another

# The thread does all its work under this lock, and a fork waits for it. Otherwise the child would inherit whatever
# lock the thread held, such as that of an import or of a stream, with no thread to release it.
_WORKING = RLock()
if sys.platform != "win32":
    os.register_at_fork(before=_WORKING.acquire, after_in_parent=_WORKING.release, after_in_child=_WORKING.release)


class Monitor:
    def __init__(self, settings: Settings, workspace: Workspace, listeners: list[Show]) -> None:
        self.settings, self.workspace, self.listeners = settings, workspace, listeners
        self.progress = Progress("", None)
        self.stopped_for: Failure | None = None  # why it has interrupted the part
        self.thread = get_ident()
        self.guard = allocate_lock()  # so that nothing is told or interrupted once the part has ended
        self.is_over = False

    def __enter__(self) -> Self:
        self._started = monotonic() - self.settings.suspended()
        if self.settings.tells_progress or self.settings.memory != 0:
            _WATCH.take_on(self)
        return self

    def __exit__(self, *_: object) -> None:
        with self.guard:
            self.is_over = True

    @property
    def elapsed(self) -> float:
        return monotonic() - self.settings.suspended() - self._started

    def look(self) -> None:
        """In the watching thread. For a slow or large part, it lasts as long as the part does."""
        if self.elapsed >= QUIET_SECONDS or (self.settings.memory != 0 and peak_bytes() > _SMALL_BYTES):
            with _WORKING, fast_thread_switching():
                slow_part = _SlowPart(self)
            while not self.is_over:
                # PyPy measures a turn in instructions, so beside a part that allocates, a sample would take seconds.
                with _WORKING, fast_thread_switching() if IS_PYPY else nullcontext():
                    slow_part.look()
                _pause(TICK_SECONDS)


class _Watch:
    """One thread for parts that follow each other, since starting one costs more than a quick part does."""

    _monitor: Monitor | None = None  # the latest, as long as the thread lives

    def take_on(self, monitor: Monitor) -> None:
        with _WORKING, suppress(RuntimeError):
            if self._monitor is None:
                start_new_thread(self._watch, ())
            self._monitor = monitor

    def _watch(self) -> None:
        while True:
            _pause(TICK_SECONDS)
            with _WORKING:
                if (monitor := self._monitor) is None or monitor.is_over:
                    self._monitor = None
                    return
            with suppress(Exception), audit.unheard():  # no failure here may reach the day
                monitor.look()


_WATCH = _Watch()


def await_rest() -> None:
    """Wait until the watching thread has ended, so that a forked copy starts its own."""
    while _WATCH._monitor:
        _pause(0.005)


def _pause(seconds: float) -> None:
    """Not `time.sleep`, which a day may have replaced."""
    (lock := allocate_lock()).acquire()
    lock.acquire(timeout=seconds)


@contextmanager
def fast_thread_switching() -> Iterator[None]:
    """Beside a busy part, each system call of ours would wait 5 ms for its next turn, and an import makes hundreds."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(5e-5)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


def peak_bytes() -> int:
    """The most memory that this process or a child has held, where that costs no import; else 0."""
    if sys.platform == "win32":
        return 0
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return peak * (1 if sys.platform == "darwin" else 1024)


class _SlowPart:
    """What is done for a slow or large part, which alone pays for these imports."""

    def __init__(self, monitor: Monitor) -> None:
        from aoc.runner import memory

        self._monitor = monitor
        # With no GIL, to read another thread's frames is to crash.
        makers = [] if IS_FREE_THREADED else hooks().estimators
        self._estimators = [make(monitor.workspace) for make in makers]
        self._processes = memory.ProcessTree(os.getpid())
        self._limit = memory.limit_in_bytes(monitor.settings.memory)
        self._sizes: list[int] = []  # at each telling
        self._tell_at = self._stop_at = 0.0

    def look(self) -> None:
        elapsed, estimate = self._monitor.elapsed, None
        is_slow = self._monitor.settings.tells_progress and elapsed >= QUIET_SECONDS
        for estimator in self._estimators if is_slow else ():
            estimate = estimator(lambda: sys._current_frames().get(self._monitor.thread), elapsed)
        is_due = is_slow and elapsed >= self._tell_at
        if is_due or self._limit:
            with fast_thread_switching():
                size = self._processes.size(checked_above=self._limit)
            if is_due:
                self._tell_at = elapsed + _TELL_SECONDS
                self._tell(estimate or Progress("", None), size, elapsed)
            if self._limit and size > self._limit:
                self._stop()

    def _tell(self, estimate: Progress, size: int, elapsed: float) -> None:
        self._sizes = [*self._sizes[-19:], size]
        growing = " and growing" * (size > 1.05 * self._sizes[0])
        held = amount(size) + growing if size > _WORTH_TELLING_BYTES else ""
        monitor = self._monitor
        with monitor.guard:
            if not monitor.is_over:
                words = ". ".join(filter(None, (estimate.words, held)))
                monitor.progress = Progress(words, estimate.total, elapsed)
                for listener in monitor.listeners:
                    with suppress(OSError, ValueError):  # the day has closed the terminal's descriptor
                        listener(monitor.progress)

    def _stop(self) -> None:
        from aoc import signals
        from aoc.runner import memory

        monitor = self._monitor
        with monitor.guard:
            if not monitor.is_over and monitor.elapsed >= self._stop_at:
                self._stop_at = monitor.elapsed + _INSIST_SECONDS
                monitor.stopped_for = memory.stopped_at(self._limit)
                self._processes.kill_descendants()
                signals.interrupt(monitor.thread)
